"""Reads the times in a file, and finds out whether its dates put the day first."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from memory_graph.conversations.importing import YEARS
from memory_graph.imports.reading import Choices, When, shown
from memory_graph.model.errors import FileError, Question
from memory_graph.model.vocabulary import DateOrder
from memory_graph.text.timestamps import AmbiguousZone, read_timestamp

_CHANGE_OF_ZONE = timedelta(days=2)
_IN_BRACKETS = re.compile(r"\((?:(?:UTC|GMT) ?([+-])(\d\d?):?(\d\d)?|([\w/+-]+))\)")


def zone_named_in(header: str) -> tzinfo | None:
    """The zone of a column such as "Created at (UTC)", "Date (GMT-5)" or "Sent (Europe/Madrid)"."""
    if found := _IN_BRACKETS.search(header):
        sign, hours, minutes, name = found.groups("00")
        with suppress(LookupError, ValueError, OSError):
            return (
                datetime.strptime(f"{sign}{hours:0>2}{minutes}", "%z").tzinfo if found[1] else ZoneInfo(name)
            )
    return None


class Times:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        # The line and text of the first date that fits only each order, and of the first that fits both.
        self._only_fits: dict[DateOrder, tuple[int, str]] = {}
        self._ambiguous: tuple[int, str] | None = None
        self._runs_backwards: set[DateOrder] = set()

    def read(self, value: object, line: int, zone: tzinfo | None = None) -> When | None:
        """The time in a cell or a field, or None if it is empty. `zone` is the one that its header names."""
        if not (text := "" if value is None else " ".join(str(value).split())):
            return None
        zone = self._choices.time_zone or zone
        try:
            day_first, month_first = read_timestamp(text, zone_is_known=zone is not None)
        except AmbiguousZone as name:
            cause = f"{shown(name)} may be one of several zones. Give --time-zone, such as America/Chicago."
            raise FileError(line, cause, Question("timeZone", str(name))) from None
        except (ValueError, OverflowError):
            day_first = month_first = None
        readings = [each.replace(tzinfo=each.tzinfo or zone) for each in (day_first, month_first) if each]
        if not readings or readings[0].year not in YEARS:
            raise FileError(
                line,
                f"{shown(value)} is not a whole date. Write it like 2026-03-04 15:30, or name another column "
                "with --column time=HEADER.",
                Question("time", text),
            )
        if len(readings) == 1:
            self._only_fits.setdefault(DateOrder.DMY if day_first else DateOrder.MDY, (line, text))
        elif day_first != month_first:
            self._ambiguous = self._ambiguous or (line, text)
        return When(readings[0], readings[-1])

    def note_sequence(self, earlier: When | None, later: When | None) -> None:
        """For a file that is oldest first: 12/03 and then 01/04 can only have the day first."""
        if earlier and later:
            if earlier.day_first - later.day_first > _CHANGE_OF_ZONE:
                self._runs_backwards.add(DateOrder.DMY)
            if earlier.month_first - later.month_first > _CHANGE_OF_ZONE:
                self._runs_backwards.add(DateOrder.MDY)

    def order(self) -> DateOrder:
        """The order that the flag gives, or else the only one that fits every time read so far."""
        if given := self._choices.date_order:
            for order, (line, text) in self._only_fits.items():
                if order != given:
                    raise FileError(
                        line,
                        f"{shown(text)} is no date under --date-order {given}. Correct one of them.",
                        Question("dateOrder", text),
                    )
            return given
        if len(self._only_fits) > 1:
            (first_line, first), (line, text) = self._only_fits.values()
            raise FileError(
                line,
                f"{shown(text)} has its day and month the other way round from {shown(first)} in line "
                f"{first_line:,}. Write every date the same way.",
            )
        if not self._only_fits and self._ambiguous:
            if len(in_sequence := set(DateOrder) - self._runs_backwards) == 1:
                return in_sequence.pop()
            line, text = self._ambiguous
            raise FileError(
                line,
                f"{shown(text)} may have the day first or the month first. Give --date-order dmy or --date-order mdy.",
                Question("dateOrder", text),
            )
        return next(iter(self._only_fits), DateOrder.DMY)
