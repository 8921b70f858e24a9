"""Keyword scores of rows and of whole sessions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from memory_graph.ranking.index import NOBODY
from memory_graph.ranking.postings import Mentions, each_once
from memory_graph.ranking.tables import Numbers, Scores, sum_by
from memory_graph.ranking.view import View

_MOST_TERMS = 32
_TERMS_THAT_SUFFICE = 4


@dataclass(frozen=True)
class KeywordScores:
    """Shares of the query, from 0 to 1, in which rare terms count for more."""

    coverage: Scores
    """For each row, how much of the query it has."""
    worth: float
    """The idf that a row needs to cover the query."""
    nearby: Scores
    """For each item, how much of the query it and the messages around it have between them."""
    session: Scores
    """For each session, its BM25 as a share of the best session's."""


def match_keywords(view: View, query: Mapping[str, float]) -> KeywordScores:
    found, rows = view.index.postings.find(query, view.live), len(view.live)
    if not len(found.row):
        return KeywordScores(
            np.zeros(rows), 0, np.zeros(len(view.before)), np.zeros(len(view.index.sessions) + 1)
        )

    term, row = each_once(found.term, found.row, len(query))
    rows_with, emphasis = np.bincount(term, minlength=len(query)), np.array(list(query.values()))
    worth = idf(np.maximum(rows_with, 1), np.count_nonzero(view.live)) * emphasis
    if len(query) > _MOST_TERMS:
        kept = np.argsort(-worth * (rows_with > 0), kind="stable")[:_MOST_TERMS]
        terms = list(query)
        return match_keywords(view, {terms[place]: query[terms[place]] for place in sorted(kept)})
    # A long message is well matched by a few of its rarest words; nothing would ever have them all.
    enough = sum(sorted(worth.tolist())[-_TERMS_THAT_SUFFICE:])
    share = worth / enough
    coverage = np.minimum(sum_by(row, share[term], rows), 1)
    return KeywordScores(coverage, enough, _nearby(view, found, share), _session_bm25(view, found, emphasis))


def idf(holders: Numbers, total: int | np.integer) -> Scores:
    return np.asarray(np.log((total + 1) / (holders + 0.5)))


def _nearby(view: View, found: Mentions, share: Scores) -> Scores:
    near, holders = np.zeros((len(share), len(view.before)), np.bool_), view.item[found.row]
    for items in (holders, *view.around(holders)):
        near[found.term, items] = True
    near[:, NOBODY] = False
    nearby: Scores = np.einsum("t,ti->i", share, near)
    return np.minimum(nearby, 1)


def _session_bm25(view: View, found: Mentions, emphasis: Scores) -> Scores:
    session = view.session[view.item]
    lengths = sum_by(session, view.index.postings.lengths.rows * view.passages, len(view.index.sessions) + 1)
    sessions = np.count_nonzero(lengths)
    if not sessions:
        return lengths
    cells = found.term * len(lengths) + session[found.row]
    counts = np.bincount(cells, minlength=len(emphasis) * len(lengths)).reshape(len(emphasis), -1)
    counts[:, NOBODY] = 0
    gains = counts / (counts + (0.25 + lengths * (0.75 * sessions / lengths.sum())))
    scores: Scores = np.einsum("t,ts->s", emphasis * idf((counts > 0).sum(axis=1), sessions), gains)
    return scores / max(float(scores.max()), 1e-9)
