"""The numbers in a text that have a unit or a currency. Most units' names are the Unicode CLDR's, from Babel."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.units import format_unit

from memory_graph.text.digits import Numeral
from memory_graph.text.numerals import counted
from memory_graph.text.plain import plain
from memory_graph.text.terms import UNSPACED

_LANGUAGES = "de en es fr it ja nl pt ru zh".split()
# The units of one scale convert exactly. Any other conversion is rounded, and so is not what was said.
_SCALES = {
    "metres": {"millimeter": 1, "centimeter": 10, "meter": 1000, "kilometer": 10**6},
    "feet": {"inch": 1, "foot": 12, "mile": 63_360},
    "grams": {"microgram": 1, "milligram": 1000, "gram": 10**6, "kilogram": 10**9},
    "ounces": {"ounce": 1, "pound": 16},
    "litres": {"milliliter": 1, "liter": 1000},
    "minutes": {"minute": 1, "hour": 60, "day": 1440, "week": 10_080},
    "months": {"month": 1, "year": 12},
}
TIME_SCALES = {"minutes", "months"}
_COLLOQUIAL = {
    "microgram": "mcg µg ug",
    "kilogram": "kilo kilos",
    "pound": "lbs",
    "hour": "h hrs",
    "minute": "mins",
}
CURRENCIES = {
    "€": "eur euro euros",
    "£": "gbp pound pounds libra libras livre livres pfund",
    "$": "usd dollar dollars dolar dolares",
}
# "20 an hour" is not twenty French years, nor "2 in Rome" two inches.
_ALSO_WORDS = {"an", "in", "once"}
_HEIGHT = re.compile(r"(?<![\d.,€£$])([12])[.,m米](\d\d)(?!\d)")


class Unit(NamedTuple):
    scale: str
    size: int


class Quantity(NamedTuple):
    start: int
    end: int
    number: Numeral
    units: frozenset[Unit]
    """Every unit that its name may be. "Pounds" are a weight or money."""

    @property
    def scales(self) -> set[str]:
        return {unit.scale for unit in self.units}

    def equals(self, other: "Quantity") -> bool:
        return any(
            one.scale == two.scale and one.size * self.number.value == two.size * other.number.value
            for one in self.units
            for two in other.units
        )


def quantities(text: str, numerals: Sequence[Numeral]) -> Iterator[Quantity]:
    """Yields "12 lbs", "£45", "half an hour" and "año y medio", given the text's numerals."""
    starting = {each.start: each for each in sorted(numerals)}
    ending = defaultdict(list)
    for each in numerals:
        ending[each.end].append(each)
    for name in _every_name().finditer(plain(text).lower()):
        (start, end), units = name.span(), frozenset(_units()[name[0]])
        # The sign of "-$200" stands before the symbol.
        priced = [starting[at] for at in (start - 1, end) if at in starting and starting[at].end > end]
        readings = [{each.end: each} for each in (*ending[start - 1], *ending[start])] or [{}]
        counts = (counted(text, start, end, reading) for reading in readings)
        for number in priced if priced and name[0] in CURRENCIES else filter(None, counts):
            yield Quantity(min(start, number.start), max(end, number.end), number, units)


def heights(text: str) -> Iterator[Quantity]:
    """Yields what may be a person's height in metres, which people give with no unit: "1,82" or "1m82"."""
    for found in _HEIGHT.finditer(text):
        centimetres = Numeral(*found.span(), Decimal(found[1] + found[2]))
        yield Quantity(*found.span(), centimetres, frozenset(_units()["cm"]))


@cache
def _units() -> dict[str, set[Unit]]:
    """Returns the units that go by each name."""
    units: dict[str, set[Unit]] = defaultdict(set)
    for scale, sizes in _SCALES.items():
        for unit, size in sizes.items():
            for name in _names_of(unit):
                units[name].add(Unit(scale, size))
    for symbol, names in CURRENCIES.items():
        for name in symbol, *names.split():
            units[name].add(Unit(symbol, 1))
    return units


def _names_of(unit: str) -> set[str]:
    """Abbreviations are other languages' words, so only English keeps them."""
    written = [format_unit(count, unit, "long", locale=each) for each in _LANGUAGES for count in (1, 2, 5)]
    written += (format_unit(count, unit, "short", locale="en") for count in (1, 2))
    # The German dative, as in "seit 2 Jahren".
    written.append(format_unit(2, unit, "long", locale="de").removesuffix("n") + "n")
    names = {plain(each[1:]).lower().strip() for each in written}
    return (names - _ALSO_WORDS) | set(_COLLOQUIAL.get(unit, "").split())


@cache
def _every_name() -> re.Pattern[str]:
    letter, longest_first = rf"[^\W\d{UNSPACED}]", sorted(_units(), key=len, reverse=True)
    return re.compile(rf"(?<!{letter})(?:{'|'.join(map(re.escape, longest_first))})(?!{letter})")
