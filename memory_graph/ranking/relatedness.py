"""How much a query has to do with a history at all, however its rows rank against one another."""

import math
from typing import NamedTuple

import numpy as np

from memory_graph.ranking.query import QueryReading
from memory_graph.ranking.tables import Mask, Scores
from memory_graph.ranking.view import View

# A row's tie to the query is absolute, unlike most signals: its cosine, plus some for having most of the
# query's keywords, less some for the length of its message. The bars suit the local models. Models whose
# cosines run higher let more through.
_KEYWORDS_IN_TIE = 0.5
_LENGTH_IN_TIE = 0.1
_BAR_FOR_ONE_ROW = 0.15
_RISE_WITH_ROWS = 0.025
_ABOUT_USER_IN_TIE = 1.4
_LEANINGS = -0.3, 0.2
_FALL = 3
_LOWEST_PASSAGE_BAR = 0.05
_LOWEST_MEMORY_BAR = 0.18
_CLEAR_TIE = 0.6
_STRONG_TIE = 0.5
_FEWEST_TOKENS = 80
_TOKENS_SHORT_OF_CLEAR = 700


class Related(NamedTuple):
    rows: Mask
    tokens: float
    """How many tokens of their passages are worth sending."""


def relate(view: View, reading: QueryReading, cosine: Scores, coverage: Scores, length: Scores) -> Related:
    """Judges by meaning and shared words, so that a message in any language has the same bar to clear."""
    tie = np.maximum(cosine + _KEYWORDS_IN_TIE * coverage**2 - _LENGTH_IN_TIE * length, 0) * view.live
    closest = max(float(tie.max()), _CLEAR_TIE if reading.subjects else 0)
    # A message about the user's own affairs needs less of a likeness, and one about the world needs more.
    leaning = 0 if reading.subjects else np.clip(reading.about_user * _ABOUT_USER_IN_TIE, *_LEANINGS)
    # The more rows there are, the likelier that one is a little like the query by chance. So one must be
    # clearly like it, and the clearer that is, the less the others need and the more of them are sent.
    needed = _BAR_FOR_ONE_ROW + _RISE_WITH_ROWS * math.log(np.count_nonzero(view.live & (length == 0)) + 1)
    margin = closest + float(leaning) - needed
    bar, clarity = needed - margin * _FALL if margin >= 0 else math.inf, margin / (_STRONG_TIE - needed)

    of_message = view.best_of_message(tie)
    # A message may be about several things and a memory only one, so its message's tie counts for less.
    memories = np.maximum(tie, of_message[view.origin] - 0.05) >= max(bar, _LOWEST_MEMORY_BAR)
    memories |= ((view.index.rows.rows["topics"] & reading.topics) != 0) | reading.asks_for_everything
    clears = of_message >= max(bar, _LOWEST_PASSAGE_BAR)
    for _ in range(2):  # What was said up to two messages away comes with it.
        clears |= clears[view.before] | clears[view.after]
    passages, memories = view.passages & clears[view.item], view.memories & memories
    if reading.periods or (clarity >= 1 and closest >= _CLEAR_TIE):
        return Related(passages | memories, math.inf)
    passages &= (length == 0) | (tie >= needed)  # Long ones cost too much to send on the off chance.
    return Related(passages | memories, _FEWEST_TOKENS + min(max(clarity, 0), 1) * _TOKENS_SHORT_OF_CLEAR)
