"""Compares a claim's numbers, amounts, times and dates with those that were said, by value.

The model cannot be trusted with arithmetic. So each value that agrees is put in the speaker's own spelling, which
leaves the model only to judge what it is the value of.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from memory_graph.text.calendar import MONTHS, Period
from memory_graph.text.clock_times import clock_times, since_midnight
from memory_graph.text.date_names import months_named, name_of, names_a_year
from memory_graph.text.numerals import Numeral, numerals
from memory_graph.text.quantities import TIME_SCALES, heights, quantities

_DATE = re.compile(r"(?<![\d-])(?P<year>[12]\d{3})-(?P<month>\d\d)(?:-(?P<day>\d\d))?(?![\d-])")
# As `resolve_dates` writes a month.
_MONTH = re.compile(rf"\b(?P<month>{'|'.join(MONTHS)})(?: de)? (?P<year>[12]\d{{3}})\b", re.I)
_TIME = re.compile(
    r"(?<![\d:.,])(?=[012]?\d:[0-5]\d(?![\d:])|(?:1[012]|\d) ?[ap]\.?m\b)"
    r"(?P<hour>\d+)(?::(?P<minute>\d\d))?(?: ?(?P<half>[ap])\.?m\b)?",
    re.I,
)


class ValueMention(NamedTuple):
    start: int
    end: int
    as_said: str | None
    """None if it was not said."""


class ValueComparison(NamedTuple):
    claim: str
    """With its values as the speaker put them."""
    unsaid: list[str]


def compare_values(claim: str, said: str, today: date) -> ValueComparison:
    claimed, numbers = numerals(claim), numerals(said)
    values: list[ValueMention] = []
    for value in (
        *_dates(claim, said, today),
        *_times(claim, said, numbers),
        *_amounts(claim, said, claimed, numbers),
        *_numbers(claim, said, claimed, numbers, today),
    ):
        if not any(each.start < value.end and value.start < each.end for each in values):
            values.append(value)
    unsaid = [claim[start:end] for start, end, as_said in values if as_said is None]
    for start, end, as_said in sorted(values, reverse=True):
        claim = claim if as_said is None else claim[:start] + as_said + claim[end:]
    return ValueComparison(claim, unsaid)


def give_other_amounts(one: str, other: str) -> bool:
    """Whether both texts give amounts of one kind, such as euros, and agree on none.

    Times are left aside: what was promised within 24 hours may have been done 10 minutes ago.
    """
    first, second = (list(quantities(text, numerals(text))) for text in (one, other))
    pairs = [(each, rival) for each in first for rival in second if each.scales & rival.scales - TIME_SCALES]
    return bool(pairs) and not any(each.equals(rival) for each, rival in pairs)


def _dates(claim: str, said: str, today: date) -> Iterator[ValueMention]:
    for found in (*_DATE.finditer(claim), *_MONTH.finditer(claim)):
        month, day = MONTHS.get(found["month"].lower()) or int(found["month"]), found.groupdict().get("day")
        if found[0] in said:
            yield ValueMention(*found.span(), found[0])
        with suppress(ValueError):
            period = Period("day" if day else "month", date(int(found["year"]), month, int(day or 1)))
            span = name_of(period, today, said)
            yield ValueMention(*found.span(), span and said[slice(*span)] + _direction(period, today))


def _direction(period: Period, today: date) -> str:
    """Says which Friday or October is meant, so that the model can hold it against the tense."""
    first, last = period.days
    return " (past)" if last < today else " (coming)" if today < first else ""


def _times(claim: str, said: str, numbers: list[Numeral]) -> Iterator[ValueMention]:
    for found in _TIME.finditer(claim):
        claimed = since_midnight(int(found["hour"]), int(found["minute"] or 0), found["half"])
        same = (said[start:end] for start, end, minutes in clock_times(said, numbers) if claimed in minutes)
        yield ValueMention(*found.span(), next(same, None))


def _amounts(claim: str, said: str, claimed: list[Numeral], numbers: list[Numeral]) -> Iterator[ValueMention]:
    """Yields the amounts that were said in another unit, and those whose number was said only of other units."""
    given = list(quantities(said, numbers))
    with_a_unit, readings = {each.number for each in given}, [*given, *heights(said)]
    for amount in quantities(claim, claimed):
        same_number = {each for each in numbers if each.value == amount.number.value}
        if equal := next(filter(amount.equals, readings), None):
            if equal.number not in same_number:
                yield ValueMention(amount.start, amount.end, said[equal.start : equal.end])
        elif same_number and same_number <= with_a_unit:
            yield ValueMention(amount.start, amount.end, None)


def _numbers(
    claim: str, said: str, claimed: list[Numeral], numbers: list[Numeral], today: date
) -> Iterator[ValueMention]:
    """Yields the numbers that agree, and then those that do not."""
    claimed = sorted(claimed, key=lambda number: number.start - number.end)
    for start, end, value in claimed:
        if same := next((each for each in numbers if each.value == value), None):
            yield ValueMention(start, end, said[same.start : same.end])
    for start, end, value in claimed:
        # A word may be no number at all, as "once" and "una" show, so those are the model's to judge.
        if not claim[start].isdigit():
            continue
        if re.fullmatch(r"[12]\d{3}", claim[start:end]):
            if span := name_of(Period("year", date(int(value), 1, 1)), today, said):
                yield ValueMention(start, end, said[slice(*span)])
            elif abs(value - today.year) <= 1 and months_named(said) and not names_a_year(said):
                yield ValueMention(start, end, "")
        # So is a claim about words in which none can be read: "a couple", or a language that is not parsed.
        if numbers:
            yield ValueMention(start, end, None)
