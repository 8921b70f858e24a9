"""Facts, commitments and the trajectory, as they are stored."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Protocol

from memory_graph.model.base import Moment, Record, Value
from memory_graph.model.conversations import Reviewable
from memory_graph.model.ids import new_id
from memory_graph.model.vocabulary import (
    ChangeKind,
    CommitmentState,
    Confidence,
    MemoryKind,
    MemoryStatus,
    Provenance,
    ReviewState,
    Role,
)

MOST_TAGS = 20
LONGEST_TAG = 60


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    tidy = dict.fromkeys(tag.strip().lower() for tag in tags)
    return tuple(tag for tag in tidy if 0 < len(tag) <= LONGEST_TAG)[:MOST_TAGS]


def quarantine(reason: str | None) -> dict[str, Any]:
    """The fields of a text that is held for review for this reason, or of one that is not held."""
    held = ReviewState.OPEN if reason else None
    return {"quarantine_reason": reason, "review_state": held, "reviewed_at": None, "reviewed_by": None}


NO_FLAG: Mapping[str, None] = dict.fromkeys(("flag_state", "flag_reason", "may_conflict_with_id"))


class Stretch(Protocol):
    """`text[start:end]` of a message, in code points."""

    @property
    def message_id(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def overlaps(stretch: Stretch, message_id: str, start: int, end: int) -> bool:
    return stretch.message_id == message_id and stretch.start < end and start < stretch.end


class Source(Value):
    """The words that a memory came from: `text[start:end]` of a message, in code points."""

    session_id: str
    turn_id: str
    message_id: str
    start: int
    end: int
    said_at: Moment
    replaced: bool | None = None
    """Its turn has been replaced, so it backs nothing."""
    closed_as: CommitmentState | None = None
    """The state that it gave a commitment, if it closed one."""
    from_tool: bool | None = None
    """The message is a trusted tool's result."""

    @property
    def order(self) -> tuple[datetime, str, int]:
        return self.said_at, self.message_id, self.start


class EarlierRevision(Value):
    number: int
    at: Moment
    text: str


class Memory(Reviewable):
    joined = frozenset(
        {"sources", "closings", "replaced_sources", "replaced_closings"}
        | {"former_texts", "corrected", "machine_text", "machine_source_ids", "expired_injection_count"}
        | {"earlier_revisions"}
    )

    kind: MemoryKind
    session_id: str | None = None
    """The session that produced it, or whose snapshot a builder added it to."""
    revision: int = 1
    revised_at: Moment | None = None
    """When a builder, or its user, last wrote its text."""
    provenance: Provenance
    confidence: Confidence = Confidence.CONFIRMED
    status: MemoryStatus = MemoryStatus.ACTIVE
    learned_at: Moment
    last_seen_at: Moment
    expires_at: Moment | None = None
    deleted_at: Moment | None = None
    replaced_at: Moment | None = None
    """When every turn that said it had been replaced. It then has a `deleted_at` too, which is no builder's."""
    contradicted_ids: tuple[str, ...] | None = None
    """The facts that it had contradicted then, and will again if it is restored."""
    withdrawn_at: Moment | None = None
    """When its text, or an earlier one, was last taken back."""
    withdrawn_counter: int | None = None
    superseded_by_id: str | None = None
    merged_into_id: str | None = None
    """The row that took its sources, when a turn that was extracted from late showed the two to be one."""
    conflicts_with_id: str | None = None
    """The builder's text that it contradicts, for which it was held for review."""
    flag_state: ReviewState | None = None
    """Where its review stands, if it was listed for one without being held back."""
    flag_reason: str | None = None
    may_conflict_with_id: str | None = None
    doubt_dismissed_at: Moment | None = None
    """What counted against it before then no longer does."""
    speaker: str | None = None
    """Whose it is, where several people speak as one user."""
    forgotten_in_id: str | None = None
    """The message that asked for it to be forgotten. Its `deleted_at` is then when that was said."""
    essential: bool | None = None
    """Whether a fact comes first in prompts, and never ages. No machine marks one that is False: it was unmarked."""
    tags: tuple[str, ...] = ()
    metadata_jsons: tuple[str, ...] | None = None
    """Each metadata that was set on it directly."""
    metadata_overrides: tuple[str, ...] | None = None
    """The sessions whose metadata it no longer has, since its own took their place."""
    type_label: str | None = None
    topic: str | None = None
    value: str | None = None
    extractor: str | None = None
    extractor_version: str | None = None
    import_key: str | None = None
    state: CommitmentState | None = None
    promised_by: Role | None = None
    due_at: Moment | None = None
    source_ids: tuple[str, ...] | None = None
    """The facts that a machine wrote a trajectory from, when, and at which counter."""
    basis_at: Moment | None = None
    basis_counter: int | None = None
    vector: bytes
    embedding_model: str
    expired_injection_count: int = 0
    """Written only by retention."""

    # Read only for working sets.
    sources: tuple[Source, ...] = ()
    closings: tuple[Source, ...] = ()
    replaced_sources: tuple[Source, ...] = ()
    replaced_closings: tuple[Source, ...] = ()
    former_texts: tuple[str, ...] = ()
    earlier_revisions: tuple[EarlierRevision, ...] = ()
    """What builders wrote of a trajectory before its present text, in any order."""
    machine_text: str | None = None
    """What a machine last wrote of a trajectory before a builder took it over, and from which facts."""
    machine_source_ids: tuple[str, ...] | None = None
    corrected: bool = False
    """A builder has written or changed it. Dismissing a doubt does neither."""

    def with_replaced_apart(self) -> "Memory":
        """Returns a memory as it was read, with only those of its sources and closings that count."""
        if not any(each.replaced for each in (*self.sources, *self.closings)):
            return self
        apart = {}
        for name, read in ("sources", self.sources), ("closings", self.closings):
            apart[name] = tuple(each for each in read if not each.replaced)
            apart[f"replaced_{name}"] = tuple(each for each in read if each.replaced)
        return self.model_copy(update=apart)

    @property
    def closing(self) -> Source | None:
        """The words that last closed a commitment."""
        return max(self.closings, key=lambda source: source.order, default=None)

    @property
    def of_agent(self) -> bool:
        """Whether it is agent knowledge, and not about a user."""
        return self.owner_id == self.agent_id

    @property
    def texts(self) -> tuple[str, ...]:
        return *self.former_texts, self.text

    @property
    def dated_texts(self) -> list[tuple[datetime, str]]:
        """Its `earlier_revisions` and then its text, each with when it was written."""
        earlier = sorted(self.earlier_revisions, key=lambda each: each.number)
        return [*((each.at, each.text) for each in earlier), (self.revised_at or self.learned_at, self.text)]

    @property
    def by_builder(self) -> bool:
        return self.provenance in (Provenance.BUILDER_AUTHORED, Provenance.BUILDER_EDITED)

    @property
    def confirmed(self) -> bool:
        return self.confidence == Confidence.CONFIRMED

    @property
    def status_when_fresh(self) -> MemoryStatus:
        return MemoryStatus.ACTIVE if self.state in (None, CommitmentState.OPEN) else MemoryStatus.RESOLVED

    @property
    def touched_at(self) -> datetime:
        """When it was last said or written."""
        return max(self.last_seen_at, self.revised_at or self.last_seen_at)

    @property
    def priority(self) -> tuple[bool, bool, datetime, str]:
        return self.by_builder, self.confirmed, self.touched_at, self.id

    @property
    def standing(self) -> bool:
        """Whether nobody has taken it back or held it back. It may still have expired."""
        return self.deleted_at is None and self.status != MemoryStatus.CONTRADICTED and not self.quarantined

    @property
    def forgotten(self) -> bool:
        return self.forgotten_in_id is not None

    @property
    def flagged(self) -> bool:
        """Whether its review is about a flag, and not about being held back."""
        return self.flag_state is not None and not self.quarantined

    def marking(self, essential: bool) -> dict[str, Any]:
        """Returns the fields that change when it is marked or unmarked. An essential fact has not aged."""
        revived = essential and self.status in (MemoryStatus.STALE, MemoryStatus.ARCHIVED)
        return {"essential": essential} | ({"status": MemoryStatus.ACTIVE} if revived else {})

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
    learned_at: Moment
    last_seen_at: Moment
    due_at: Moment | None = None
    expires_at: Moment | None = None
    deleted_at: Moment | None = None
    replaced_at: Moment | None = None
    review_state: ReviewState | None = None
    superseded_by_id: str | None = None
    session_id: str | None = None
    tags: tuple[str, ...] = ()
    essential: bool | None = None
    state: CommitmentState | None = None
    reason_message_id: str | None = None
    """Where the user's words are that asked for it. It keeps no copy of them for an erasure to miss."""
    reason_start: int | None = None
    reason_end: int | None = None

    @classmethod
    def of(
        cls,
        memory: Memory,
        kind: ChangeKind,
        now: datetime,
        author: str | None,
        said_at: datetime | None = None,
    ) -> "Change":
        state = {name: value for name, value in vars(memory).items() if name in cls.model_fields}
        step = {"id": new_id("change"), "memory_id": memory.id, "kind": kind, "author": author}
        return cls.model_validate(state | step | {"recorded_at": now, "said_at": said_at})


class Note(Record):
    """A builder's remark on a reply. It is no item, so no working set, and so no model, ever has it."""

    owner_id: str
    turn_id: str
    text: str
    better_reply: str | None = None
    provenance: Provenance = Provenance.BUILDER_AUTHORED
    author: str
    created_at: Moment
