"""Derived texts, as they are stored. None is ever rewritten: a new one takes its place."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from memory_graph.ids import kind_of
from memory_graph.memories.records import Memory
from memory_graph.store.records import Moment, Record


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


class Derived(Record):
    owner_id: str
    text: str
    current: bool = True
    source_ids: tuple[str, ...]
    created_at: Moment
    counter: int
    agent_counter: int | None = None
    writer: str
    """The model that wrote it, or `rules`."""

    @property
    def basis(self) -> Basis:
        return Basis(self.source_ids, self.created_at, self.counter, self.agent_counter)


class Digest(Derived):
    """The agent knowledge that is too old to be sent whole."""


DERIVED: dict[str, type[Derived]] = {"digest": Digest}


def parse_derived(properties: dict[str, Any]) -> Derived:
    return DERIVED[kind_of(properties["id"])].model_validate(properties)
