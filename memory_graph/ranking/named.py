"""The items that were said by the person, or on the days, that a query names."""

from collections.abc import Sequence

import numpy as np

from memory_graph.ranking.query import Reading
from memory_graph.ranking.tables import Mask, Scores
from memory_graph.ranking.view import View
from memory_graph.text import cues
from memory_graph.text.calendar import Days

_DAYS_TO_TELL = 7  # People tell of a thing for about a week after it happens.
_DAYS_TO_FADE = 20


def named_speaker(view: View, reading: Reading) -> Scores:
    """A value for each row. A query that names nobody is taken to be about the user, but less surely."""
    items = view.index.items.rows
    if reading.subjects:
        # Of two people named, the question is more often about the first.
        spoke = items["speaker"] == view.index.speakers[reading.subjects[0]]
        strength = 1.0 if len(reading.subjects) == 1 else 0.5
    elif cues.speaks_of_listener(reading.words):
        return np.zeros(len(view.live))
    else:
        spoke, strength = items["by_user"], 0.5
    values = view.said_in(spoke)
    if not reading.subjects or (values & view.passages & items["by_user"][view.item]).any():
        values |= view.unsaid()  # A memory that nobody said is about the user.
    return np.where(values, strength, 0)


def named_date(view: View, periods: Sequence[Days]) -> tuple[Scores, Mask]:
    """How close to those days each row was said, and whether it was on them or just after."""
    if not periods:
        return np.zeros(len(view.live)), np.zeros(len(view.live), np.bool_)
    # Messages come in runs of one day, and "in June" names ten periods, so each run is looked at once.
    day = view.index.items.rows["day"]
    starts_run = np.append(True, day[1:] != day[:-1])
    days, run = day[starts_run], starts_run.cumsum() - 1
    first, last = np.array([(start.toordinal(), end.toordinal()) for start, end in periods]).T[:, :, None]
    gap = np.maximum(np.maximum(first - days, days - last), 0).min(axis=0)
    # Rounded, so that a distant day adds nothing and is not listed among the signals.
    closeness = np.where(gap == 0, 1, 0.55 * np.exp(-gap / _DAYS_TO_FADE).round(2))
    told_then = ((days >= first) & (days <= last + _DAYS_TO_TELL)).any(axis=0)
    return view.said_in(closeness[run]), view.said_in(told_then[run])
