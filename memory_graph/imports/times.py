"""Reads the times in a file, however they are spelled, and finds out whether its dates put the day first."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from dateutil import parser

from memory_graph.conversations.importing import YEARS
from memory_graph.imports.reading import Choices, When, shown
from memory_graph.model.errors import Fault
from memory_graph.model.vocabulary import DateOrder
from memory_graph.text.terms import fold

_LONGEST = 100
_SPREADSHEET_DAYS = range(20_000, 80_000)  # From 1954 to 2119.
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 - a spreadsheet's times have no zone.
_EARLIEST_SECONDS, _LATEST_SECONDS = 1e8, 1e10
_TWO_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
_OFFSETS = {
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "CET": 1,
    "CEST": 2,
    "EDT": -4,
    "EST": -5,
    "MDT": -6,
    "MST": -7,
    "PDT": -7,
    "PST": -8,
}

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:e\+?\d+)?")
_COMPACT = re.compile(r"(?:19|20)\d{6}(?:\d{4}|\d{6})?")
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_TIDYING = (
    (re.compile(r"\b([ap])\. ?m\b\.?"), r"\1m"),
    (re.compile(r"\b(?:gmt|utc) ?(?=[+-]\d)"), ""),  # dateutil would read "GMT+2" as two hours behind.
    (re.compile(r"\(.*\)$|\b(?:del?|a las?)\b"), " "),
)


_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split()
_WEEKDAYS = "lunes martes miercoles jueves viernes sabado domingo".split()


class _EnglishAndSpanish(parser.parserinfo):
    def __init__(self) -> None:
        months: list[Any] = [(*names, own, own[:3]) for names, own in zip(self.MONTHS, _MONTHS, strict=True)]
        self.MONTHS, self.JUMP = months, [*self.JUMP, *_WEEKDAYS]
        super().__init__()


_NAMES = _EnglishAndSpanish()


class Times:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._telling: dict[DateOrder, tuple[int, str]] = {}
        self._ambiguous: tuple[int, str] | None = None

    def read(self, value: object, line: int) -> When | None:
        if not (text := "" if value is None else " ".join(str(value).split())):
            return None
        try:
            readings = self._readings(text, line)
        except (ValueError, OverflowError):
            readings = []
        if not readings or readings[0].year not in YEARS:
            raise Fault(
                line,
                f"{shown(value)} is not a whole date. Write it like 2026-03-04 15:30, or name another column "
                "with --column time=HEADER.",
            )
        zoned = [each.replace(tzinfo=each.tzinfo or self._choices.time_zone) for each in readings]
        return When(zoned[0], zoned[-1])

    def order(self) -> DateOrder:
        """Once every time has been read: that of the flag, or else the only one that fits them all."""
        if given := self._choices.date_order:
            for order, (line, text) in self._telling.items():
                if order != given:
                    raise Fault(
                        line, f"{shown(text)} is no date under --date-order {given}. Correct one of them."
                    )
            return given
        if len(self._telling) > 1:
            (first_line, first), (line, text) = self._telling.values()
            raise Fault(
                line,
                f"{shown(text)} has its day and month the other way round from {shown(first)} in line "
                f"{first_line:,}. Write every date the same way.",
            )
        if not self._telling and self._ambiguous:
            line, text = self._ambiguous
            raise Fault(
                line,
                f"{shown(text)} may have the day first or the month first. Give --date-order dmy or --date-order mdy.",
            )
        return next(iter(self._telling), DateOrder.DMY)

    def _readings(self, text: str, line: int) -> list[datetime]:
        """One, or two if it may have the day first or the month first."""
        plain = fold(text[:_LONGEST])
        if _NUMBER.fullmatch(plain) and not _COMPACT.fullmatch(plain):
            return [_of_a_number(float(plain.replace(",", ".")))] if "e" not in plain else []
        if not plain.isdigit():
            with suppress(ValueError):
                return [datetime.fromisoformat(text)]
        for pattern, tidy in _TIDYING:
            plain = pattern.sub(tidy, plain)
        if not (date := _NUMERIC_DATE.search(plain)):
            return [self._parse(plain, line)]
        one, other, year = int(date[1]), int(date[3]), _NAMES.convertyear(int(date[4]))
        orders = {DateOrder.DMY: (other, one), DateOrder.MDY: (one, other)}
        rest = plain[: date.start()] + " " + plain[date.end() :]
        readings = {
            order: self._parse(f"{year}-{month:02}-{day:02} {rest}", line)
            for order, (month, day) in orders.items()
            if month <= 12
        }
        if len(readings) == 1:
            self._telling.setdefault(next(iter(readings)), (line, text))
        elif one != other:
            self._ambiguous = self._ambiguous or (line, text)
        return list(readings.values())

    def _parse(self, text: str, line: int) -> datetime:
        def zone(name: str | None, offset: int | None) -> tzinfo | int | None:
            if offset is not None or not name:
                return offset
            if name not in _OFFSETS and not self._choices.time_zone:
                raise Fault(
                    line,
                    f"{shown(name)} may be one of several zones. Give --time-zone, such as America/Chicago.",
                )
            return _OFFSETS[name] * 3600 if name in _OFFSETS else None

        one, other = (
            parser.parse(text.upper(), _NAMES, default=default, tzinfos=zone) for default in _TWO_DEFAULTS
        )
        if one.isoformat() != other.isoformat():  # This also raises for an offset of a day or more.
            raise ValueError("Part of the date is missing.")
        return one


def _of_a_number(number: float) -> datetime:
    """A spreadsheet's days, or Unix time in seconds or any thousandth of them."""
    if int(number) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    while number >= _LATEST_SECONDS:
        number /= 1000
    if number < _EARLIEST_SECONDS:
        raise ValueError("Too small to be a time.")
    return datetime.fromtimestamp(number, UTC)
