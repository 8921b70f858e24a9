"""Finds what is like the best matches, though it may not be like the query.

"What instruments does Ana play?" finds "I play the oboe", and the hop adds "my oboe needs a new reed".
"""

from collections.abc import Iterable

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.keywords import idf
from memory_graph.ranking.postings import Postings, each_once
from memory_graph.ranking.tables import Numbers, Scores, nth_best, sum_by
from memory_graph.text.cues import VAGUE_TERMS

_LEADS = 5
_RARE = 1 / 25  # Of the rows.
_TERMS_IN_HOP = 0.2


def second_hop(
    postings: Postings, rows: Numbers, vectors: Vectors, promise: Scores, query: Iterable[str]
) -> Scores:
    """What each row has in common with the leads, itself aside. `promise` is its rough score in log odds."""
    # Rows that tie for last place are all left out, so that the order of arrival does not choose.
    trust = np.exp(promise - promise.max()) * (promise > nth_best(promise, _LEADS + 1))
    trust /= max(trust.sum(), 1)
    towards = np.einsum("r,rd->d", trust[trust > 0].astype(np.float32), vectors[trust > 0])
    meaning: Scores = np.maximum(np.vecdot(vectors, towards) - trust, 0)
    return meaning + _TERMS_IN_HOP * _shared_rare_terms(postings, rows, trust, query)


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
