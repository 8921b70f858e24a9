"""The times of day that a text may name, whether their minutes are in digits or in words."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from memory_graph.text.digits import Numeral
from memory_graph.text.numerals import HALF_ON_A_CLOCK, QUARTER, outside

_HALF_DAY = re.compile(r" ?([ap])\.?m\b", re.I)
_MORNING = (
    "in the morning|de la mañana|da manhã|du matin|morgens|früh|di mattina|del mattino|'s ochtends"
    "|午前|朝|早上|上午"
)
_LATER = (
    "in the (?:afternoon|evening)|tonight|de la (?:tarde|noche)|da (?:tarde|noite)|du soir|de l'après-midi|abends"
    "|nachmittags|di sera|del pomeriggio|'s (?:avonds|middags)|午後|夜|下午|晚上"
)
_PART_OF_DAY = f"(?:(?P<morning>{_MORNING})|{_LATER})"
_PART_AFTER = re.compile(rf"(?: ?(?:o'clock|uhr|uur|heures?|horas?|h))? {_PART_OF_DAY}", re.I)
_PART_BEFORE = re.compile(rf"{_PART_OF_DAY}(?: (?:at|um|om) |の)?$", re.I)
_REACH = 25
_ON_A_DISPLAY = re.compile(r"(?<![\d:])([012]?\d)[:h.]([0-5]\d)(?![\d:])")

# The languages are those in which `numerals` reads words.
_PARTS_OF_AN_HOUR = {
    Decimal(30): re.compile(rf"\b(?:{HALF_ON_A_CLOCK})\b|半", re.I),
    Decimal(15): re.compile(rf"\b(?:(?:a|un|um|le) )?(?:{QUARTER})\b|一刻", re.I),
}
# In "las dos del mediodía" and "l'après-midi" it is a part of the day, and no hour.
_NAMED_HOUR = re.compile(
    r"(?<![\w-])(?<!del )(?<!après )(?:(?P<noon>noon|midday|mediod[ií]a|midi|meio-dia|mittags?|mezzogiorno)"
    r"|midnight|medianoche|minuit|meia-noite|mitternacht|mezzanotte|middernacht)\b",
    re.I,
)
# What stands between the minutes and the hour that follows them, and then between an hour and its minutes.
_BEFORE_THE_HOUR = re.compile(
    r"(?: min\w*)? (?:(?:past|after|nach|over) |(?P<less>to|vor|voor|para(?: l?as)?) )", re.I
)
_AFTER_THE_HOUR = re.compile(
    r" ?(?:hours?|heures?|horas?|uhr|uur|[時时点點])? ?(?:(?:y|e|et|oh) |(?P<less>menos|meno|moins) )?", re.I
)
# "Half six" is after six in Britain, and "half zes" before it.
_HALF_BEFORE = {"half ": [Decimal(30), Decimal(-30)], "halb ": [Decimal(-30)]}


class ClockTime(NamedTuple):
    start: int
    end: int
    minutes: frozenset[int]
    """Since midnight. With no am or pm, "at six" is two times."""


def clock_times(text: str, numerals: Iterable[Numeral]) -> list[ClockTime]:
    """Returns each of the text's numerals up to 24 as an hour, with the minutes that stand beside it."""
    times = [_at(text, *found.span(), int(found[1]), int(found[2])) for found in _ON_A_DISPLAY.finditer(text)]
    parts = [
        Numeral(*found.span(), n) for n, part in _PARTS_OF_AN_HOUR.items() for found in part.finditer(text)
    ]
    named = [
        Numeral(*found.span(), Decimal(12 if found["noon"] else 24)) for found in _NAMED_HOUR.finditer(text)
    ]
    parts = outside(named, parts)
    numbers = named + outside([*times, *parts], (each for each in numerals if each.value in range(60)))
    for first, last in pairwise(sorted([*numbers, *parts])):
        times += _joined(text, first, last)
    # "Nine to five" may be a time or two of them, which "a quarter to five" cannot.
    starts = {each.start for each in parts}
    with_a_part = [time for time in times if not starts.isdisjoint(range(time.start, time.end))]
    hours = (each for each in outside(with_a_part, numbers) if each.value <= 24)
    return [*times, *(_at(text, each.start, each.end, int(each.value), 0) for each in hours)]


def _joined(text: str, first: Numeral, last: Numeral) -> list[ClockTime]:
    """Returns the times that two neighbours name together, if one is an hour and the other its minutes."""
    if first.value <= 24 and (found := _AFTER_THE_HOUR.fullmatch(text, first.end, last.start)):
        hour, offsets = first, [-last.value if found["less"] else last.value]
    elif found := _BEFORE_THE_HOUR.fullmatch(text, first.end, last.start):
        hour, offsets = last, [-first.value if found["less"] else first.value]
    else:
        hour, offsets = last, _HALF_BEFORE.get(text[first.start : last.start].lower(), [])
    return [_at(text, first.start, last.end, int(hour.value), int(n)) for n in offsets if hour.value <= 24]


def _at(text: str, start: int, end: int, hour: int, minutes: int) -> ClockTime:
    if hour <= 12 and (half := _HALF_DAY.match(text, end)):
        return ClockTime(start, half.end(), frozenset({since_midnight(hour, minutes, half[1])}))
    is_exact = hour > 12 or text[start] == "0" or _NAMED_HOUR.search(text, start, end)
    hours = [hour] if is_exact else [hour, hour + 12]
    part = _PART_AFTER.match(text, end) or _PART_BEFORE.search(text, max(start - _REACH, 0), start)
    if part and hour < 12:
        hours = [hour if part["morning"] else hour + 12]
    return ClockTime(start, end, frozenset(since_midnight(each, minutes) for each in hours))


def since_midnight(hour: int, minutes: int, half: str | None = None) -> int:
    """Returns a time in minutes. `half` is the first letter of am or pm, which "19:30 am Freitag" is not."""
    hour = hour % 12 + 12 * (half.lower() == "p") if half and hour <= 12 else hour
    return (hour * 60 + minutes) % (24 * 60)
