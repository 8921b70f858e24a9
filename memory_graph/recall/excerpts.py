"""Passages of messages as a prompt would show them, and whether it may."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import NamedTuple

from memory_graph.conversations.records import Message, Session
from memory_graph.prompts.parts import Line
from memory_graph.prompts.rendering import excerpt_line
from memory_graph.recall.withholding import Withdrawn

_MOST_REMEMBERED = 1000


class Excerpt(NamedTuple):
    text: str
    line: Line
    withheld: bool


class Excerpts:
    """Remembers its verdicts, since a conversation keeps recalling the same passages."""

    def __init__(self, zone: tzinfo, withdrawn: Sequence[Withdrawn]) -> None:
        self.withdrawn = withdrawn
        self._zone = zone
        self._judged: dict[tuple[str, int], Excerpt] = {}

    def __len__(self) -> int:
        return len(self._judged)

    def of(self, message: Message, start: int, end: int, session: Session) -> Excerpt:
        if (excerpt := self._judged.get((message.id, start))) is None:
            if len(self._judged) == _MOST_REMEMBERED:
                self._judged.clear()
            text = message.text[start:end]
            withheld = any(old.withholds(message, start, end, session) for old in self.withdrawn)
            excerpt = Excerpt(text, excerpt_line(message, text, self._zone), withheld)
            self._judged[message.id, start] = excerpt
        return excerpt
