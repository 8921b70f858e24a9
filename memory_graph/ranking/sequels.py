"""Finds what came of the best matches. A customer asks about an errand in the words that opened it, and the
answer is in what followed: the agent's reply, or a change made months later.
"""

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.query import unit
from memory_graph.ranking.tables import Scores, sum_by
from memory_graph.ranking.view import Shortlist, View

_LEADS = 5
_A_DAY = 86_400


def sequels(
    view: View, short: Shortlist, promise: Scores, usual: Vectors, unfound: float, is_follow_up: bool
) -> dict[str, Scores]:
    """`promise` is a rough score of each row in log odds, and `usual` what all their vectors share. A query
    whose words are all found needs no sequel, so `unfound` scales them."""
    chance = np.exp(2 * (promise - promise.max()))
    chance /= chance.sum()
    items, before = view.index.items.rows, view.before[short.origin]
    of_message = sum_by(short.origin, chance, len(items))
    further_back = of_message[view.before[before]] + of_message[view.before[view.before[before]]]
    after_match = of_message[before] + 0.5 * further_back

    vectors, said_at = unit(view.index.vectors.rows[short.rows] - usual), items["seen"][short.origin]
    leads = np.argsort(-chance, kind="stable")[:_LEADS]
    likeness = np.maximum(np.vecdot(vectors[:, None], vectors[leads]), 0)
    is_later = said_at[:, None] > said_at[leads] + _A_DAY
    signals = {
        "after_match": after_match * unfound,
        "update": np.vecdot(likeness * is_later, chance[leads]) * unfound,
    }
    if is_follow_up:
        session = view.session[short.origin]
        signals |= {
            "sequel": after_match,
            "same_errand": sum_by(session, chance, 0)[session] * ~short.unsaid(),
            "agents_answer": 1.0 * (~items["by_user"][short.origin] & ~short.unsaid()),
        }
    return signals
