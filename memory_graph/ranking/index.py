"""One user's messages and memories, laid out so that a query can score them all at once.

An *item* is a message or a memory. A *row* is what gets a score: a passage of a message, or a whole memory.
No text is kept.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.model.vocabulary import Role
from memory_graph.ranking.postings import Postings
from memory_graph.ranking.tables import Mask, Scores, Table
from memory_graph.ranking.topics import restricted_topics, topics_of
from memory_graph.text import cues
from memory_graph.text.passages import Span
from memory_graph.text.terms import terms_of_words, words
from memory_graph.text.tokens import count_tokens


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class IndexedMemory:
    id: str
    text: str
    vector: Vectors
    learned_at: datetime
    last_seen_at: datetime
    by_builder: bool
    confirmed: bool
    source_message_ids: tuple[str, ...]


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
_ROW = np.dtype(
    [
        ("item", np.intp),
        ("topics", np.int32),
        ("restricts", np.int32),
        ("tokens", np.int32),
        ("live", np.bool_),
        ("is_memory", np.bool_),
        ("is_small_talk", np.bool_),
        ("asks", np.bool_),
        ("details", np.uint8),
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
        self.items.append(_BLANK_ITEM)
        self.rows = Table(_ROW)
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

    def put_message(self, message: IndexedMessage) -> None:
        self._check(message.vectors, len(message.spans))
        self.remove(message.id)
        item = self._number(message.id)
        session = self.sessions.setdefault(message.session_id, len(self.sessions) + 1)
        speaker, greeted = NOBODY, None
        if message.speaker:
            speaker = self.speakers.setdefault(message.speaker, len(self.speakers) + 1)
            greeted = cues.greeted_in(message.text)
        greets = self.greeted.setdefault(greeted, len(self.greeted) + 1) if greeted else NOBODY
        before, after = self._join_transcript(session, (message.position, message.id, item))
        # An imported session's messages may all bear one time.
        seen, day = message.at.timestamp() + message.position * _TICK, message.at.toordinal()
        flags = cues.asks(message.text), message.role == Role.USER, False, False
        self.items.rows[item] = (
            before,
            after,
            session,
            speaker,
            seen,
            day,
            len(message.text),
            greets,
            *flags,
        )

        first = len(self.rows)
        for row, (start, end) in enumerate(message.spans):
            self._add_row(
                item, message.id, (start, end), message.text[start:end], message.vectors[row], greeted
            )
        self._rows_of[message.id] = range(first, len(self.rows))

    def put_memory(self, memory: IndexedMemory) -> None:
        vectors = memory.vector.reshape(1, -1)
        self._check(vectors, 1)
        self.remove(memory.id)
        item, row = self._number(memory.id), len(self.rows)
        seen, day = memory.last_seen_at.timestamp(), memory.learned_at.toordinal()
        flags = (False, False, memory.by_builder, memory.confirmed)
        self.items.rows[item] = (NOBODY, NOBODY, NOBODY, NOBODY, seen, day, 0, NOBODY, *flags)
        self._add_row(item, memory.id, None, memory.text, vectors[0])
        self._rows_of[memory.id] = range(row, row + 1)
        for message_id in memory.source_message_ids:
            self.sources.append((row, self._number(message_id)))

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

    def _check(self, vectors: Vectors, rows: int) -> None:
        if len(vectors) != rows:
            raise ValueError(f"Got {len(vectors)} vectors for {rows} passages.")
        if not rows:
            return
        if not len(self.vectors):
            self.vectors = Table((np.float32, (vectors.shape[1],)))
        if vectors.shape[1] != (width := self.vectors.rows.shape[1]):
            raise ValueError(f"Got a vector of {vectors.shape[1]} dimensions for an index of {width}.")

    def _number(self, item_id: str) -> int:
        """An id keeps its number for good, so a memory can point to a message that is yet to arrive."""
        number = self._numbers.get(item_id)
        if number is None:
            number = self._numbers[item_id] = len(self.items)
            self.items.append(_BLANK_ITEM)
        return number

    def _add_row(
        self,
        item: int,
        item_id: str,
        span: Span | None,
        text: str,
        vector: Vectors,
        greeted: str | None = None,
    ) -> None:
        statements, questions = cues.statements_and_questions(text)
        said = words(statements)
        terms = terms_of_words(said)
        stated = len(terms)
        if asked := questions and words(questions):
            said += asked
            terms += terms_of_words(asked)
        self.postings.add_row(terms, asked=len(terms) - stated)
        is_memory = span is None
        about = (topics_of(terms), restricted_topics(terms)) if is_memory else (0, 0)
        nameless = [word for word in said if word != greeted] if greeted else said
        wording = cues.is_small_talk(nameless), cues.asks(text), cues.details_in(text, said)
        self.rows.append((item, *about, count_tokens(text), True, is_memory, *wording))
        self.vectors.append(vector)
        self.labels.append((item_id, span))

    def _join_transcript(self, session: int, place: _Place) -> tuple[int, int]:
        """Puts a message between its neighbours, and returns them."""
        _, message_id, item = place
        transcript = self._transcripts.setdefault(session, [])
        at = bisect_left(transcript, place)
        before = transcript[at - 1][2] if at else NOBODY
        after = transcript[at][2] if at < len(transcript) else NOBODY
        transcript.insert(at, place)
        self._places[message_id] = place
        self._link(before, item)
        self._link(item, after)
        return before, after

    def _leave_transcript(self, session: int, place: _Place) -> None:
        transcript = self._transcripts[session]
        del transcript[bisect_left(transcript, place)]
        item = self.items.rows[place[2]]
        self._link(int(item["before"]), int(item["after"]))

    def _link(self, earlier: int, later: int) -> None:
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
