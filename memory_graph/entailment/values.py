"""Compares a claim's numbers, times and dates with those that were said, by value.

The model cannot be trusted with arithmetic. So each value that agrees is put in the speaker's own spelling, which
leaves the model only to judge what it is the value of.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from memory_graph.text.calendar import MONTHS, Period
from memory_graph.text.date_names import name_of, names_a_month
from memory_graph.text.numerals import Numeral, numerals

_DATE = re.compile(r"(?<![\d-])(?P<year>[12]\d{3})-(?P<month>\d\d)(?:-(?P<day>\d\d))?(?![\d-])")
# As `resolve_dates` writes a month.
_MONTH = re.compile(rf"\b(?P<month>{'|'.join(MONTHS)})(?: de)? (?P<year>[12]\d{{3}})\b", re.I)
_TIME = re.compile(
    r"(?<![\d:])(?P<hour>[012]?\d):(?P<minute>[0-5]\d)(?![\d:])(?: ?(?P<half>[ap])\.?m\b)?", re.I
)
_AFTER_AN_HOUR = re.compile(r"(?:[:h.](?P<minute>[0-5]\d))?(?: ?(?P<half>[ap])\.?m\b)?", re.I)


class Value(NamedTuple):
    start: int
    end: int
    as_said: str | None
    """None if it was not said."""


class Comparison(NamedTuple):
    claim: str
    """With its values as the speaker put them."""
    unsaid: list[str]


def compare_values(claim: str, said: str, today: date) -> Comparison:
    numbers = numerals(said)
    values: list[Value] = []
    for value in (
        *_dates(claim, said, today),
        *_times(claim, said, numbers),
        *_numbers(claim, said, numbers, today),
    ):
        if not any(each.start < value.end and value.start < each.end for each in values):
            values.append(value)
    unsaid = [claim[start:end] for start, end, as_said in values if as_said is None]
    for start, end, as_said in sorted(values, reverse=True):
        claim = claim if as_said is None else claim[:start] + as_said + claim[end:]
    return Comparison(claim, unsaid)


def _dates(claim: str, said: str, today: date) -> Iterator[Value]:
    for found in (*_DATE.finditer(claim), *_MONTH.finditer(claim)):
        month, day = MONTHS.get(found["month"].lower()) or int(found["month"]), found.groupdict().get("day")
        if found[0] in said:
            yield Value(*found.span(), found[0])
        with suppress(ValueError):
            period = Period("day" if day else "month", date(int(found["year"]), month, int(day or 1)))
            span = name_of(period, today, said)
            yield Value(*found.span(), span and said[slice(*span)] + _direction(period, today))


def _direction(period: Period, today: date) -> str:
    """Says which Friday or October is meant, so that the model can hold it against the tense."""
    first, last = period.days
    return " (past)" if last < today else " (coming)" if today < first else ""


def _times(claim: str, said: str, numbers: list[Numeral]) -> Iterator[Value]:
    for found in _TIME.finditer(claim):
        hour, minute = _on_the_clock(int(found["hour"]), found["half"]), int(found["minute"])
        spellings = (_as_a_time(number, said, hour, minute) for number in numbers)
        yield Value(*found.span(), next(filter(None, spellings), None))


def _as_a_time(number: Numeral, said: str, hour: int, minute: int) -> str | None:
    """Returns the number with its minutes and half of the day, if it can be that time."""
    whole = re.compile(r"\d+").match(said, number.start)
    rest = _AFTER_AN_HOUR.match(said, whole.end() if whole else number.end)
    assert rest
    named = int(number.value)
    if rest["half"]:
        fits = (_on_the_clock(named, rest["half"]), int(rest["minute"] or 0)) == (hour, minute)
    elif rest["minute"]:
        fits = named in (hour, hour % 12) and int(rest["minute"]) == minute
    else:  # Minutes in words are the model's to judge. "Halb sechs" and "a quarter to six" name the coming hour.
        fits = named in (hour, hour % 12 or 12) or (minute >= 30 and named == hour % 12 + 1)
    return said[number.start : rest.end()] if fits else None


def _on_the_clock(hour: int, half: str | None) -> int:
    return hour % 12 + 12 * (half.lower() == "p") if half else hour


def _numbers(claim: str, said: str, numbers: list[Numeral], today: date) -> Iterator[Value]:
    """Yields the numbers that agree, and then those that do not."""
    claimed = sorted(numerals(claim), key=lambda number: number.start - number.end)
    for start, end, value in claimed:
        if same := next((each for each in numbers if each.value == value), None):
            yield Value(start, end, said[same.start : same.end])
    for start, end, value in claimed:
        # A word may be no number at all, as "once" and "una" show, so those are the model's to judge.
        if not claim[start].isdigit():
            continue
        if re.fullmatch(r"[12]\d{3}", claim[start:end]):
            if span := name_of(Period("year", date(int(value), 1, 1)), today, said):
                yield Value(start, end, said[slice(*span)])
            elif abs(value - today.year) <= 1 and names_a_month(said):
                yield Value(start, end, "")
        # So is a claim about words in which none can be read: "a dozen", or a language that is not parsed.
        if numbers:
            yield Value(start, end, None)
