"""Ranks a user's messages and memories for a query: a weighted sum of signals, and a cut-off."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from memory_graph.ranking.index import RecallIndex
from memory_graph.ranking.query import Query
from memory_graph.ranking.signals import Measured, measure
from memory_graph.ranking.tables import Mask, Numbers, Scores, nth_best
from memory_graph.ranking.weights import WEIGHTS, Weights
from memory_graph.text.passages import Span

__all__ = ["Hit", "Query", "Ranking", "rank"]

_FIRST_PAGE = 64
# Scores are log odds, so a hit this far behind the best is some 3,000 times less likely to be what is wanted.
_REACH = 8.0


class Hit(NamedTuple):
    item_id: str
    span: Span | None
    """The passage of a message. None for a memory."""
    score: float
    signals: Mapping[str, float]
    """What each signal added to the score. Those that added nothing are left out."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """Every candidate, best first. It stays as it is when the index changes."""

    cut_off: float
    """A hit that scores less is not worth sending."""
    _labels: Sequence[tuple[str, Span | None]]
    _measured: Measured
    _parts: Scores
    """What each signal adds, for each row of the shortlist."""
    _scores: Scores
    _weights: Mapping[str, float]

    def __iter__(self) -> Iterator[Hit]:
        names, rows = list(self._measured.signals), self._measured.shortlist
        for place in _best_first(np.arange(len(rows)), self._scores):
            parts = self._parts[:, place].tolist()
            signals = dict(compress(zip(names, parts, strict=True), parts))
            item_id, span = self._labels[rows[place]]
            yield Hit(item_id, span, float(self._scores[place]), signals)

        penalty = self._weights["unrelated"]
        similarity = self._measured.similarity * self._weights["similarity"]
        for row in _best_first(self._measured.others.nonzero()[0], similarity):
            signals = {"similarity": float(similarity[row])} if similarity[row] else {}
            item_id, span = self._labels[row]
            yield Hit(item_id, span, float(similarity[row]) + penalty, {**signals, "unrelated": penalty})


def rank(
    index: RecallIndex,
    query: Query,
    without_session: str | None = None,
    weights: Weights = WEIGHTS,
) -> Ranking:
    """The messages of `without_session` are neither ranked nor allowed to steer other scores."""
    measured = measure(index, query, without_session)
    chosen = weights.about_someone if measured.names_someone else weights.about_oneself
    parts = np.array(list(measured.signals.values()), np.float64, ndmin=2)
    parts *= np.array([chosen[name] for name in measured.signals] or [0])[:, None]
    scores = parts.sum(axis=0)
    cut_off = _cut_off(scores, index.rows.rows["is_memory"][measured.shortlist])
    return Ranking(cut_off, index.labels, measured, parts, scores, chosen)


def _best_first(rest: Numbers, scores: Scores) -> Iterator[int]:
    """Callers seldom read far, so each page is found and sorted only when it is reached."""
    size = _FIRST_PAGE
    while len(rest):
        later = scores[rest] < nth_best(scores[rest], size)
        page = rest[~later][::-1]  # Of equals, the latest to arrive comes first.
        yield from page[np.argsort(-scores[page], kind="stable")].tolist()
        rest, size = rest[later], size * 4


def _cut_off(scores: Scores, is_memory: Mask) -> float:
    """Whatever is unrelated scores below zero. Of the rest, every memory is worth sending."""
    related = scores > 0
    within_reach = scores[related].max(initial=0) - _REACH
    return max(0.0, float(scores[related & is_memory].min(initial=within_reach)))
