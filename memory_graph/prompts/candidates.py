"""What a working set recalls for a text. Turns and `User.recall` both come through here."""

from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.conversations import Message
from memory_graph.model.lines import memory_line
from memory_graph.model.memories import Memory
from memory_graph.model.metadata import Metadata
from memory_graph.model.parts import Line
from memory_graph.model.vectors import Vectors, unpack_vectors
from memory_graph.ranking.ranking import Query, Ranking
from memory_graph.safety.screen import Screen


class Recalled(NamedTuple):
    item: Memory | Message
    text: str
    line: Line
    score: float
    signals: Mapping[str, float]
    withheld: bool
    needs: tuple[str, ...] = ()
    """The ids of earlier candidates, without which this one would mislead."""
    metadata: Metadata | None = None
    messages: Sequence[Message] | None = None
    """Those that it comes from, if all are at hand. Both are filled in only for a caller, since no prompt has them."""


def query_for(
    text: str, vectors: Vectors, now: datetime, model: str, before: Sequence[Message] = ()
) -> Query:
    """Returns the query for a text. `before` is the previous turn, which a short follow-up leans on."""
    before = [message for message in before if not message.may_repeat_erased]
    context = [unpack_vectors(m.vectors, len(m.spans)) for m in before if m.vectors]
    context_text = " ".join(m.remembered_text for m in before if m.vectors)
    return Query(text, vectors, now, model, np.concatenate(context) if context else None, context_text)


def candidates(
    memory: WorkingSet,
    ranking: Ranking,
    now: datetime,
    screen: Screen,
    already_sent: Container[str] = (),
) -> Iterator[Recalled]:
    """The ranking's items, best first and without end: the caller stops at its budget or the cut-off.

    An excerpt is withheld with its question or its newer statement. A memory in force stands by itself.
    """
    withheld_ids = set[str]()
    for hit in ranking:
        if hit.item_id in already_sent:
            continue
        if hit.span is None:
            row = memory.memories[hit.item_id]
            if row.usable(now):
                shown = screen.shown(row)
                line = memory_line(shown, memory.zone)
                yield Recalled(row, shown.text, line, hit.score, hit.signals, screen.forbids(row), hit.needs)
            continue
        message = memory.messages[hit.item_id]
        text, line, withheld = screen.excerpt(message, *hit.span, memory.sessions[message.session_id])
        withheld = withheld or memory.is_quarantined(message) or not withheld_ids.isdisjoint(hit.needs)
        if withheld:
            withheld_ids.add(message.id)
        yield Recalled(message, text, line, hit.score, hit.signals, withheld, hit.needs)
