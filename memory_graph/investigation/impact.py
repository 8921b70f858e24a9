"""Who received a memory: as it is, or inside a text that was written from it."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from memory_graph.memories.listing import read_revisions
from memory_graph.model.base import Moment, Value
from memory_graph.model.conversations import User
from memory_graph.model.vocabulary import SessionMode
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.store.paging import Listing
from memory_graph.text.cells import as_cell


class Carrier(NamedTuple):
    """An item whose injections carried one revision of the memory."""

    item_id: str
    item_revision: int | None
    revision: int


class Affected(Value):
    """A turn, a session or a user."""

    id: str
    turn_count: int
    revisions: list[int]
    through_ids: list[str]
    first_at: Moment
    last_at: Moment


class Counts(Value):
    turn_count: int
    session_count: int
    user_count: int


@dataclass(frozen=True)
class Impact:
    memory_id: str
    revision: int | None
    modes: tuple[SessionMode, ...]
    carriers: tuple[Carrier, ...]

    @classmethod
    def of(
        cls,
        memory_id: str,
        carriers: tuple[Carrier, ...],
        revision: int | None,
        modes: Sequence[SessionMode] | None = None,
    ) -> "Impact":
        """Returns a memory's impact: by default that of every revision, in LIVE sessions."""
        whole = cls(memory_id, None, tuple(modes or [SessionMode.LIVE]), carriers)
        return whole if revision is None else whole.of_revision(revision)

    @property
    def parameters(self) -> dict[str, Any]:
        return {"carriers": tuple(map(tuple, self.carriers)), "modes": self.modes}

    def of_revision(self, revision: int) -> "Impact":
        carriers = tuple(each for each in self.carriers if each.revision == revision)
        return Impact(self.memory_id, revision, self.modes, carriers)


AFFECTED = Listing("investigation/list_affected", (str,), Affected.model_validate)

_COLUMNS = "user_id external_id name email turns revisions directly first_at last_at".split()


async def read_carriers(database: Database, memory_ids: Sequence[str]) -> list[tuple[Carrier, ...]]:
    """Reads the items that carry each memory: its own revisions, and the texts written from it.

    A derived text carries the revision that was in force when it was written.
    """
    rows = await database.read("investigation/read_built_on", ids=memory_ids)
    found = []
    for memory_id, row, revisions in zip(
        memory_ids, rows, await read_revisions(database, memory_ids), strict=True
    ):
        carriers = [Carrier(memory_id, each.number, each.number) for each in revisions]
        for item_id, item_revision, written_at in row["texts"]:
            number = max((each.number for each in revisions if each.at <= written_at.to_native()), default=1)
            carriers.append(Carrier(item_id, item_revision, number))
        found.append(tuple(carriers))
    return found


async def count_affected(database: Database, impacts: Sequence[Impact]) -> list[Counts]:
    rows = await database.read("investigation/count_affected", impacts=[each.parameters for each in impacts])
    return [Counts.model_validate(row) for row in rows]


async def affected_users_csv(database: Database, impact: Impact) -> str:
    """Returns the affected users as CSV, with a byte order mark, without which Excel misreads accents."""
    every = {"ids": [impact.memory_id], "after": None, "before": None, "limit": 2**31 - 1, "by": "user"}
    [page] = await database.read(AFFECTED.statement, **every, **impact.parameters)
    affected = [Affected.model_validate(row) for _, row in page["rows"]]
    found = await read_nodes(database, (each.id for each in affected))
    users = {id: user for id, user in found.items() if isinstance(user, User)}
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for each in affected:
        user, directly = users[each.id], "yes" if impact.memory_id in each.through_ids else "no"
        details = (as_cell(text or "") for text in (user.external_id, user.name, user.email))
        times = (moment.isoformat(timespec="seconds") for moment in (each.first_at, each.last_at))
        writer.writerow(
            [user.id, *details, each.turn_count, " ".join(map(str, each.revisions)), directly, *times]
        )
    return f"\ufeff{table.getvalue()}"
