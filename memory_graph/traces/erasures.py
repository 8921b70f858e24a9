"""Reads the records of erasures."""

from collections.abc import Sequence

from memory_graph.model.erasures import Erasure
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

ERASURES = Listing("traces/list_erasures", (str,), Erasure.model_validate)


async def read_unfinished(database: Database, subject_ids: Sequence[str]) -> list[Erasure | None]:
    """Returns for each memory, user or agent its erasure that has begun and not finished, if it has one."""
    rows = await database.read("erasure/find_unfinished", ids=subject_ids)
    found = {row["erasure"]["subject_id"]: Erasure.model_validate(row["erasure"]) for row in rows}
    return [found.get(each) for each in subject_ids]
