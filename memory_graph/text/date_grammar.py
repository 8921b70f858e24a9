"""The grammar of dates in English and Spanish: the parts of a phrase, and readers that say what it means."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from memory_graph.text.calendar import MONTHS, SHORT_MONTHS, WEEKDAYS, Period, Unit, shifted

Reader = Callable[[re.Match[str], date], Period]
"""From a phrase and the day it was said to the period that it names. Raises ValueError if there is none."""

_TO_TWELVE = {"a": 1, "una": 1} | {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "un dos tres cuatro cinco seis siete ocho nueve diez once doce",
    )
    for number, word in enumerate(words.split(), 1)
}
_COUNTS = _TO_TWELVE | {
    **{"an": 1, "a couple of": 2, "a couple": 2, "un par de": 2, "thirteen": 13, "trece": 13},
    **{"fourteen": 14, "catorce": 14, "fifteen": 15, "quince": 15, "twenty": 20, "veinte": 20},
}
_MONTHS = MONTHS | SHORT_MONTHS | {"setiembre": 9}
_UNITS: dict[str, Unit] = {
    **{"weekend": "weekend", "fin": "weekend", "week": "week", "semana": "week", "month": "month"},
    **{"mes": "month", "year": "year", "ano": "year", "day": "day", "dia": "day"},
}


def _group(name: str, choices: Iterable[str]) -> str:
    return f"(?P<{name}>{'|'.join(sorted(choices, key=len, reverse=True))})"


_PARTS = {
    "count": _group("count", [r"\d{1,3}", *_COUNTS]),
    "small count": _group("count", ["[0-9]{1,3}", *_TO_TWELVE]),
    "weekday": _group("weekday", [*WEEKDAYS, "tues", "thurs", "fri"]),
    "full weekday": _group("weekday", WEEKDAYS),
    "any weekday": f"(?:{'|'.join(WEEKDAYS)})",
    "any month": f"(?:{'|'.join(MONTHS)})",
    "month": _group("month", MONTHS),
    "month or short": _group("month", _MONTHS) + r"\b\.?",
    "day": r"(?P<day>\d\d?)",
    "th": r"(?:st|nd|rd|th)",
    "unit": r"(?P<unit>weekend|week|month|year|fin de semana|finde|semana|mes|ano)",
    "units": r"(?P<unit>(?:day|week|month|year|dia|semana|ano)s?|mes(?:es)?)",
    "el": r"(?:el|(?<=\bde)l)",
    "about": r"(?:(?:about|around|almost|nearly|over|just|unos|unas|casi|como|mas de|apenas) )?",
}


def compiled(phrase: str) -> re.Pattern[str]:
    """A regular expression in which `<month>`, `<count>` and so on stand for those parts."""
    return re.compile(re.sub(r"(?<!\?P)<([a-z ]+)>", lambda name: _PARTS[name[1]], phrase))


def unit_in(found: re.Match[str]) -> Unit:
    return next(unit for word, unit in _UNITS.items() if found["unit"].startswith(word))


def count_in(found: re.Match[str]) -> int:
    return _COUNTS.get(found["count"]) or int(found["count"])


def month_in(found: re.Match[str]) -> int:
    return _MONTHS.get(found["month"]) or int(found["month"])


def days(count: int) -> Reader:
    """Reads "yesterday" with -1, and "today" with 0."""
    return lambda _, today: Period("day", today + timedelta(days=count))


def adjacent(step: int) -> Reader:
    """Reads "last week" with -1, "this month" with 0, and "next year" with 1."""
    return lambda found, today: Period(unit_in(found), shifted(today, unit_in(found), step))


def counted(sign: int) -> Reader:
    """Reads "two months ago" with -1, and "in two months" with 1. So many weeks away is a day."""

    def read(found: re.Match[str], today: date) -> Period:
        unit = unit_in(found)
        return Period("day" if unit == "week" else unit, shifted(today, unit, sign * count_in(found)))

    return read


def weekday(sign: int, *, may_be_today: bool = False) -> Reader:
    """Reads "last Friday" with -1, and "next Friday" with 1."""

    def read(found: re.Match[str], today: date) -> Period:
        wanted = next(number for name, number in WEEKDAYS.items() if name.startswith(found["weekday"]))
        distance = sign * (wanted - today.weekday()) % 7 or (0 if may_be_today else 7)
        return Period("day", today + timedelta(days=sign * distance))

    return read


def month(sign: int, *, may_be_now: bool = False) -> Reader:
    """Reads "last March" with -1, and "next March" with 1."""

    def read(found: re.Match[str], today: date) -> Period:
        distance = sign * (month_in(found) - today.month) % 12 or (0 if may_be_now else 12)
        return Period("month", shifted(today, "month", sign * distance))

    return read


def calendar_date(found: re.Match[str], today: date) -> Period:
    """Reads a year, a month or a day, as far as the phrase goes. With no year, it is in this one."""
    parts = found.groupdict()
    unit: Unit = "day" if "day" in parts else "month" if "month" in parts else "year"
    number = month_in(found) if "month" in parts else 1
    return Period(unit, date(int(parts.get("year") or today.year), number, int(parts.get("day", 1))))


def coming_date(found: re.Match[str], today: date) -> Period:
    """Reads "4 March". With no year, it is the next such day."""
    day = calendar_date(found, today).day
    return Period("day", day if found["year"] or day >= today else shifted(day, "year", 1))


def day_of_month(found: re.Match[str], today: date) -> Period:
    """Reads "the 4th" as the next such day."""
    number = int(found["day"])
    return Period("day", shifted(today, "month", int(number < today.day)).replace(day=number))


def offset(found: re.Match[str], day: date) -> Period:
    """Reads "a week from" and "two days before" as counted from `day`."""
    return Period("day", shifted(day, unit_in(found), (-1 if found["back"] else 1) * count_in(found)))


def working_days(found: re.Match[str], today: date) -> Period:
    """Reads "three business days" as the last of them."""
    ahead = (today + timedelta(days=step) for step in range(1, 2 * count_in(found) + 7))
    return Period("day", [today, *(day for day in ahead if day.weekday() < 5)][count_in(found)])


def within(found: re.Match[str], today: date) -> Period:
    """Reads "within two months" as the day that they end."""
    return Period("day", shifted(today, unit_in(found), count_in(found)))
