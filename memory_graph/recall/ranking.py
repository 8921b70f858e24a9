"""Ranks a user's messages and memories for a query: a weighted sum of signals, and a cut-off."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from memory_graph.recall.index import RecallIndex
from memory_graph.recall.passages import Span
from memory_graph.recall.query import Query
from memory_graph.recall.signals import measure
from memory_graph.recall.tables import Mask, Numbers, Scores
from memory_graph.recall.weights import WEIGHTS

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
    _candidates: Numbers
    _scores: Scores
    _names: Sequence[str]
    _contributions: Scores

    def __iter__(self) -> Iterator[Hit]:
        # Callers seldom read far, so each page is found and sorted only when it is reached.
        rest, size = self._candidates, _FIRST_PAGE
        while len(rest):
            scores = self._scores[rest]
            lowest = np.partition(scores, -size)[-size] if len(rest) > size else -np.inf
            later = scores < lowest
            page = rest[~later][::-1]  # Of equals, the latest to arrive comes first.
            page = page[np.argsort(-self._scores[page], kind="stable")]
            for start in range(0, len(page), _FIRST_PAGE):
                yield from self._hits(page[start : start + _FIRST_PAGE])
            rest, size = rest[later], size * 4

    def _hits(self, rows: Numbers) -> Iterator[Hit]:
        scores, contributions = self._scores[rows].tolist(), self._contributions[:, rows].T.tolist()
        for row, score, values in zip(rows.tolist(), scores, contributions, strict=True):
            signals = {name: value for name, value in zip(self._names, values, strict=True) if value}
            item_id, span = self._labels[row]
            yield Hit(item_id, span, score, signals)


def rank(
    index: RecallIndex,
    query: Query,
    without_session: str | None = None,
    weights: Mapping[str, float] = WEIGHTS,
) -> Ranking:
    """The messages of `without_session` are neither ranked nor allowed to steer other scores."""
    measured = measure(index, query, without_session)
    names = list(measured.signals)
    contributions = np.empty((len(names), len(index.rows)))
    for name, line in zip(names, contributions, strict=True):
        np.multiply(measured.signals[name], weights[name], out=line)
    scores = contributions.sum(axis=0)
    cut_off = _cut_off(scores, measured.candidates, index.rows.rows["is_memory"])
    return Ranking(cut_off, index.labels, np.flatnonzero(measured.candidates), scores, names, contributions)


def _cut_off(scores: Scores, candidates: Mask, is_memory: Mask) -> float:
    """Whatever is unrelated scores below zero. Of the rest, every memory is worth sending."""
    related = candidates & (scores > 0)
    within_reach = scores[related].max(initial=0) - _REACH
    return max(0.0, float(scores[related & is_memory].min(initial=within_reach)))
