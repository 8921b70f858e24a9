"""One user's messages and memories, laid out so that a query can score them all at once.

An *item* is a message or a memory. A *row* is what gets a score: a passage of a message, or a whole memory.
No text is kept.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.model.vocabulary import Role
from memory_graph.ranking.postings import Postings
from memory_graph.ranking.rows import ROW, RowText, read_row
from memory_graph.ranking.tables import Mask, Scores, Table
from memory_graph.text import cues
from memory_graph.text.passages import Span


@dataclass(slots=True)
class IndexedMessage:
    id: str
    session_id: str
    position: int
    """Orders the messages of a session. There may be gaps."""
    role: Role
    speaker: str | None
    text: str
    at: datetime
    """In the user's time zone."""
    spans: Sequence[Span]
    vectors: Vectors
    """One row for each span."""


@dataclass(slots=True)
class IndexedMemory:
    id: str
    text: str
    vector: Vectors
    learned_at: datetime
    last_seen_at: datetime
    by_builder: bool
    confirmed: bool
    source_message_ids: tuple[str, ...]


_Indexed = TypeVar("_Indexed", IndexedMessage, IndexedMemory)

NOBODY = 0
"""The number of no item, no session and no speaker. Item 0 has no rows, so it scores nothing."""

_ITEM = np.dtype(
    [
        ("before", np.intp),
        ("after", np.intp),
        ("session", np.intp),
        ("speaker", np.intp),
        ("seen", np.float64),
        ("day", np.int32),
        ("size", np.int32),
        ("greets", np.int32),
        ("asks", np.bool_),
        ("by_user", np.bool_),
        ("by_builder", np.bool_),
        ("confirmed", np.bool_),
    ],
    align=True,
)
_SOURCE = np.dtype([("row", np.intp), ("message", np.intp)])
_BLANK_ITEM = np.zeros((), _ITEM)
_BYTES_PER_ITEM = 520  # The Python objects that stand for it in the lists and dictionaries below.
_DEAD_ROWS_TOLERATED = 64
_TICK = 1e-6

_Place = tuple[int, str, int]
"""A message within its session: position, id and item number."""


class RecallIndex:
    """Not safe to share between threads. Ranking reads the public attributes, and changes no item."""

    def __init__(self) -> None:
        self.items = Table(_ITEM)
        self.items.extend([_BLANK_ITEM])
        self.rows = Table(ROW)
        self.vectors = Table((np.float32, (0,)))  # Gets its width from the first vector.
        self.postings = Postings()
        self.sources = Table(_SOURCE)
        self.labels: list[tuple[str, Span | None]] = []
        """Each row's item id and span. Only ever appended to or replaced, so a ranking can hold on to it."""
        self.sessions: dict[str, int] = {}
        self.speakers: dict[str, int] = {}
        self.greeted: dict[str, int] = {}
        """The names with which speakers have greeted or thanked someone."""
        self._numbers: dict[str, int] = {}
        self._rows_of: dict[str, range] = {}
        self._transcripts: dict[int, list[_Place]] = {}
        self._places: dict[str, _Place] = {}
        self._dead_rows = 0
        self._summed_rows = 0
        self._vector_sum: Scores | float = 0.0

    @property
    def nbytes(self) -> int:
        parts = (self.items, self.rows, self.vectors, self.postings, self.sources)
        return sum(part.nbytes for part in parts) + len(self._numbers) * _BYTES_PER_ITEM

    def sum_of_passages(self) -> Scores:
        """Their vectors, added up. Only those that are new since it was last asked are read."""
        new, vectors = self.rows.rows[self._summed_rows :], self.vectors.rows[self._summed_rows :]
        total: Scores = self._vector_sum + vectors[new["live"] & ~new["is_memory"]].sum(0, np.float64)
        self._summed_rows, self._vector_sum = len(self.rows), total
        return total

    def among(self, ids: Iterable[str]) -> Mask:
        """For each item, whether it has one of these ids."""
        found = np.zeros(len(self.items), np.bool_)
        found[[self._numbers[id] for id in ids if id in self._numbers]] = True
        return found

    def put_messages(self, messages: Sequence[IndexedMessage]) -> None:
        """Adds them, or replaces those of the same ids. Many at once take far less time than each alone."""
        if not (messages := _last_of_each(messages)):
            return
        self._check([(each.vectors, len(each.spans)) for each in messages])
        for message in messages:
            self.remove(message.id)
        items = self._numbers_of([each.id for each in messages])
        greeted = [cues.greeted_in(each.text) if each.speaker else None for each in messages]
        self.items.rows[items] = list(map(self._message_traits, messages, greeted))
        self._join_transcripts(messages, items)
        passages = [
            RowText(item, message.id, (start, end), message.text[start:end], name)
            for message, item, name in zip(messages, items, greeted, strict=True)
            for start, end in message.spans
        ]
        row = len(self.rows)
        for message in messages:
            self._rows_of[message.id] = range(row, row := row + len(message.spans))
        if passages:
            self._add_rows(passages, np.concatenate([each.vectors for each in messages if each.spans]))

    def put_memories(self, memories: Sequence[IndexedMemory]) -> None:
        if not (memories := _last_of_each(memories)):
            return
        self._check([(each.vector[None], 1) for each in memories])
        for memory in memories:
            self.remove(memory.id)
        items = self._numbers_of([each.id for each in memories])
        self.items.rows[items] = list(map(_memory_traits, memories))
        placed = list(enumerate(memories, start=len(self.rows)))
        self._rows_of |= {memory.id: range(row, row + 1) for row, memory in placed}
        rows = [row for row, memory in placed for _ in memory.source_message_ids]
        sources = self._numbers_of(id for memory in memories for id in memory.source_message_ids)
        self.sources.extend(list(zip(rows, sources, strict=True)))
        whole = [RowText(item, each.id, None, each.text) for each, item in zip(memories, items, strict=True)]
        self._add_rows(whole, np.array([each.vector for each in memories]))

    def remove(self, item_id: str) -> None:
        rows = self._rows_of.pop(item_id, None)
        if rows is None:
            return
        item = self._numbers[item_id]
        if place := self._places.pop(item_id, None):
            self._leave_transcript(int(self.items.rows["session"][item]), place)
            self._summed_rows, self._vector_sum = 0, 0.0
        self.items.rows[item] = _BLANK_ITEM
        self.rows.rows["live"][rows.start : rows.stop] = False
        self._dead_rows += len(rows)
        if self._dead_rows > _DEAD_ROWS_TOLERATED + len(self.rows) // 4:
            self._drop_dead_rows()

    def _check(self, given: Iterable[tuple[Vectors, int]]) -> None:
        """Refuses vectors unless they are as many as they should be, and as wide as the others."""
        width = self.vectors.rows.shape[1] if len(self.vectors) else 0
        for vectors, rows in given:
            if len(vectors) != rows:
                raise ValueError(f"Got {len(vectors)} vectors for {rows} passages.")
            if rows and vectors.shape[1] != (width := width or vectors.shape[1]):
                raise ValueError(f"Got a vector of {vectors.shape[1]} dimensions for an index of {width}.")

    def _numbers_of(self, ids: Iterable[str]) -> list[int]:
        """An id keeps its number for good, so a memory can point to a message that is yet to arrive."""
        numbers = [_number_in(self._numbers, id) for id in ids]
        self.items.extend(np.zeros(len(self._numbers) + 1 - len(self.items), _ITEM))
        return numbers

    def _message_traits(self, message: IndexedMessage, greeted: str | None) -> tuple[object, ...]:
        """Returns its item, as yet with no neighbours."""
        session = _number_in(self.sessions, message.session_id)
        speaker, greets = _number_in(self.speakers, message.speaker), _number_in(self.greeted, greeted)
        # An imported session's messages may all bear one time.
        seen, day = message.at.timestamp() + message.position * _TICK, message.at.toordinal()
        flags = cues.asks(message.text), message.role == Role.USER, False, False
        return NOBODY, NOBODY, session, speaker, seen, day, len(message.text), greets, *flags

    def _add_rows(self, rows: Sequence[RowText], vectors: Vectors) -> None:
        terms, asked, traits = zip(*map(read_row, rows), strict=True)
        if not len(self.vectors):
            self.vectors = Table((np.float32, (vectors.shape[1],)))
        self.postings.add_rows(terms, asked)
        self.rows.extend(list(traits))
        self.vectors.extend(vectors)
        self.labels += [(row.item_id, row.span) for row in rows]

    def _join_transcripts(self, messages: Sequence[IndexedMessage], items: Sequence[int]) -> None:
        """Puts each message between its neighbours."""
        after: dict[int, int] = {}
        before: dict[int, int] = {}
        for message, item in zip(messages, items, strict=True):
            place = self._places[message.id] = message.position, message.id, item
            transcript = self._transcripts.setdefault(self.sessions[message.session_id], [])
            at = bisect_left(transcript, place)
            if at:
                before[item], after[transcript[at - 1][2]] = transcript[at - 1][2], item
            if at < len(transcript):
                after[item], before[transcript[at][2]] = transcript[at][2], item
            transcript.insert(at, place)
        for side, links in ("after", after), ("before", before):
            self.items.rows[side][list(links)] = list(links.values())

    def _leave_transcript(self, session: int, place: _Place) -> None:
        transcript = self._transcripts[session]
        del transcript[bisect_left(transcript, place)]
        item = self.items.rows[place[2]]
        earlier, later = int(item["before"]), int(item["after"])
        if earlier != NOBODY:
            self.items.rows["after"][earlier] = later
        if later != NOBODY:
            self.items.rows["before"][later] = earlier

    def _drop_dead_rows(self) -> None:
        live = self.rows.rows["live"].copy()
        live_before = np.concatenate([[0], np.cumsum(live)])
        self.sources.keep(live[self.sources.rows["row"]])
        self.sources.rows["row"] = live_before[self.sources.rows["row"]]
        for part in (self.rows, self.vectors, self.postings):
            part.keep(live)
        self.labels = [label for label, kept in zip(self.labels, live, strict=True) if kept]
        self._rows_of = {
            item_id: range(live_before[rows.start], live_before[rows.stop])
            for item_id, rows in self._rows_of.items()
        }
        self._dead_rows = 0
        self._summed_rows, self._vector_sum = 0, 0.0


def _last_of_each(items: Iterable[_Indexed]) -> list[_Indexed]:
    return list({item.id: item for item in items}.values())


def _number_in(numbers: dict[str, int], name: str | None) -> int:
    return numbers.setdefault(name, len(numbers) + 1) if name else NOBODY


def _memory_traits(memory: IndexedMemory) -> tuple[object, ...]:
    seen, day = memory.last_seen_at.timestamp(), memory.learned_at.toordinal()
    flags = False, False, memory.by_builder, memory.confirmed
    return NOBODY, NOBODY, NOBODY, NOBODY, seen, day, 0, NOBODY, *flags
