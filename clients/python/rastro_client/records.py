"""What the client returns."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self

Json = dict[str, Any]


@dataclass(frozen=True)
class Fact:
    id: str
    text: str
    metadata: Json | None
    """The latest that it was given."""
    tags: list[str]
    status: str
    provenance: str
    essential: bool
    revision: int
    learned_at: datetime
    last_seen_at: datetime

    @classmethod
    def of(cls, fact: Json) -> Self:
        return cls(
            id=fact["id"],
            text=fact["text"],
            metadata=fact["metadata"],
            tags=fact["tags"],
            status=fact["status"],
            provenance=fact["provenance"],
            essential=fact["essential"],
            revision=fact["revision"],
            learned_at=datetime.fromisoformat(fact["learnedAt"]),
            last_seen_at=datetime.fromisoformat(fact["lastSeenAt"]),
        )


@dataclass(frozen=True)
class Added:
    facts: list[Fact]
    """Those that the messages gave or repeated. Empty if `add` did not wait."""
    session_id: str


@dataclass(frozen=True)
class Result:
    """Something that a search found."""

    id: str
    kind: Literal["Fact", "Commitment", "Trajectory", "Message", "Digest"]
    """A Message is an excerpt of one."""
    text: str
    score: float | None
    """Higher is better, within one search. None for an essential fact, and for agent knowledge."""
    metadata: Json | None

    @classmethod
    def of(cls, hit: Json) -> Self:
        return cls(hit["item"]["id"], hit["item"]["__typename"], hit["text"], hit["score"], hit["metadata"])


@dataclass(frozen=True)
class Change:
    """One step of a fact's history, and the text that it left."""

    kind: str
    at: datetime
    author: str | None
    """The id of a key, or None for a machine."""
    revision: int
    text: str


@dataclass(frozen=True)
class Source:
    turn_id: str
    at: datetime
    quote: str


@dataclass(frozen=True)
class Injection:
    """A turn or a search that received a fact, and the text as it was sent."""

    turn_id: str
    at: datetime
    text: str


@dataclass(frozen=True)
class Use:
    """Words of a reply that seem to draw on a fact, or go against it. It is an estimate."""

    turn_id: str
    at: datetime
    relation: Literal["DRAWS_ON", "CONTRADICTS"]
    quote: str


@dataclass(frozen=True)
class Trace:
    fact: Fact
    sources: list[Source]
    injections: list[Injection]
    uses: list[Use]


@dataclass
class Turn:
    """A turn that awaits your model. Send it `messages`, and set `reply` to its answer."""

    id: str
    session_id: str
    messages: list[Any]
    """The prompt, with memory in it, in OpenAI's chat format."""
    reply: str | None = None
