"""Agents, users, sessions, turns and messages, as they are stored."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from memory_graph.model.base import Moment, Record
from memory_graph.model.erasures import MASK
from memory_graph.model.retention import Retention
from memory_graph.model.vocabulary import (
    Channel,
    PersonalKind,
    Rating,
    ReviewState,
    Role,
    SessionMode,
    TurnState,
)


class Erasable(Record):
    erasure_id: str | None = None
    """The latest erasure that took some of it, or all."""


class Agent(Erasable, Retention):
    name: str
    instructions: str = ""
    type_label: str | None = None
    model: str | None = None
    memory_guidance: str = ""
    never_remember: tuple[PersonalKind, ...] = ()
    never_remember_patterns: tuple[str, ...] = ()
    trusted_tools: tuple[str, ...] = ()
    revision: int = 1
    finds_uses: bool = True
    users_manage_memory: bool = False
    retention_due_at: Moment | None = None
    created_at: Moment


class User(Erasable):
    external_id: str
    name: str | None = None
    email: str | None = None
    time_zone: str | None = None
    revenue_amount: float | None = None
    revenue_currency: str | None = None
    created_at: Moment

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else UTC


@dataclass(frozen=True, slots=True)
class Place:
    """Where a turn is. Index 0 stands for the start of a conversation."""

    session_id: str
    index: int


class Session(Erasable):
    owner_id: str
    """Whose counter guards it: its user, or the session itself if it has none."""
    user_id: str | None = None
    number: int
    mode: SessionMode
    external_id: str | None = None
    channel: Channel = Channel.GRAPHQL
    imported: bool = False
    metadata_json: str | None = None
    resealed_at: Moment | None = None
    inherited_ids: tuple[str, ...] | None = None
    """The messages that its conversation began with, if other sessions hold them."""
    started_at: Moment
    last_active_at: Moment
    ended_at: Moment | None = None
    deleted_at: Moment | None = None
    turn_count: int = 0
    event_count: int = 0
    head: bytes = b""
    head_seal: bytes = b""
    summary_id: str | None = None
    post_processed_at: Moment | None = None
    replaced_indexes: tuple[int, ...] | None = None
    """Its turns that have a `replaced_at`, in order. Working sets hold sessions, and no turns."""
    forks: tuple[str, ...] | None = None
    """For each turn that does not follow the one before it: its index, and the session and index that it follows."""
    branched_counter: int | None = None
    """The owner's counter when one of its turns was last replaced or restored."""
    off_record_counter: int | None = None
    """The owner's counter when some of its words were last taken off the record."""
    prompts_expired_at: Moment | None = None
    transcript_expired_at: Moment | None = None
    kept_digest: bytes | None = None
    """Of the turns and messages that expiry has left. With the next, it takes the place of the chain."""
    expiry_seal: bytes | None = None
    expired_fingerprints: str | None = None
    """Keyed hashes by which its expired messages are known, if a client or an import brings them again."""
    erased_since_expiry: bool | None = None
    """A memory was erased when its messages could no longer be searched for it."""

    @property
    def is_running(self) -> bool:
        return not (self.ended_at or self.deleted_at)

    @property
    def tip(self) -> Place:
        """The turn that the next one will follow."""
        return self.place_before(self.turn_count + 1)

    def has_replaced(self, index: int) -> bool:
        return index in (self.replaced_indexes or ())

    def place_before(self, index: int) -> Place:
        return (self.forks and _read_forks(self.forks).get(index)) or Place(self.id, index - 1)

    def indexes_before(self, index: int) -> Iterator[int]:
        """Yields the turns of its own that led up to this one, latest first."""
        while (place := self.place_before(index)).session_id == self.id and (index := place.index):
            yield index

    def forks_with(self, index: int, follows: Place) -> tuple[str, ...] | None:
        forks = _read_forks(self.forks or ()) | {index: follows}
        real = ((at, place) for at, place in forks.items() if place != Place(self.id, at - 1))
        return tuple(f"{at} {place.session_id} {place.index}" for at, place in real) or None


@lru_cache(256)
def _read_forks(forks: tuple[str, ...]) -> dict[int, Place]:
    return {int(at): Place(session_id, int(index)) for at, session_id, index in map(str.split, forks)}


class Turn(Record):
    joined = frozenset(
        {"replaced_at", "rating", "rating_comment", "rated_at", "uses_method", "prompt_expired_at"}
    )

    owner_id: str
    session_id: str
    index: int
    at: Moment
    state: TurnState
    channel: Channel = Channel.GRAPHQL
    key: str | None = None
    fingerprint: str | None = None
    """Finds it again when a client resends it as history."""
    setup_fingerprint: str | None = None
    """Tells a regeneration from another request that has the same message."""
    call_count: int = 0
    calling_until: Moment | None = None
    error: str | None = None
    replaced_at: Moment | None = None
    """Written only when a branch is taken, which may be while the turn is still growing."""
    rating: Rating | None = None
    """Written only by `rate_turn`, as the next two are."""
    rating_comment: str | None = None
    rated_at: Moment | None = None
    uses_method: str | None = None
    """How its reply was searched for uses, once it has been."""
    prompt_expired_at: Moment | None = None
    """When retention removed its manifests. Its `call_count` is then 0."""

    @property
    def place(self) -> Place:
        return Place(self.session_id, self.index)


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str


class Reviewable(Erasable):
    """Text that can be held back from prompts until a builder has looked at it."""

    owner_id: str
    text: str
    quarantine_reason: str | None = None
    review_state: ReviewState | None = None
    reviewed_at: Moment | None = None
    reviewed_by: str | None = None

    @property
    def quarantined(self) -> bool:
        return self.review_state not in (None, ReviewState.RELEASED)


class Message(Reviewable):
    session_id: str
    turn_id: str
    turn_index: int
    role: Role
    at: Moment
    name: str | None = None
    external_id: str | None = None
    tool_calls_json: str | None = None
    tool_call_id: str | None = None
    passages: tuple[int, ...] = ()
    """The start and end of each passage, one after another. `vectors` has a row for each passage."""
    vectors: bytes | None = None
    embedding_model: str | None = None
    secrets: tuple[int, ...] | None = None
    """The start and end of each secret in the text, likewise."""
    withheld: tuple[int, ...] | None = None
    """Likewise, each stretch that an erasure masked or found suspect. It is never recalled or learned from."""
    off_record: tuple[int, ...] | None = None
    """Likewise, each stretch that the user asked not to be remembered. Only its own transcript replays it."""
    asks_to_forget: bool | None = None
    covers_next: bool | None = None
    """It asks that the user's next message not be remembered."""
    expired_at: Moment | None = None
    """When retention removed its text, but for any words that a memory quotes."""
    position: int
    salt: bytes | None = None
    digest: bytes
    seal: bytes | None = None
    erasure_seal: bytes | None = None

    @property
    def place(self) -> Place:
        return Place(self.session_id, self.turn_index)

    @property
    def sealed_texts(self) -> tuple[str | None, ...]:
        return self.text, self.name, self.tool_calls_json, self.tool_call_id

    @property
    def may_repeat_erased(self) -> bool:
        """Whether an erasure listed it, for words that it still has. No model is sent any of it again."""
        if not self.withheld:
            return False
        return any(set(self.text[left:right]) != {MASK} for left, right in _pairs(self.withheld))

    def withholds(self, start: int, end: int) -> bool:
        return self.is_erased(start, end) or self.is_off_record(start, end)

    def is_erased(self, start: int, end: int) -> bool:
        return _overlaps(self.withheld, start, end) or self.may_repeat_erased

    def is_off_record(self, start: int, end: int) -> bool:
        return _overlaps(self.off_record, start, end)

    @property
    def spans(self) -> tuple[tuple[int, int], ...]:
        return _pairs(self.passages)

    @property
    def remembered_text(self) -> str:
        """The text as far as its passages go. The rest of a very long one is only replayed."""
        return self.text[: self.passages[-1]] if self.passages else self.text

    @property
    def withheld_spans(self) -> tuple[tuple[int, int], ...]:
        return _pairs(self.withheld or ())

    @property
    def off_record_spans(self) -> tuple[tuple[int, int], ...]:
        return _pairs(self.off_record or ())

    @property
    def secret_spans(self) -> tuple[tuple[int, int], ...]:
        return _pairs(self.secrets or ())

    @property
    def tool_calls(self) -> tuple[ToolCall, ...]:
        return tuple(ToolCall(*call) for call in json.loads(self.tool_calls_json or "[]"))

    def as_sent(self) -> dict[str, Any]:
        return as_sent(
            self.role, self.text, self.tool_calls if self.tool_calls_json else (), self.tool_call_id
        )


def as_sent(role: Role, text: str, calls: Sequence[ToolCall], tool_call_id: str | None) -> dict[str, Any]:
    """Returns a message in OpenAI's chat format. Stored manifests replay this, so it can never change."""
    sent: dict[str, Any] = {"role": role.lower(), "content": text}
    if calls:
        sent["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in calls
        ]
    if tool_call_id:
        sent["tool_call_id"] = tool_call_id
    return sent


class Reference(Record):
    """The identity of something that a reply found. Its content is never kept."""

    owner_id: str
    session_id: str
    name: str
    kind: str
    locator: str
    reported_at: Moment
    replaced: bool | None = None
    """Every turn that reported it has been replaced."""


def _pairs(numbers: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _overlaps(stretches: tuple[int, ...] | None, start: int, end: int) -> bool:
    return any(left < end and start < right for left, right in _pairs(stretches or ()))


def tool_of(result: Message, turn: Sequence[Message]) -> str | None:
    """Returns the name of the tool that gave a result. An imported one may have no call, and only its own name."""
    calls = (call for message in turn if message.position < result.position for call in message.tool_calls)
    names = {call.id: call.name for call in calls}
    return names.get(result.tool_call_id or "", result.name) if result.role == Role.TOOL else None


def reply_of(messages: Sequence[Message]) -> Message | None:
    """The turn's last message, if the assistant said it and it calls no tool."""
    last = messages[-1]
    return last if last.role == Role.ASSISTANT and not last.tool_calls_json else None
