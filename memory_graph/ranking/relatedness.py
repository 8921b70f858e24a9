"""Which rows have something to do with a query at all, however they rank against one another."""

import numpy as np

from memory_graph.ranking.keywords import Keywords
from memory_graph.ranking.meaning import Meaning
from memory_graph.ranking.query import Reading
from memory_graph.ranking.tables import Mask
from memory_graph.ranking.view import View
from memory_graph.text import cues

# A row's tie to the query is absolute, unlike most signals: its cosine, plus this much for having the
# query's keywords. The bars suit the local models. Models whose cosines run higher let more through.
_KEYWORDS_IN_TIE = 0.5
_NAMED_BAR = 0.15
_PERSONAL_BAR = 0.26
_IMPERSONAL_BAR = 0.43
_LOWEST_PASSAGE_BAR = 0.05
_LOWEST_MEMORY_BAR = 0.18


def related_rows(view: View, reading: Reading, meaning: Meaning, keywords: Keywords, told_then: Mask) -> Mask:
    rows = view.index.rows.rows
    tie = (np.maximum(meaning.cosine, 0) + _KEYWORDS_IN_TIE * keywords.coverage) * view.live
    # Among hundreds of rows some are always a little like the query. So one must be clearly like it, and
    # the clearer that is, the more the query is about this history and the less the others need.
    needed = _NAMED_BAR if reading.subjects else _PERSONAL_BAR if reading.is_personal else _IMPERSONAL_BAR
    bar = needed - max(float(tie.max()) - needed, 0) * 1.5
    passage_bar = max(bar, _LOWEST_PASSAGE_BAR)
    memory_bar = _LOWEST_MEMORY_BAR if reading.is_personal else max(bar, _LOWEST_MEMORY_BAR)

    of_message = view.best_of_message(tie)
    memories = (tie >= memory_bar) | cues.asks_for_everything(reading.words)
    # A message may be about several things and a memory only one, so its message's tie counts for less.
    memories[view.source_row[of_message[view.source_message] >= memory_bar + 0.05]] = True
    if reading.topics:
        memories |= (rows["topics"] & reading.topics) != 0

    clears = of_message >= passage_bar
    clears[view.source_message[tie[view.source_row] >= passage_bar]] = True
    for _ in range(2):  # What was said up to two messages away comes with it.
        clears |= clears[view.before] | clears[view.after]
    passages = (clears[view.item] | told_then) & ~rows["is_small_talk"]
    related: Mask = (view.passages & passages) | (view.memories & (memories | told_then))
    return related
