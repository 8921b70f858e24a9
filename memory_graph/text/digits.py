"""The numbers that a text writes in digits, with their signs and fractions."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

_FRACTION_SIGN = "[¼-¾⅐-⅞]"
# Only the fractions that people measure in: "4/5" and "7/10" are mostly marks or dates, and "24/7" is neither.
_FRACTION = rf"(?<![\d/])(?:1[/⁄](?:[2-9]|1\d)|2[/⁄]3|3[/⁄]4|[357][/⁄]8)(?![/.,]?\d)|{_FRACTION_SIGN}"
# Three digits after a separator are thousands, and any other number of them is a fraction.
_WHOLE = r"[1-9]\d{0,2}(?:[.,'\u00a0\u202f ]\d{3}(?!\d))+|\d+"
_NO_WHOLE = r"(?<![^\s(\[~<>=$€£−-])(?=\.\d)"  # As in ".5 mg", and not in "No.5" or "well...5".
_NUMBER = re.compile(
    rf"(?:(?P<units>\d{{1,3}})[ -]?)??(?P<fraction>{_FRACTION})"
    rf"|(?P<whole>{_WHOLE}|{_NO_WHOLE})(?:[.,](?P<decimals>\d+))?"
)
# A hyphen joins what it touches, as in "AB-12", and after another number it makes a range: "9am -5pm".
_MINUS = re.compile(r'(?:(?P<range>\d\S{0,4} -)|(?:(?<![^\s(\[=~$€£])|(?<=":))[-−])[$€£]?\Z')
_BULLET = re.compile(r"^ *-", re.MULTILINE)
_REACH = 8
IN_DIGITS = re.compile(rf"[-−.$€£]*(?:\d|{_FRACTION_SIGN})")
"""Matches at the start of a number that is not spelled out."""

_GROUPS = re.compile(
    r"(?P<country>\+\d{1,3}[ -])?(?P<rest>(?:\(\d{2,5}\) ?)?\d+(?:[ .\u00a0\u2011-]\d{2,})*)"
)
_DECIMAL = re.compile(r"\d+\.\d+(?![.\d])|[\d. ]+,\d")
_SHORTEST_PHONE_NUMBER = 7


class Numeral(NamedTuple):
    start: int
    end: int
    value: Decimal


def in_digits(text: str) -> list[Numeral]:
    bullets = {found.end() - 1 for found in _BULLET.finditer(text)}
    numbers = []
    for found in _NUMBER.finditer(text):
        (start, end), value = found.span(), _value(found)
        minus = _MINUS.search(text, max(start - _REACH, 0), start)
        if minus and not minus["range"] and not (minus.start() in bullets and len(bullets) > 1):
            start, value = minus.start(), value.copy_negate()
        numbers.append(Numeral(start, end, value))
    return numbers


def long_numbers(text: str) -> Iterator[tuple[int, int, str]]:
    """Yields where a phone number or the like is, and its digits however they are grouped.

    One that has a country's code comes with it and then without it.
    """
    for found in _GROUPS.finditer(text):
        for start, end in found.span(), found.span("rest"):
            digits = re.sub(r"\D", "", text[start:end])
            is_signed = text[start - 1 : start] in ("-", "−")
            if (
                len(digits) >= _SHORTEST_PHONE_NUMBER
                and not is_signed
                and not _DECIMAL.match(text, start, end + 2)
            ):
                yield start, end, digits


def _value(found: re.Match[str]) -> Decimal:
    if found["fraction"]:
        above, below = re.split("[/⁄]", unicodedata.normalize("NFKD", found["fraction"]))
        return int(found["units"] or 0) + Decimal(above) / Decimal(below)
    return Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["decimals"] or "0"))
