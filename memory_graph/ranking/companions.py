"""The rows that mislead when they are sent apart: an answer and its question, an old value and the new one."""

import numpy as np

from memory_graph.ranking.index import NOBODY
from memory_graph.ranking.signals import Measured
from memory_graph.ranking.tables import Scores
from memory_graph.ranking.view import View

SHORT_ANSWER = 40  # Characters.
_LEADS = 2
_SAME_SUBJECT = 0.35
_NEARLY_AS_WELL = 0.5


def questions_of_answers(view: View, measured: Measured) -> dict[int, int]:
    """For the row of each short answer, that of its question, if either of the two is on the shortlist."""
    items, rows = view.index.items.rows, measured.shortlist
    listed = view.item[rows[view.passages[rows]]]
    answers = np.append(listed, view.after[listed])
    replies = items["asks"][view.before[answers]] & ~items["asks"][answers] & (answers != NOBODY)
    replies &= items["by_user"][answers] != items["by_user"][view.before[answers]]
    answers = answers[replies & (items["size"][answers] <= SHORT_ANSWER)]
    if not len(answers):
        return {}
    wanted = np.zeros(len(items), np.bool_)
    wanted[answers] = wanted[view.before[answers]] = True
    # An answer's only row, and the last of a question's rows that asks.
    [own] = (wanted[view.item] & view.passages).nonzero()
    own = own[view.index.rows.rows["asks"][own] == items["asks"][view.item[own]]]
    row = dict(zip(view.item[own].tolist(), own.tolist(), strict=True))
    pairs = zip(answers.tolist(), view.before[answers].tolist(), strict=True)
    return {row[answer]: row[question] for answer, question in pairs if answer in row and question in row}


def newer_statements(view: View, measured: Measured, scores: Scores) -> dict[int, int]:
    """For each of the best rows, what the user said later that is like it and answers the query too."""
    rows = measured.shortlist
    if not len(rows) or measured.signals["date"].any():  # A query that names a date wants it as it was then.
        return {}
    items, leads = view.index.items.rows.take(view.origin[rows]), np.argsort(-scores, kind="stable")[:_LEADS]
    likeness = np.vecdot(measured.vectors[leads, None], measured.vectors)
    match = measured.similarity[rows] + 0.3 * measured.signals["keywords"]
    newer = (items["seen"] > items["seen"][leads, None]) & view.passages[rows] & items["by_user"]
    newer &= items["by_user"][leads, None] & (match >= _NEARLY_AS_WELL * match[leads, None])
    newer &= likeness >= _SAME_SUBJECT
    terms_of, found = view.index.postings.of_row, {}
    for lead, candidates, fit in zip(rows[leads].tolist(), newer, match + likeness, strict=True):
        best_first = rows[candidates][np.argsort(-fit[candidates], kind="stable")].tolist()
        # The same words again are no change.
        if (row := next((row for row in best_first if terms_of(row) - terms_of(lead)), None)) is not None:
            found[lead] = row
    return found
