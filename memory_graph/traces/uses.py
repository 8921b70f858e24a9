"""Reads uses both ways: those of a turn, and those of an item."""

from collections.abc import Sequence

from memory_graph.model.base import surviving
from memory_graph.model.uses import Use
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

USES = Listing("traces/list_uses", (str,), Use.model_validate)


async def read_uses(database: Database, turn_ids: Sequence[str]) -> list[list[Use]]:
    rows = await database.read("traces/read_uses", ids=turn_ids)
    return [list(surviving(Use.model_validate, row["uses"])) for row in rows]
