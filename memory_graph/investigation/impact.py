"""Who received a memory: as it is, in a text that was written from it, or in an excerpt of its source."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from memory_graph.memories.listing import read_revisions
from memory_graph.model.base import Moment, Value
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import User
from memory_graph.model.ids import kind_of
from memory_graph.model.vocabulary import Reception, SessionMode
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.store.paging import Listing
from memory_graph.text.cells import as_cell
from memory_graph.traces.reception import SentText, read_relatives


class Carrier(NamedTuple):
    """An item whose injections carried one revision of the memory."""

    item_id: str
    item_revision: int | None
    revision: int
    part_id: str | None
    """The one wording of the item that is meant. None for any."""
    reception: Reception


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
    receptions: tuple[Reception, ...]
    """A turn counts if the most direct way in which the memory reached it is one of these."""
    only_used: bool = False
    """Whether its reply must also have drawn on a carrier that says the memory."""

    @classmethod
    def of(
        cls,
        memory_id: str,
        carriers: tuple[Carrier, ...],
        revision: int | None,
        modes: Sequence[SessionMode] | None = None,
        receptions: Sequence[Reception] | None = None,
    ) -> "Impact":
        """Returns a memory's impact: by default that of every revision, in LIVE sessions, and without excerpts."""
        if not receptions:
            carriers = tuple(each for each in carriers if kind_of(each.item_id) != "message")
        elif Reception.NOT_SENT in receptions:
            raise invalid("reception", "`reception` takes ITSELF, INSIDE and STOOD_FOR.")
        whole = cls(
            memory_id, None, tuple(modes or [SessionMode.LIVE]), carriers, tuple(receptions or Reception)
        )
        return whole if revision is None else whole.of_revision(revision)

    @property
    def parameters(self) -> dict[str, Any]:
        return {
            "carriers": tuple((*each[:-1], each.reception.distance) for each in self.carriers),
            "modes": self.modes,
            "only_used": self.only_used,
            "says_within": Reception.INSIDE.distance,
            "distances": tuple(each.distance for each in self.receptions),
        }

    @property
    def used(self) -> "Impact":
        return replace(self, only_used=True)

    def of_revision(self, revision: int) -> "Impact":
        carriers = tuple(each for each in self.carriers if each.revision == revision)
        return replace(self, revision=revision, carriers=carriers)


AFFECTED = Listing("investigation/list_affected", (str,), Affected.model_validate)

_COLUMNS = "user_id external_id name email turns revisions directly first_at last_at".split()


async def read_carriers(database: Database, memory_ids: Sequence[str]) -> list[tuple[Carrier, ...]]:
    """Reads the items that carry each memory: its own revisions, and its relatives as they were sent."""
    revisions, others = (
        await read_revisions(database, memory_ids),
        await read_other_carriers(database, memory_ids),
    )
    return [
        (*(Carrier(memory_id, each.number, each.number, None, Reception.ITSELF) for each in own), *carriers)
        for memory_id, own, carriers in zip(memory_ids, revisions, others, strict=True)
    ]


async def read_other_carriers(database: Database, memory_ids: Sequence[str]) -> list[list[Carrier]]:
    relatives = await read_relatives(database, memory_ids)
    item_ids = list({each.item_id for group in relatives for each in group})
    rows = await database.read("investigation/read_sent_texts", ids=item_ids)
    sent = {
        item_id: [(part_id, SentText(item_id, revision, text)) for part_id, revision, text in row["texts"]]
        for item_id, row in zip(item_ids, rows, strict=True)
    }
    return [
        [
            Carrier(each.item_id, each.item_revision, each.revision.number, part_id, reception)
            for each in group
            for part_id, text in sent[each.item_id]
            if (reception := each.reception_in(text)) != Reception.NOT_SENT
        ]
        for group in relatives
    ]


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
