"""Reads a timestamp as a spreadsheet, a helpdesk or a program writes it, in English or Spanish."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from dateutil import parser

from memory_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES
from memory_graph.text.terms import fold

_LONGEST = 100
_SPREADSHEET_DAYS = range(20_000, 80_000)  # From 1954 to 2119.
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 - a spreadsheet's times have no zone.
_EARLIEST_SECONDS, _LATEST_SECONDS = 1e8, 1e10
_TWO_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
_OFFSETS = {
    **{"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2},
    **{"EDT": -4, "EST": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8},
}

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:e\+?\d+)?")
_COMPACT = re.compile(r"(?:19|20)\d{6}(?:\d{4}|\d{6})?")
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_TIDYING = (
    (re.compile(r"\b([ap])\. ?m\b\.?"), r"\1m"),
    (re.compile(r"\b(?:gmt|utc) ?(?=[+-]\d)"), ""),  # dateutil would read "GMT+2" as two hours behind.
    (re.compile(r"\(.*\)$|\b(?:del?|a las?)\b"), " "),
)


class AmbiguousZone(Exception):
    """Its one argument is an abbreviation, such as CST, that several time zones share."""


class _EnglishAndSpanish(parser.parserinfo):
    def __init__(self) -> None:
        both = zip(self.MONTHS, MONTH_NAMES["es"], strict=True)
        months: list[Any] = [(*english, spanish, spanish[:3]) for english, spanish in both]
        self.MONTHS, self.JUMP = months, [*self.JUMP, *WEEKDAY_NAMES["es"]]
        super().__init__()


_NAMES = _EnglishAndSpanish()


def read_timestamp(text: str, *, zone_is_known: bool) -> tuple[datetime | None, datetime | None]:
    """The moment with the day first and with the month first, or None for an order that gives no month.

    The two differ only for a date such as 03/04/2026. Raises ValueError or OverflowError for less than a whole
    date, and AmbiguousZone unless the caller knows the zone anyway.
    """
    plain = fold(text[:_LONGEST])
    if _NUMBER.fullmatch(plain) and not _COMPACT.fullmatch(plain):
        return (moment := _of_a_number(plain)), moment
    if not plain.isdigit():
        with suppress(ValueError):
            return (moment := datetime.fromisoformat(text)), moment
    for pattern, tidy in _TIDYING:
        plain = pattern.sub(tidy, plain)
    if not (date := _NUMERIC_DATE.search(plain)):
        return (moment := _parse(plain, zone_is_known)), moment
    one, other, year = int(date[1]), int(date[3]), _NAMES.convertyear(int(date[4]))
    rest = plain[: date.start()] + " " + plain[date.end() :]
    day_first, month_first = (
        _parse(f"{year}-{month:02}-{day:02} {rest}", zone_is_known) if month <= 12 else None
        for month, day in ((other, one), (one, other))
    )
    return day_first, month_first


def _parse(text: str, zone_is_known: bool) -> datetime:
    def zone(name: str | None, offset: int | None) -> int | None:
        if offset is not None or not name:
            return offset
        if name not in _OFFSETS and not zone_is_known:
            raise AmbiguousZone(name)
        return _OFFSETS[name] * 3600 if name in _OFFSETS else None

    one, other = (
        parser.parse(text.upper(), _NAMES, default=default, tzinfos=zone) for default in _TWO_DEFAULTS
    )
    if one.isoformat() != other.isoformat():  # This also raises for an offset of a day or more.
        raise ValueError("Part of the date is missing.")
    return one


def _of_a_number(text: str) -> datetime:
    """A spreadsheet's days, or Unix time in seconds or any thousandth of them."""
    if "e" in text:
        raise ValueError("A spreadsheet has rounded it, as in 1.77E+09.")
    number = float(text.replace(",", "."))
    if int(number) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    while number >= _LATEST_SECONDS:
        number /= 1000
    if number < _EARLIEST_SECONDS:
        raise ValueError("Too small to be a time.")
    return datetime.fromtimestamp(number, UTC)
