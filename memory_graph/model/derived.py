"""Derived texts, as they are stored. None is ever rewritten: a new one takes its place."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from memory_graph.model.base import Deleted, Moment
from memory_graph.model.conversations import Erasable
from memory_graph.model.ids import kind_of
from memory_graph.model.memories import Memory
from memory_graph.model.summary_content import SummaryContent
from memory_graph.model.vocabulary import PortraitStatus


@dataclass(frozen=True)
class Basis:
    """What a text was written from, and how far its writer had read."""

    source_ids: tuple[str, ...]
    """Memories, or a session."""
    at: datetime
    counter: int
    agent_counter: int | None = None
    """Given if the text may repeat agent knowledge, as one written from the agent's replies may."""

    def includes(self, memory: Memory) -> bool:
        return memory.id in self.source_ids or any(s.session_id in self.source_ids for s in memory.sources)


class Derived(Erasable):
    owner_id: str
    text: str
    current: bool = True
    replaced_at: Moment | None = None
    source_ids: tuple[str, ...]
    created_at: Moment
    counter: int
    agent_counter: int | None = None
    writer: str
    """The model that wrote it, or `rules`."""
    expired_injection_count: int | None = None

    @property
    def full_text(self) -> str:
        """All that it says, in any of its fields."""
        return self.text

    @property
    def basis(self) -> Basis:
        return Basis(self.source_ids, self.created_at, self.counter, self.agent_counter)


class Digest(Derived):
    """The agent knowledge that is too old to be sent whole."""


class SessionSummary(Derived):
    """The first turns of a session, or all of them. Its `text` is the prose."""

    joined = frozenset({"content", "full_text"})

    session_id: str
    last_turn_index: int
    preview: str
    content_json: str

    @cached_property
    def content(self) -> SummaryContent:
        return SummaryContent.model_validate_json(self.content_json)

    @cached_property
    def full_text(self) -> str:
        return "\n".join(self.content.texts())

    @property
    def basis(self) -> Basis:
        return Basis((self.session_id, *self.source_ids), self.created_at, self.counter, self.agent_counter)


class Portrait(Derived):
    """A user's long-term memory."""

    status: PortraitStatus = PortraitStatus.ACTIVE
    tags: tuple[str, ...]
    version: int
    harvest_count: int
    first_created_at: Moment
    supersedes_id: str | None = None

    @property
    def full_text(self) -> str:
        return "\n".join((self.text, *self.tags))


def basis_of(row: Memory) -> Basis | None:
    """Returns the basis of a trajectory that a machine wrote, and None for any other memory."""
    if row.source_ids is None or row.basis_at is None or row.basis_counter is None:
        return None
    return Basis(row.source_ids, row.basis_at, row.basis_counter)


DERIVED: dict[str, type[Derived]] = {"digest": Digest, "summary": SessionSummary, "portrait": Portrait}


def parse_derived(properties: dict[str, Any]) -> Derived:
    if "id" not in properties:
        raise Deleted
    return DERIVED[kind_of(properties["id"])].model_validate(properties)
