"""Ranks a user's messages and memories for a query: a weighted sum of signals, and a cut-off."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from memory_graph.ranking.companions import newer_statements, questions_of_answers
from memory_graph.ranking.index import RecallIndex
from memory_graph.ranking.query import Query
from memory_graph.ranking.signals import Measured, measure
from memory_graph.ranking.tables import Mask, Numbers, Scores, nth_best
from memory_graph.ranking.view import View
from memory_graph.ranking.weights import WEIGHTS
from memory_graph.text.passages import Span

__all__ = ["Hit", "Query", "Ranking", "rank"]

_FIRST_PAGE = 64
_LABEL_TOKENS = 7  # Of the date and speaker that open a line of the prompt.
# Scores are log odds, so a hit this far behind the best is some 3,000 times less likely to be what is wanted.
_REACH = 8.0


class Hit(NamedTuple):
    item_id: str
    span: Span | None
    """The passage of a message. None for a memory."""
    score: float
    signals: Mapping[str, float]
    """What each signal added to the score. Those that added nothing are left out."""
    needs: tuple[str, ...]
    """The messages that it misleads without: a newer statement, and its question. They are earlier hits."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """Every candidate, best first. It stays as it is when the index changes."""

    cut_off: float
    """A hit that scores less is not worth sending."""
    _labels: Sequence[tuple[str, Span | None]]
    _live: Mask
    _measured: Measured
    _parts: Scores
    """What each signal adds, for each row of the shortlist."""
    _questions: Mapping[int, int]
    _newer: Mapping[int, int]

    def __iter__(self) -> Iterator[Hit]:
        rows, scores = self._measured.shortlist.tolist(), self._parts.sum(axis=0)
        own_scores = dict(zip(rows, scores.tolist(), strict=True))
        places, unseen = dict(zip(rows, range(len(rows)), strict=True)), self._live.copy()
        answers = {question: answer for answer, question in self._questions.items()}

        def with_companions(row: int, score: float) -> Iterator[Hit]:
            if not unseen[row]:
                return
            unseen[row] = False
            needs: tuple[str, ...] = ()
            for needed in self._newer.get(row), self._questions.get(row):
                if needed is not None:
                    yield from with_companions(needed, score)
                    needs += (self._labels[needed][0],)
            signals = self._signals(places[row]) if row in places else {}
            if (lift := score - own_scores.get(row, 0)) != 0:
                signals["companion"] = lift
            yield Hit(*self._labels[row], score, signals, needs)
            if row in answers:
                yield from with_companions(answers[row], score)

        for place in _best_first(np.arange(len(rows)), scores):
            yield from with_companions(rows[place], own_scores[rows[place]])

        penalty, similarity = WEIGHTS["unrelated"], self._measured.similarity * WEIGHTS["similarity"]
        for row in _best_first(unseen.nonzero()[0], similarity):
            signals = {"similarity": float(similarity[row])} if similarity[row] else {}
            score = float(similarity[row]) + penalty
            yield Hit(*self._labels[row], score, {**signals, "unrelated": penalty}, ())

    def _signals(self, place: int) -> dict[str, float]:
        parts = self._parts[:, place].tolist()
        return dict(compress(zip(self._measured.signals, parts, strict=True), parts))


def rank(index: RecallIndex, query: Query, without_session: str | None = None) -> Ranking:
    """The messages of `without_session` are neither ranked nor allowed to steer other scores."""
    view = View.of(index, without_session, query.only_ids)
    measured = measure(view, query)
    parts = np.array(list(measured.signals.values()), np.float64, ndmin=2)
    parts *= np.array([WEIGHTS[name] for name in measured.signals] or [0])[:, None]
    scores = parts.sum(axis=0)
    cut_off = _cut_off(view, measured, scores)
    companions = questions_of_answers(view, measured), newer_statements(view, measured, scores)
    return Ranking(cut_off, index.labels, view.live, measured, parts, *companions)


def _best_first(rest: Numbers, scores: Scores) -> Iterator[int]:
    """Callers seldom read far, so each page is found and sorted only when it is reached."""
    size = _FIRST_PAGE
    while len(rest):
        later = scores[rest] < nth_best(scores[rest], size)
        page = rest[~later][::-1]  # Of equals, the latest to arrive comes first.
        yield from page[np.argsort(-scores[page], kind="stable")].tolist()
        rest, size = rest[later], size * 4


def _cut_off(view: View, measured: Measured, scores: Scores) -> float:
    """Whatever is unrelated scores below zero. Any other memory is sent, unless too many passages beat it."""
    is_memory = view.memories[measured.shortlist]
    within_reach = scores.max(initial=0) - _REACH
    lowest = float(scores[is_memory].min(initial=within_reach))
    best_first = np.argsort(-scores, kind="stable")
    sizes = (view.index.rows.rows["tokens"][measured.shortlist] + _LABEL_TOKENS) * ~is_memory
    last = best_first[sizes[best_first].cumsum() >= measured.tokens][:1]
    return max(0.0, lowest, *scores[last].tolist())
