"""Measures each signal of the ranking, for every row of an index at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from memory_graph.recall.index import RecallIndex
from memory_graph.recall.query import Query
from memory_graph.recall.tables import Mask
from memory_graph.text.terms import terms

Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Measured:
    candidates: Mask
    relevant: Mask
    signals: dict[str, Scores]


def measure(index: RecallIndex, query: Query, without_session: str | None) -> Measured:
    rows = index.rows.rows
    live = rows["live"] & (
        index.items.rows["session"][rows["item"]] != index.sessions.get(without_session or "", -1)
    )
    if not live.any() or not len(query.vectors):
        return Measured(live & False, live & False, {})
    similarity = (index.vectors.rows @ query.vectors.T).max(axis=1)
    found = index.postings.find(list(set(terms(query.text))), live)
    idf = np.log1p(live.sum() / (np.bincount(found.term) + 0.5))
    keywords = np.bincount(found.row, idf[found.term], len(rows))
    keywords = keywords / max(keywords.max(), 1e-9)
    return Measured(
        live,
        live & ((similarity > 0.25) | (keywords > 0.5)),
        {"similarity": similarity, "keywords": keywords},
    )
