"""Keyword scores of rows, of the messages around them and of whole sessions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from memory_graph.ranking.index import NOBODY
from memory_graph.ranking.postings import Mentions, each_once
from memory_graph.ranking.tables import Mask, Numbers, Scores, sum_by
from memory_graph.ranking.view import View

_MOST_TERMS = 32
_TERMS_THAT_SUFFICE = 4


@dataclass(frozen=True)
class Keywords:
    """Shares of the query, from 0 to 1, in which rare terms count for more."""

    coverage: Scores
    """For each row, how much of the query it has."""
    worth: float
    """The rarity of the whole query's terms, summed."""
    phrase: Mask
    """For each row, whether two terms stand side by side as they do in the query."""
    asked: Scores
    """For each item, how much of the query is in its questions."""
    nearby: Scores
    """For each item, how much of the query it and the messages around it have between them."""
    found: float
    """The best of `nearby`. When it is low the query is a paraphrase, and any shared word a stray one."""
    session: Scores
    """For each session, its BM25 as a share of the best session's."""


def match_keywords(view: View, query: Mapping[str, float]) -> Keywords:
    postings, rows, items = view.index.postings, len(view.live), len(view.before)
    found = postings.find(query, view.live)
    if not len(found.row):
        none, sessions = np.zeros(rows), np.zeros(len(view.index.sessions) + 1)
        return Keywords(none, 0, none > 0, np.zeros(items), np.zeros(items), 0, sessions)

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
    asked, nearby = postings.in_questions(found), _nearby(view, found, share)
    asked_term, asked_row = each_once(asked.term, asked.row, len(query))
    return Keywords(
        coverage=np.minimum(sum_by(row, share[term], rows), 1),
        worth=enough,
        phrase=_phrases(found, rows),
        asked=np.minimum(sum_by(view.item[asked_row], share[asked_term], items), 1),
        nearby=nearby,
        found=float(nearby.max()),
        session=_session_bm25(view, found, emphasis),
    )


def idf(holders: Numbers, total: int | np.integer) -> Scores:
    return np.asarray(np.log((total + 1) / (holders + 0.5)))


def _phrases(found: Mentions, rows: int) -> Mask:
    term, row, at = found
    follows = (at[1:] == at[:-1] + 1) & (term[1:] == term[:-1] + 1) & (row[1:] == row[:-1])
    phrase = np.zeros(rows, np.bool_)
    phrase[row[1:][follows]] = True
    return phrase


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
