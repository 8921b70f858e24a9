"""The days that a text gives by a number and a month's name: "5 April 2026", "March 13", "11 de marzo"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from memory_graph.text.calendar import MONTH_NAMES
from memory_graph.text.date_names import names_of_month

_ORDINAL = "(?:st|nd|rd|th|er|º)?"
_DAY_BEFORE = re.compile(rf"(?<![\w:.,/])(\d\d?){_ORDINAL}\.? (?:of |de )?\Z")
_DAY_AFTER = re.compile(rf" (?:the )?(\d\d?){_ORDINAL}(?!\w|[:.,]\d)")
_YEAR = re.compile(r"(?:,| del?)? ((?:19|20)\d\d)(?!\d)")
_REACH = len("22nd of ")


class WrittenDate(NamedTuple):
    start: int
    end: int
    year: int | None
    month: int
    day: int

    def in_years(self, years: list[int]) -> Iterator[date]:
        """Yields it in its own year, or else in each of these that has such a day."""
        for year in [self.year] if self.year else years:
            with suppress(ValueError):
                yield date(year, self.month, self.day)


def written_dates(text: str) -> Iterator[WrittenDate]:
    for month, english in enumerate(MONTH_NAMES["en"], 1):
        for start, end in names_of_month(month, text):
            day = _DAY_BEFORE.search(text, max(start - _REACH, 0), start) or _DAY_AFTER.match(text, end)
            # With no capital, "may" and "march" are verbs.
            if day and not english.startswith(text[start:end]):
                first, last = min(start, day.start()), max(end, day.end())
                year = _YEAR.match(text, last)
                yield WrittenDate(
                    first, year.end() if year else last, year and int(year[1]), month, int(day[1])
                )
