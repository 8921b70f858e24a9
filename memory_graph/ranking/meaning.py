"""How close in meaning each row is to a query."""

import math
from dataclasses import dataclass
from functools import reduce

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.query import QueryReading, unit
from memory_graph.ranking.tables import Scores
from memory_graph.ranking.view import View
from memory_graph.text.terms import terms

_SMALL_HISTORY = 20  # Averages over fewer rows than this say little, so they count for less.
_USUAL_SPREAD = 0.1
_COMMON_GROUND = 0.5  # How much of what every message has in common is left in a query.
_NAMINGS_SAMPLED = 64


@dataclass(frozen=True)
class Meaning:
    cosine: Scores
    similarity: Scores
    """A tenth for each standard deviation above the history's mean, so that any model is on one scale."""
    usual: Vectors
    """What the vectors of this history have in common."""


def compare_meaning(view: View, reading: QueryReading) -> Meaning:
    passages, mean = np.count_nonzero(view.passages), _mean_passage(view)
    usual = mean * np.float32(passages / (passages + _SMALL_HISTORY))
    queries = unit(_without_names(view, reading, mean, reading.vectors - usual) + usual * _COMMON_GROUND)
    # Not a matrix product: that wakes BLAS's threads, which then spin on the cores that Neo4j needs.
    passes = [np.vecdot(view.index.vectors.rows, vector) for vector in queries]
    cosine = reduce(np.maximum, passes).astype(np.float64)
    seen = cosine[view.live]
    # Some models put even unrelated texts at 0.7, and a short history's lowest cosine is the only sign of it.
    floor = min(max(float(seen.min()), 0), 0.8)
    trust = len(seen) / (len(seen) + _SMALL_HISTORY)
    average = float(seen.sum()) / len(seen)
    deviation = math.sqrt(float(np.square(seen - average).sum()) / len(seen))
    baseline = trust * average + (1 - trust) * floor
    spread = trust * deviation + (1 - trust) * _USUAL_SPREAD * (1 - floor)
    return Meaning(cosine, np.maximum(cosine - baseline, 0) * (_USUAL_SPREAD / (spread + 0.01)), usual)


def _mean_passage(view: View) -> Vectors:
    hidden = view.index.vectors.rows[view.hidden.nonzero()]
    total = view.index.sum_of_passages() - hidden.sum(axis=0, dtype=np.float64)
    return np.asarray(total / max(np.count_nonzero(view.passages), 1), np.float32)


def _without_names(view: View, reading: QueryReading, mean: Vectors, queries: Vectors) -> Vectors:
    """Otherwise "What does Ana paint?" is closest to "Thanks, Ana!". The messages that use a name show
    which way it pulls a vector, so the query need not be embedded a second time without it."""
    for term in (term for name in reading.subjects for term in terms(name)[:1]):
        naming = view.index.postings.rows_with(term)
        naming = naming[view.passages[naming]][-_NAMINGS_SAMPLED:]
        if len(naming) > 2:
            pull = unit(view.index.vectors.rows[naming].sum(axis=0, keepdims=True) / len(naming) - mean)
            queries = queries - pull * np.vecdot(queries, pull)[:, None]
    return queries
