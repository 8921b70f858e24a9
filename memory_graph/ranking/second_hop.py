"""Finds what is like the best matches, though it may not be like the query.

"What instruments does Ana play?" finds "I play the oboe", and the hop adds "my oboe needs a new reed".
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.index import RecallIndex
from memory_graph.ranking.keywords import idf
from memory_graph.ranking.postings import Postings, each_once
from memory_graph.ranking.tables import Numbers, Scores, nth_best, sum_by
from memory_graph.text.cues import VAGUE_TERMS

_LEADS = 5
_COMPARED_IN_MEANING = 64
_RARE = 1 / 25  # Of the rows.


class Hop(NamedTuple):
    """What each row has in common with the leads, itself aside."""

    keywords: Scores
    meaning: Scores


def second_hop(
    index: RecallIndex, rows: Numbers, promise: Scores, query: Iterable[str], usual: Vectors
) -> Hop:
    """`promise` is a rough score of each of the rows in log odds, and `usual` what all their vectors share."""
    # Rows that tie for last place are all left out, so that the order of arrival does not choose.
    trust = np.exp(promise - promise.max()) * (promise > nth_best(promise, _LEADS + 1))
    trust /= max(trust.sum(), 1)
    [best] = (promise > nth_best(promise, _COMPARED_IN_MEANING + 1)).nonzero()
    vectors = index.vectors.rows[rows[best]] - usual
    lengths = np.sqrt(np.vecdot(vectors, vectors)) + 1e-9
    towards = np.einsum("r,rd->d", (trust[best] / lengths).astype(np.float32), vectors)
    meaning = np.zeros(len(rows))
    meaning[best] = np.maximum(np.vecdot(vectors, towards) / lengths - trust[best], 0)
    return Hop(_shared_rare_terms(index.postings, rows, trust, query), meaning)


def _shared_rare_terms(postings: Postings, rows: Numbers, trust: Scores, query: Iterable[str]) -> Scores:
    term, place = postings.in_rows(rows)
    of_leads = np.zeros(postings.vocabulary, np.bool_)
    of_leads[term[(trust > 0)[place]]] = True
    of_leads[postings.numbers([*query, *VAGUE_TERMS])] = False
    [shared] = of_leads[term].nonzero()
    term, place = each_once(term[shared], place[shared], postings.vocabulary)
    holders = np.bincount(term)[term]
    from_other_leads = sum_by(term, trust[place], 0)[term] - trust[place]
    is_rare = holders <= max(len(rows) * _RARE, 3)
    return np.log1p(sum_by(place, idf(holders, len(rows)) * from_other_leads * is_rare, len(rows)))
