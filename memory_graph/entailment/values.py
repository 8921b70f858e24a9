"""Compares a claim's numbers, amounts, times and dates with those that were said, by value.

The model cannot be trusted with arithmetic. So each value that agrees is put in the speaker's own spelling, which
leaves the model only to judge what it is the value of.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import NamedTuple

from memory_graph.text.calendar import MONTHS, Period
from memory_graph.text.clock_times import clock_times, since_midnight
from memory_graph.text.date_names import months_named, name_of, names_a_year, years_named
from memory_graph.text.dates import periods_named
from memory_graph.text.digits import IN_DIGITS, Numeral, long_numbers
from memory_graph.text.numerals import numerals
from memory_graph.text.quantities import TIME_SCALES, heights, quantities
from memory_graph.text.readings import (
    counts_and_sizes,
    measures,
    other_readings,
    pairs_given_apart,
    with_thousandths,
)
from memory_graph.text.written_dates import written_dates

_DATE = re.compile(r"(?<![\d-])(?P<year>[12]\d{3})-(?P<month>\d\d)(?:-(?P<day>\d\d))?(?![\d-])")
# As `resolve_dates` writes a month.
_MONTH = re.compile(rf"\b(?P<month>{'|'.join(MONTHS)})(?: de)? (?P<year>[12]\d{{3}})\b", re.I)
_DAY_IN_DIGITS = re.compile(r"\d+(?:[/.-]\d+)+")
_FULL_DATE = re.compile(r"\d[/.-]\d\d?[/.-]\d")
_CODE = re.compile(r"0\d{2,}")  # Two digits are a padded day or hour.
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
    claimed, numbers = _numbers(claim), _numbers(said)
    ambiguous = counts_and_sizes(said, numbers)
    readings = [*_readings(said, numbers, claim, claimed), *chain(*ambiguous.values())]
    values: list[ValueMention] = []
    for value in (
        *_written_dates(claim, said, today),
        *_dates(claim, said, today),
        *_times(claim, said, numbers),
        *_long_numbers(claim, said),
        *_amounts(claim, said, claimed, readings),
        *_agreeing(claim, said, _readings(claim, claimed, said, numbers), readings),
        *_other_numbers(claim, said, claimed, numbers, today),
    ):
        # In the speaker's spelling, a claim that misread "2 500mg" would look right.
        if value.as_said and any(said[start:end] in value.as_said for start, end, _ in ambiguous):
            value = value._replace(as_said=claim[value.start : value.end])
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
    first, second = (list(quantities(text, _numbers(text))) for text in (one, other))
    pairs = [(each, rival) for each in first for rival in second if each.scales & rival.scales - TIME_SCALES]
    return bool(pairs) and not any(each.equals(rival) for each, rival in pairs)


def _numbers(text: str) -> list[Numeral]:
    return with_thousandths(text, numerals(text))


def _readings(text: str, own: list[Numeral], other: str, others: list[Numeral]) -> list[Numeral]:
    return [*own, *other_readings(text, own), *pairs_given_apart(text, own, other, others)]


def _written_dates(claim: str, said: str, today: date) -> Iterator[ValueMention]:
    """Yields the dates such as "5 April". Those said with the month's name are left to agree part by part."""
    years = [today.year, today.year + 1, today.year - 1, *years_named(said)[:1]]
    for written in written_dates(claim):
        start, end = written.start, written.end
        days = [Period("day", day) for day in written.in_years(years)]
        if named := next(((day, span) for day in days if (span := name_of(day, today, said))), None):
            name = said[slice(*named[1])]
            if _DAY_IN_DIGITS.fullmatch(name):
                yield ValueMention(start, end, name)
            elif all(each.value != written.day for each in numerals(name)):
                yield ValueMention(start, end, name + _direction(named[0], today))
            elif not months_named(said):
                # A bare number may be no day at all, so the model must see what the claim made of it.
                yield ValueMention(start, end, claim[start:end])
        # Words that name no date may still mean one, as "Christmas" does.
        elif days and claim[start:end] not in said and _names_a_date(said, today):
            yield ValueMention(start, end, None)


def _names_a_date(text: str, today: date) -> bool:
    return bool(months_named(text) or periods_named(text, today) or _FULL_DATE.search(text))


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


def _long_numbers(claim: str, said: str) -> Iterator[ValueMention]:
    """Yields the phone numbers and the like that were said with the same digits, in whatever groups."""
    spellings = {digits: said[start:end] for start, end, digits in long_numbers(said)}
    for start, end, digits in long_numbers(claim):
        # Dots are part of an IP address or a version.
        if digits in spellings and not ("." in spellings[digits] and "." in claim[start:end]):
            yield ValueMention(start, end, spellings[digits])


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


def _agreeing(
    claim: str, said: str, claimed: list[Numeral], numbers: list[Numeral]
) -> Iterator[ValueMention]:
    for start, end, value in _longest_first(claimed):
        spellings = (said[each.start : each.end] for each in numbers if each.value == value)
        if same := next((each for each in spellings if not _differ_as_codes(claim[start:end], each)), None):
            yield ValueMention(start, end, same)


def _differ_as_codes(one: str, other: str) -> bool:
    """Whether two spellings of a value differ in leading zeros that count: 02134 is not 2134."""
    return one != other and (one + other).isdigit() and any(map(_CODE.fullmatch, (one, other)))


def _longest_first(numbers: list[Numeral]) -> list[Numeral]:
    return sorted(numbers, key=lambda number: number.start - number.end)


def _other_numbers(
    claim: str, said: str, claimed: list[Numeral], numbers: list[Numeral], today: date
) -> Iterator[ValueMention]:
    """Yields the years that were named in another way, and every other number as unsaid."""
    no_years = {each.start for each in measures(claim, claimed)}
    for start, end, value in _longest_first(claimed):
        # A word may be no number at all, as "once" and "una" show, so those are the model's to judge.
        if not IN_DIGITS.match(claim, start):
            continue
        if start not in no_years and re.fullmatch(r"[12]\d{3}", claim[start:end]):
            if span := name_of(Period("year", date(int(value), 1, 1)), today, said):
                yield ValueMention(start, end, said[slice(*span)])
            elif abs(value - today.year) <= 1 and months_named(said) and not names_a_year(said):
                yield ValueMention(start, end, "")
        # So is a claim about words in which none can be read: "a couple", or a language that is not parsed.
        if numbers:
            yield ValueMention(start, end, None)
