"""Keyword scores of rows, of the messages around them and of whole sessions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from memory_graph.recall.index import NOBODY, RecallIndex
from memory_graph.recall.tables import Mask, Matches, Numbers, Scores

_MOST_TERMS = 32
_TERMS_THAT_SUFFICE = 4


@dataclass(frozen=True)
class Keywords:
    """One value for each row, from 0 to 1."""

    bm25: Scores
    """As a share of the best row's."""
    coverage: Scores
    """How much of the query the row has. Unlike `bm25`, it is low if the best match is a stray word."""
    nearby: Scores
    """How much of the query the message and those around it have between them."""
    session: Scores
    """BM25 of the row's whole session, as a share of the best session's."""


def match_keywords(
    index: RecallIndex, query: Mapping[str, float], live: Mask, session: Numbers, around: Sequence[Numbers]
) -> Keywords | None:
    """`session` is each row's, and each array of `around` gives every item a neighbour. None if no match."""
    found = index.postings.find(list(query), live)
    if not len(found.row):
        return None
    rows_with = np.bincount(found.term, minlength=len(query))
    worth = _rarity(np.maximum(rows_with, 1), np.count_nonzero(live)) * np.array(list(query.values()))
    # A long message is well matched by a few of its rarest words; nothing would ever have them all.
    enough = np.sort(worth)[-_TERMS_THAT_SUFFICE:].sum()
    kept = np.argsort(-worth * (rows_with > 0), kind="stable")[
        : min(np.count_nonzero(rows_with), _MOST_TERMS)
    ]
    found, worth = _only(found, kept, len(query)), worth[kept]

    item, lengths = index.rows.rows["item"], index.rows.rows["terms"] * live
    relative_length = lengths[found.row] * np.count_nonzero(live) / lengths.sum()
    gains = worth[found.term] * _saturate(found.count, relative_length, length_matters=0.4)
    near = np.zeros((len(kept), len(index.items)), np.bool_)
    holders = item[found.row]
    for items in (holders, *(neighbour[holders] for neighbour in around)):
        near[found.term, items] = True
    return Keywords(
        bm25=_share_of_best(_sum_by(found.row, gains, len(live))),
        coverage=np.minimum(_sum_by(found.row, worth[found.term], len(live)) / enough, 1),
        nearby=np.einsum("t,ti->i", worth / worth.sum(), near)[item],
        session=_session_bm25(found, session, lengths, len(kept))[session],
    )


def _session_bm25(found: Matches, session: Numbers, row_lengths: Scores, terms: int) -> Scores:
    lengths = _sum_by(session, row_lengths, 0)
    cells = found.term * len(lengths) + session[found.row]
    counts = _sum_by(cells, found.count, terms * len(lengths)).reshape(terms, -1)
    lengths[NOBODY] = counts[:, NOBODY] = 0
    sessions = np.count_nonzero(lengths)
    if not sessions:
        return lengths
    gains = _saturate(counts, lengths * sessions / lengths.sum(), length_matters=0.75)
    return _share_of_best(np.einsum("t,ts->s", _rarity((counts > 0).sum(axis=1), sessions), gains))


def _only(found: Matches, kept: Numbers, terms: int) -> Matches:
    places = np.full(terms, -1)
    places[kept] = np.arange(len(kept))
    wanted = places[found.term] >= 0
    return Matches(places[found.term][wanted], found.row[wanted], found.count[wanted])


def _rarity(holders: Numbers, total: int | np.integer) -> Scores:
    return np.asarray(np.log1p((total - holders + 0.5) / (holders + 0.5)))


def _saturate(count: Numbers | Scores, relative_length: Scores, length_matters: float) -> Scores:
    return count / (count + 1 - length_matters + length_matters * relative_length)


def _sum_by(groups: Numbers, values: Numbers | Scores, at_least: int) -> Scores:
    return np.asarray(np.bincount(groups, values, at_least), np.float64)


def _share_of_best(scores: Scores) -> Scores:
    return scores / max(float(scores.max()), 1e-9)
