"""What else a text's numerals may mean, given the words beside them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from babel.numbers import get_decimal_symbol

from memory_graph.text.digits import Numeral, in_digits
from memory_graph.text.numerals import SPELLED_IN, outside
from memory_graph.text.quantities import CURRENCIES, TIME_SCALES, quantities
from memory_graph.text.wording import commonness

# The languages are those in which `numerals` reads words.
_TO = r" ?[-–—~] ?| (?:to|or|and|a|à|o|ou|y|e|et|bis|und|oder|tot|of|en) "
_RANGE = re.compile(rf"(?:{_TO})[$€£]?", re.IGNORECASE)
_LINK = re.compile(rf"{_TO}| (?:out of|in|de cada|de|sobre|sur|su|von|van) | ", re.IGNORECASE)
_PAIR = re.compile(r"(\d{1,2})[ /]([1-9]\d{0,2})")
_MINUS = re.compile(r"(?:\b(?:minus|negative|menos|moins|meno|min) |(?<!\w)[-–])[$€£]?\Z", re.IGNORECASE)
_BELOW_ZERO = re.compile(
    r"\S{0,2}(?: \w+)? (?:below|bajo cero|sous zéro|sotto zero|unter null)\b", re.IGNORECASE
)
_REACH = len("negative $")
_ONE_SEPARATOR = re.compile(r"[-−]?[1-9]\d{0,2}[.,]\d{3}")
_WORD_BUT_NO_UNIT = re.compile(r"(?<!\d )\b[^\W\d_]+")
_SAMPLE = 2000


def with_thousandths(text: str, numerals: Sequence[Numeral]) -> list[Numeral]:
    """Returns the numerals, with the "3.250" of "3.250 kg" as 3.25 if the text's language has a decimal point.

    Three digits after a separator are otherwise thousands, since only weights, lengths and volumes are given so finely.
    """
    fine = [each for each in numerals if _ONE_SEPARATOR.fullmatch(text, each.start, each.end)]
    if not fine or not (measured := measures(text, numerals).intersection(fine)):
        return list(numerals)
    mark = _decimal_mark(text)
    decimals = [
        each._replace(value=each.value / 1000) for each in measured if mark in text[each.start : each.end]
    ]
    return sorted([*decimals, *outside(decimals, numerals)])


def measures(text: str, numerals: Sequence[Numeral]) -> set[Numeral]:
    """Returns the numerals that give a weight, a length or a volume."""
    return {
        each.number for each in quantities(text, numerals) if not each.scales & {*CURRENCIES, *TIME_SCALES}
    }


def other_readings(text: str, numerals: Sequence[Numeral]) -> list[Numeral]:
    """Returns 2,000 for the 2 of "2-3k", and -5 for "minus 5"."""
    return [*_lower_ends(text, numerals), *_negatives(text, numerals)]


def counts_and_sizes(text: str, numerals: Sequence[Numeral]) -> dict[Numeral, list[Numeral]]:
    """Returns the numerals that may be a count and then a size, with those two: "2 500mg tablets"."""
    sizes = (each.number for each in quantities(text, numerals) if not each.scales & CURRENCIES.keys())
    return {each: pair for each in sizes if each.value > 1000 and (pair := _pair(text, each))}


def pairs_given_apart(
    text: str, numerals: Sequence[Numeral], other: str, others: Sequence[Numeral]
) -> Iterator[Numeral]:
    """Yields the 2 and the 3 of the text's "2/3", if the other text has "2 or 3" or "2 out of 3"."""
    starting = {each.start: each.value for each in others}
    apart = {
        (each.value, starting.get(link.end())) for each in others if (link := _LINK.match(other, each.end))
    }
    for pair in (_pair(text, each) for each in numerals):
        if tuple(each.value for each in pair) in apart:
            yield from pair


def _decimal_mark(text: str) -> str:
    """Returns that of the language in which the text's words are commonest."""
    words = _WORD_BUT_NO_UNIT.findall(text[:_SAMPLE])
    return get_decimal_symbol(
        max(SPELLED_IN, key=lambda language: sum(commonness(each, language) for each in words))
    )


def _pair(text: str, numeral: Numeral) -> list[Numeral]:
    found = _PAIR.fullmatch(text, numeral.start, numeral.end)
    return [Numeral(*found.span(part), Decimal(found[part])) for part in (1, 2)] if found else []


def _lower_ends(text: str, numerals: Sequence[Numeral]) -> Iterator[Numeral]:
    """Yields the start of each range, multiplied by the scale that only its end names."""
    longest = {each.start: each.value for each in sorted(numerals)}
    unscaled = {each.start: each.value for each in in_digits(text)}
    for start, end, low in numerals:
        if (link := _RANGE.match(text, end)) and 0 < low < (high := longest.get(link.end(), low)):
            digits = unscaled.get(link.end())
            scale = high / digits if digits else Decimal(10) ** (high / low).adjusted()
            if scale >= 100 and low * scale < high:
                yield Numeral(start, end, low * scale)


def _negatives(text: str, numerals: Sequence[Numeral]) -> Iterator[Numeral]:
    for start, end, value in numerals:
        if minus := _MINUS.search(text, max(start - _REACH, 0), start):
            yield Numeral(minus.start(), end, -value)
        elif below := _BELOW_ZERO.match(text, end):
            yield Numeral(start, below.end(), -value)
