"""The numbers in a text, by value, whether they are in digits, in words or in both."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from text_to_num import find_numbers

_SPELLED_IN = ("en", "es", "fr", "pt", "de", "it", "nl")
# Three digits after a separator are thousands, and any other number of them is a fraction.
_DIGITS = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[.,'\u00a0\u202f ]\d{3}(?!\d))+|\d+)(?:[.,](?P<fraction>\d+))?"
)
_SUFFIX = re.compile(r"(k|m|bn| grand)(?![a-z])", re.IGNORECASE)
_SUFFIXES = {"k": 10**3, " grand": 10**3, "m": 10**6, "bn": 10**9}
_HAN = re.compile("[〇零一二两兩三四五六七八九十百千万萬亿億]+")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|[^\s\ud800-\udfff]")  # text2num panics at half a character.


class Numeral(NamedTuple):
    start: int
    end: int
    value: Decimal


@dataclass
class _Word:
    """A token, as text2num wants it."""

    found: re.Match[str]

    def text(self) -> str:
        return self.found[0]

    def nt_separated(self, previous: "_Word") -> bool:
        return "\n" in self.found.string[previous.found.end() : self.found.start()]

    def not_a_number_part(self) -> bool:
        return False


def in_digits(text: str) -> list[Numeral]:
    return [
        Numeral(*found.span(), Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "0")))
        for found in _DIGITS.finditer(text)
    ]


def numerals(text: str) -> list[Numeral]:
    """Returns every reading of every number. "5k" has two, as it may be 5,000 euros or 5 kilometres."""
    digits, words = in_digits(text), _longest([*_spelled(text), *_in_han(text)])
    scales = {word.start: word for word in words if word.value >= 100}
    found, used = [], set()
    for start, end, value in digits:
        if scale := scales.get(end) or (text[end : end + 1] == " " and scales.get(end + 1)):
            found.append(Numeral(start, scale.end, value * scale.value))
            used.add(scale)
        else:
            found.append(Numeral(start, end, value))
    for start, end, value in [*found, *words]:
        if suffix := _SUFFIX.match(text, end):
            found.append(Numeral(start, suffix.end(), value * _SUFFIXES[suffix[0].lower()]))
    return sorted([*found, *(word for word in words if word not in used)])


def _spelled(text: str) -> Iterator[Numeral]:
    words = [_Word(found) for found in _WORD.finditer(text)]
    for language in _SPELLED_IN:
        for each in find_numbers(words, language, 0):
            yield Numeral(
                words[each.start].found.start(), words[each.end - 1].found.end(), Decimal(str(each.value))
            )


def _in_han(text: str) -> Iterator[Numeral]:
    for found in _HAN.finditer(text):
        total = group = digit = 0
        unit = 1
        for value in (2 if each == "两" else int(unicodedata.numeric(each)) for each in found[0]):
            if value >= 10_000:
                total, group, digit, unit = total + ((group + digit) or 1) * value, 0, 0, value
            elif value >= 10:
                group, digit, unit = group + (digit or 1) * value, 0, value
            else:
                digit, unit = digit * 10 + value, unit if value else 1
        # A last digit counts in the unit below the one before it: 六千五 is 6,500.
        yield Numeral(*found.span(), Decimal(total + group + digit * max(unit // 10, 1)))


def _longest(found: list[Numeral]) -> list[Numeral]:
    """Drops what one language reads in a part of the words that another reads whole."""
    return [
        one
        for one in set(found)
        if not any(each.start <= one.start and one.end <= each.end and each[:2] != one[:2] for each in found)
    ]
