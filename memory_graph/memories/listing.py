"""Reading an owner's memories."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from memory_graph.model.base import surviving
from memory_graph.model.memories import Change, Memory, Revision
from memory_graph.model.vocabulary import CommitmentState, MemoryKind, MemoryStatus, Provenance
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing
from memory_graph.text.terms import fold

MEMORIES = Listing("memories/list_memories", (str,), Memory.model_validate)


@dataclass(frozen=True)
class MemoryFilter:
    """Which memories a list holds. None leaves a condition out."""

    kind: MemoryKind
    text: str | None = None
    tag: str | None = None
    status: Sequence[MemoryStatus] | None = None
    provenance: Sequence[Provenance] | None = None
    state: Sequence[CommitmentState] | None = None
    deleted: bool = False
    essential: bool | None = None
    only_ids: frozenset[str] | None = None

    def admits(self, memory: Memory) -> bool:
        """Whether a memory at hand passes, as it would in `list_memories`."""
        lists = (
            (self.status, memory.status),
            (self.provenance, memory.provenance),
            (self.state, memory.state),
        )
        return (
            (memory.kind, memory.deleted_at is not None) == (self.kind, self.deleted)
            and fold(self.text or "") in fold(memory.text)
            and (not self.tag or self.tag.strip().lower() in memory.tags)
            and self.essential in (None, bool(memory.essential))
            and (self.only_ids is None or memory.id in self.only_ids)
            and all(not wanted or value in wanted for wanted, value in lists)
        )

    def parameters(self) -> dict[str, Any]:
        lists = {name: getattr(self, name) for name in ("status", "provenance", "state")}
        return {
            "kind": self.kind,
            "deleted": self.deleted,
            "essential": self.essential,
            "only_ids": None if self.only_ids is None else tuple(self.only_ids),
            "text": self.text and fold(self.text),
            "tag": self.tag and self.tag.strip().lower(),
            **{name: tuple(values) if values else None for name, values in lists.items()},
        }


@dataclass(frozen=True)
class MemoryCount:
    kind: MemoryKind
    active: int
    inactive: int


async def count_memories(
    database: Database, wanted: Sequence[tuple[str, datetime]]
) -> list[list[MemoryCount]]:
    """Counts for each pair of a user's id and the time."""
    rows = await database.read("memories/count_memories", wanted=wanted, kinds=list(MemoryKind))
    return [[MemoryCount(MemoryKind(kind), n, total - n) for kind, n, total in row["counts"]] for row in rows]


async def read_revisions(database: Database, memory_ids: Sequence[str]) -> list[list[Revision]]:
    rows = await database.read("memories/read_revisions", ids=memory_ids)
    return [list(surviving(Revision.model_validate, row["revisions"])) for row in rows]


async def read_history(database: Database, memory_ids: Sequence[str]) -> list[list[Change]]:
    rows = await database.read("memories/read_history", ids=memory_ids)
    return [list(surviving(Change.model_validate, row["changes"])) for row in rows]


async def read_sessions_metadata(
    database: Database, memory_ids: Sequence[str]
) -> list[list[tuple[str, str]]]:
    """Reads the id and metadata of each session with any that each memory was said in."""
    return [row["sessions"] for row in await database.read("memories/read_metadata", ids=memory_ids)]
