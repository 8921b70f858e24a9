"""What is searched for uses, and what is found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from memory_graph.model.vocabulary import Role, UseRelation
from memory_graph.text.passages import Span


class Said(NamedTuple):
    role: Role
    text: str


@dataclass(frozen=True)
class TracedExchange:
    reply: str
    memories: Sequence[str]
    """The text of each item that the prompt held."""
    conversation: Sequence[Said]
    """The rest of the prompt, in order. What the reply could have taken from here is no use of memory."""


class FoundUse(NamedTuple):
    memory: int
    """Its place in the exchange's list."""
    relation: UseRelation
    span: Span
    score: float

    def precedence(self) -> tuple[bool, float]:
        """Orders an item's findings: a contradiction outranks any use, and then the likelier wins."""
        return self.relation == UseRelation.CONTRADICTS, self.score
