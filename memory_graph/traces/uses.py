"""Reads uses both ways: those of a turn, and those of an item."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from memory_graph.model.base import Deleted, surviving
from memory_graph.model.uses import Use
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing


def _parse(properties: dict[str, Any]) -> Use:
    """An erasure, or a new search of the turn, can delete an edge while a statement reads it."""
    try:
        return Use.model_validate(properties)
    except ValidationError as error:
        raise Deleted from error


USES = Listing("traces/list_uses", (str,), _parse)


async def read_uses(database: Database, turn_ids: Sequence[str]) -> list[list[Use]]:
    rows = await database.read("traces/read_uses", ids=turn_ids)
    return [list(surviving(_parse, row["uses"])) for row in rows]
