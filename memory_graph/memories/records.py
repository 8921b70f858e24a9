"""Facts, commitments and the trajectory, as they are stored."""

from collections.abc import Iterable
from datetime import datetime

from memory_graph.store.records import Moment, Record, Value
from memory_graph.vocabulary import (
    ChangeKind,
    CommitmentState,
    Confidence,
    MemoryKind,
    MemoryStatus,
    Provenance,
    Role,
)

MOST_TAGS = 20
LONGEST_TAG = 60


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    tidy = dict.fromkeys(tag.strip().lower() for tag in tags)
    return tuple(tag for tag in tidy if 0 < len(tag) <= LONGEST_TAG)[:MOST_TAGS]


class Source(Value):
    """The words that a memory came from: `text[start:end]` of a message, in code points."""

    turn_id: str
    message_id: str
    start: int
    end: int
    said_at: Moment

    @property
    def order(self) -> tuple[datetime, str, int]:
        return self.said_at, self.message_id, self.start

    def overlaps(self, message_id: str, start: int, end: int) -> bool:
        return self.message_id == message_id and self.start < end and start < self.end


class Memory(Record):
    joined = frozenset({"sources", "former_texts"})

    owner_id: str
    """The user it is about, or the agent if it is agent knowledge."""
    kind: MemoryKind
    text: str
    revision: int = 1
    provenance: Provenance
    confidence: Confidence = Confidence.CONFIRMED
    status: MemoryStatus = MemoryStatus.ACTIVE
    learned_at: Moment
    last_seen_at: Moment
    expires_at: Moment | None = None
    deleted_at: Moment | None = None
    withdrawn_at: Moment | None = None
    """When its text, or an earlier one, was last taken back."""
    superseded_by_id: str | None = None
    tags: tuple[str, ...] = ()
    type_label: str | None = None
    topic: str | None = None
    value: str | None = None
    extractor: str | None = None
    extractor_version: str | None = None
    state: CommitmentState | None = None
    promised_by: Role | None = None
    due_at: Moment | None = None
    vector: bytes
    embedding_model: str

    # Read only for working sets.
    sources: tuple[Source, ...] = ()
    former_texts: tuple[str, ...] = ()

    @property
    def of_agent(self) -> bool:
        return self.owner_id == self.agent_id

    @property
    def by_builder(self) -> bool:
        return self.provenance in (Provenance.BUILDER_AUTHORED, Provenance.BUILDER_EDITED)

    @property
    def confirmed(self) -> bool:
        return self.confidence == Confidence.CONFIRMED

    @property
    def priority(self) -> tuple[bool, bool, datetime, str]:
        return self.by_builder, self.confirmed, self.last_seen_at, self.id

    @property
    def standing(self) -> bool:
        """Nobody has taken it back. It may still have expired."""
        return self.deleted_at is None and self.status != MemoryStatus.CONTRADICTED

    def expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    def usable(self, now: datetime) -> bool:
        return self.standing and not self.expired(now)


class Revision(Record):
    number: int
    text: str
    provenance: Provenance
    at: Moment
    author: str | None = None


class Change(Record):
    """One step of a memory's history, with the state that it left."""

    owner_id: str
    memory_id: str
    kind: ChangeKind
    counter: int = 0
    recorded_at: Moment
    said_at: Moment | None = None
    author: str | None = None
    revision: int
    status: MemoryStatus
    confidence: Confidence
    last_seen_at: Moment
    expires_at: Moment | None = None
    deleted_at: Moment | None = None
    superseded_by_id: str | None = None
    tags: tuple[str, ...] = ()
    state: CommitmentState | None = None
