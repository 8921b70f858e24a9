"""The numbers in a text, by value, whether they are in digits, in words or in both."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from text_to_num import find_numbers

_SPELLED_IN = ("en", "es", "fr", "pt", "de", "it", "nl")
# Three digits after a separator are thousands, and any other number of them is a fraction.
_DIGITS = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[.,'\u00a0\u202f ]\d{3}(?!\d))+|\d+)(?:[.,](?P<fraction>\d+))?"
)
_SUFFIX = re.compile(r"(k|m|bn| grand| тыс| млн| миллион)[а-я]*(?![a-z])", re.IGNORECASE)
_SUFFIXES = {"k": 3, " grand": 3, " тыс": 3, "m": 6, " млн": 6, " миллион": 6, "bn": 9}  # Powers of ten.
_ALSO_UNITS = {"miles", "cent", "cents"}  # Spanish thousands, and French hundreds.
_ONE_HALF = Decimal("0.5")
HALF_ON_A_CLOCK = "half|halb|media|meia|mezz[oa]|demie?"
_HALF = f"{HALF_ON_A_CLOCK}|halbe?[ns]?|halve|medio|meio"  # "Dos y medio" is no time of day.
_HALF_OF = re.compile(rf"\b(?:{_HALF})(?: an?)?[ -]$|半$", re.IGNORECASE)
_AND_A_HALF = re.compile(rf" (?:and an?|y|e|et) (?:{_HALF})\b|半", re.IGNORECASE)
_DOZEN = re.compile(r"\b(?:dozen|docenas?|douzaines?|dutzend|dozzin[ae]|d[uú]zias?|dozijn)\b", re.IGNORECASE)
_HAN = re.compile(
    r"(?:(?<![\d.,])\d{1,4}(?=[千万萬亿億])|(?<=[万萬亿億])\d{1,4}|[〇零一二两兩三四五六七八九十百千万萬亿億])+"
)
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
    words = _longest([*_spelled(text), *_in_han(text)])
    digits = [each for each in in_digits(text) if not any(w.start <= each.start < w.end for w in words)]
    scales = {word.start: word for word in words if word.value >= 100}
    found, used = [], set()
    for start, end, value in digits:
        if scale := scales.get(end) or (text[end : end + 1] == " " and scales.get(end + 1)):
            found.append(Numeral(start, scale.end, value * scale.value))
            used.add(scale)
        if not scale or text[scale.start : scale.end].lower() in _ALSO_UNITS:
            found.append(Numeral(start, end, value))
    for start, end, value in [*found, *words]:
        if suffix := _SUFFIX.match(text, end):
            found.append(Numeral(start, suffix.end(), value * 10 ** _SUFFIXES[suffix[1].casefold()]))
        if half := _AND_A_HALF.match(text, end):
            found.append(Numeral(start, half.end(), value + _ONE_HALF))
    found += (word for word in words if word not in used)
    return sorted([*found, *_in_dozens(text, {each.end: each for each in found})])


def counted(text: str, start: int, end: int, ending: Mapping[int, Numeral]) -> Numeral | None:
    """Returns how many the text gives of the noun at these offsets. `ending` has its numerals, by where they end."""
    before = ending.get(start) or (ending.get(start - 1) if text[start - 1 : start] in " \u00a0-" else None)
    if half := _AND_A_HALF.match(text, end):
        first, _, whole = before or (start, start, Decimal(1))
        return Numeral(first, half.end(), whole + _ONE_HALF)
    half = _HALF_OF.search(text, max(start - len("halbes a "), 0), start)
    if half and not (before and before.start < half.start()):
        return Numeral(half.start(), end, _ONE_HALF)
    return before


def _in_dozens(text: str, ending: Mapping[int, Numeral]) -> Iterator[Numeral]:
    for found in _DOZEN.finditer(text):
        start, end, dozens = counted(text, *found.span(), ending) or (*found.span(), Decimal(1))
        yield Numeral(start, max(end, found.end()), dozens * 12)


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
        yield Numeral(
            *found.span(), Decimal(total + group + digit * (max(unit // 10, 1) if digit < 10 else 1))
        )


def _longest(found: list[Numeral]) -> list[Numeral]:
    """Drops what one language reads in a part of the words that another reads whole."""
    return [
        one
        for one in set(found)
        if not any(each.start <= one.start and one.end <= each.end and each[:2] != one[:2] for each in found)
    ]
