"""The numbers in a text, by value, whether they are in digits, in words or in both."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from text_to_num import find_numbers

from memory_graph.text.digits import Numeral, in_digits

SPELLED_IN = ("en", "es", "fr", "pt", "de", "it", "nl")
_SUFFIX = re.compile(r"(k|m|bn| grand| тыс| млн| миллион)[а-я]*(?![a-z])", re.IGNORECASE)
_SUFFIXES = {"k": 3, " grand": 3, " тыс": 3, "m": 6, " млн": 6, " миллион": 6, "bn": 9}  # Powers of ten.
_ALSO_UNITS = {"miles", "cent", "cents"}  # Spanish thousands, and French hundreds.
_ONE_HALF = Decimal("0.5")
_MILLION = 10**6
HALF_ON_A_CLOCK = "half|halb|media|meia|mezz[oa]|demie?"
_HALF = f"{HALF_ON_A_CLOCK}|halbe?[ns]?|halve|medio|meio"  # "Dos y medio" is no time of day.
QUARTER = "quarter|viertel|kwart|cuarto|quarto|quart"
_PART_OF = re.compile(
    rf"\b(?:(?P<half>{_HALF})|(?:{QUARTER})s?(?: d[ei])?)(?:(?: of)?[ -]an?)?[ -]\Z", re.IGNORECASE
)
_HALF_OF = re.compile(rf"\b(?:{_HALF})(?: an?)?[ -]$|半$", re.IGNORECASE)
_AND_A_HALF = re.compile(rf" (?:and an?|y|e|et) (?:{_HALF})\b|半", re.IGNORECASE)
_DOZEN = re.compile(r"\b(?:dozen|docenas?|douzaines?|dutzend|dozzin[ae]|d[uú]zias?|dozijn)\b", re.IGNORECASE)
_HAN = re.compile(
    r"(?:(?<![\d.,])\d{1,4}(?=[千万萬亿億])|(?<=[万萬亿億])\d{1,4}|[〇零一二两兩三四五六七八九十百千万萬亿億])+"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|[^\s\ud800-\udfff]")  # text2num panics at half a character.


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


def numerals(text: str) -> list[Numeral]:
    """Returns every reading of every number. "5k" has two, as it may be 5,000 euros or 5 kilometres."""
    words = _longest([*_spelled(text), *_in_han(text)])
    digits = outside(words, in_digits(text))
    halves = [
        Numeral(start, half.end(), value + _ONE_HALF)
        for start, end, value in (*digits, *words)
        if value < _MILLION and (half := _AND_A_HALF.match(text, end))
    ]
    scaled = _scaled(text, [*digits, *halves, *_parts_of_millions(text, words)], words)
    found = [_with_half_a_million(text, each) for each in scaled]
    found += [
        Numeral(start, suffix.end(), value * 10 ** _SUFFIXES[suffix[1].casefold()])
        for start, end, value in found
        if (suffix := _SUFFIX.match(text, end))
    ]
    return sorted([*found, *_in_dozens(text, {each.end: each for each in found})])


def outside(spans: Iterable[tuple[int, int, object]], numbers: Iterable[Numeral]) -> list[Numeral]:
    """Returns the numbers that start in none of the spans."""
    taken = {at for start, end, _ in spans for at in range(start, end)}
    return [each for each in numbers if each.start not in taken]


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


def _scaled(text: str, counts: list[Numeral], words: list[Numeral]) -> list[Numeral]:
    """Returns the counts and the words, with each count multiplied by the "thousand" or "million" after it."""
    # Of two readings the smaller stays, which is the English "billion".
    scales = {word.start: word for word in sorted(words, reverse=True) if word.value >= 100}
    products, used = [], []
    for start, end, value in counts:
        if scale := scales.get(end) or (text[end : end + 1] == " " and scales.get(end + 1)):
            products.append(Numeral(start, scale.end, value * scale.value))
            used.append(scale if text[scale.start : scale.end].lower() in _ALSO_UNITS else products[-1])
    return [*products, *outside(used, [*counts, *words])]


def _parts_of_millions(text: str, words: list[Numeral]) -> Iterator[Numeral]:
    """Yields the "half a" or "three quarters of a" that stands before a bare "million"."""
    ending = {each.end: each for each in words}
    for word in words:
        if word.value < _MILLION or " " in text[word.start : word.end]:
            continue
        if part := _PART_OF.search(text, max(word.start - len("quarters of a "), 0), word.start):
            count = ending.get(part.start() - 1)
            start, _, parts = count if count and count.value < 4 else (*part.span(), Decimal(1))
            yield Numeral(start, word.start, parts / (2 if part["half"] else 4))


def _with_half_a_million(text: str, number: Numeral) -> Numeral:
    """The half in "dos millones y medio" is half of a million, and so on for billions."""
    if number.value >= _MILLION and (half := _AND_A_HALF.match(text, number.end)):
        scale = Decimal(1000) ** (number.value.adjusted() // 3)
        return Numeral(number.start, half.end(), number.value + scale / 2)
    return number


def _in_dozens(text: str, ending: Mapping[int, Numeral]) -> Iterator[Numeral]:
    for found in _DOZEN.finditer(text):
        start, end, dozens = counted(text, *found.span(), ending) or (*found.span(), Decimal(1))
        yield Numeral(start, max(end, found.end()), dozens * 12)


def _spelled(text: str) -> Iterator[Numeral]:
    words = [_Word(found) for found in _WORD.finditer(text)]
    for language in SPELLED_IN:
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
    spans, reached = set(), 0
    for start, end, _ in sorted(found, key=lambda each: (each.start, -each.end)):
        if end > reached:
            spans.add((start, end))
            reached = end
    return [each for each in set(found) if each[:2] in spans]
