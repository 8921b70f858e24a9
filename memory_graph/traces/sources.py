"""Where memories came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from memory_graph.model.base import surviving
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Message
from memory_graph.model.derived import parse_derived
from memory_graph.model.erasures import ERASED
from memory_graph.model.memories import Memory, Revision
from memory_graph.model.retention import EXPIRED
from memory_graph.model.vocabulary import LearningOutcome, ReviewState
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing


@dataclass(frozen=True)
class Evidence:
    message: Message
    start: int
    end: int

    @property
    def quote(self) -> str:
        text = self.message.text
        is_gone = (self.message.erasure_id or self.message.expired_at) and text in (ERASED, EXPIRED)
        return text if is_gone else text[self.start : self.end]


@dataclass(frozen=True)
class Learning:
    """A memory, as one of its source turns said it."""

    memory: Memory
    revision: Revision
    known: bool

    @property
    def outcome(self) -> LearningOutcome:
        if self.memory.quarantined:
            return (
                LearningOutcome.HELD
                if self.memory.review_state == ReviewState.OPEN
                else LearningOutcome.KEPT_OUT
            )
        return LearningOutcome.ALREADY_KNOWN if self.known else LearningOutcome.SAVED


def _evidence(row: list[Any]) -> Evidence:
    message, start, end = row
    return Evidence(Message.model_validate(message), start, end)


SOURCES = Listing("traces/list_sources", (int, str, int), _evidence)
SOURCE_ROWS = Listing("traces/list_source_rows", (str,), Memory.model_validate)
BUILT_ON = Listing("traces/list_built_on", (str,), parse_derived)


async def read_first_sources(database: Database, memory_ids: Sequence[str]) -> list[Evidence | None]:
    rows = await database.read("traces/read_first_sources", ids=memory_ids)
    return [next(surviving(_evidence, row["sources"]), None) for row in rows]


async def read_closings(database: Database, commitment_ids: Sequence[str]) -> list[Evidence | None]:
    rows = await database.read("traces/read_closings", ids=commitment_ids)
    return [next(surviving(_evidence, row["closings"]), None) for row in rows]


async def read_claims(database: Database, turn_ids: Sequence[str]) -> list[list[Claim]]:
    rows = await database.read("traces/read_claims", ids=turn_ids)
    return [list(surviving(Claim.model_validate, row["claims"])) for row in rows]


async def read_extracted(database: Database, turn_ids: Sequence[str]) -> list[list[Memory]]:
    rows = await database.read("traces/read_extracted", ids=turn_ids)
    return [list(surviving(Memory.model_validate, row["memories"])) for row in rows]


async def read_learnings(database: Database, turn_ids: Sequence[str]) -> list[list[Learning]]:
    def learning(row: list[Any]) -> Learning:
        memory, revision, known = row
        return Learning(Memory.model_validate(memory), Revision.model_validate(revision), known)

    rows = await database.read("traces/read_learnings", ids=turn_ids)
    return [list(surviving(learning, row["learnings"])) for row in rows]
