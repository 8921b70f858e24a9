"""Finds the words with which a text names a given day, month or year, in any of many languages.

It works from the date to its possible names, so the text's language need not be known. The names are the Unicode
CLDR's, from dateparser, whose own search takes words such as "we" for dates.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache

from memory_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES, Period
from memory_graph.text.dates import periods_named
from memory_graph.text.numerals import numerals
from memory_graph.text.plain import plain
from memory_graph.text.terms import UNSPACED

Span = tuple[int, int]

# Those that the entailment model was taught on.
_LANGUAGES = "ar bn de en es fa fr he hi id it ja ko mr nl pl ps pt ru sv sw ta tr uk ur vi zh".split()
_COUNT = re.compile(r"\(\\d.*?\+\)")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_NEAR = 6
_YEAR = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?!\d)")
_SIZES = {"day": 0, "weekend": 0, "week": 0, "month": 1, "year": 2}


def name_of(period: Period, today: date, text: str) -> Span | None:
    """Returns where a text that was said `today` names the day, month or year."""
    phrases = periods_named(text, today)
    for named, span in phrases:
        # A week is written as its Monday, and a day lies in one month and one year.
        if (
            _SIZES[named.unit] <= _SIZES[period.unit]
            and Period(period.unit, named.days[0]).days == period.days
        ):
            return span
    names = {"day": _of_a_day, "month": _of_a_month, "year": _of_a_year}[period.unit]
    for start, end in names(period.day, today, text):
        # "Tomorrow" in "the day after tomorrow" is no date of its own.
        if not any(
            first < start and end == last and _is_a_day_away(text[start:end]) for _, (first, last) in phrases
        ):
            return start, end
    return None


def _is_a_day_away(name: str) -> bool:
    return _lowered(name) in _vocabulary()["in 1 day"] | _vocabulary()["1 day ago"]


def names_a_month(text: str) -> bool:
    return any(next(_find(month, text), None) for month in MONTH_NAMES["en"])


def _of_a_year(day: date, today: date, text: str) -> Iterator[Span]:
    yield from _number(day.year, text)
    yield from _relative(day.year - today.year, "year", text)


def _of_a_month(day: date, today: date, text: str) -> Iterator[Span]:
    yield from _relative((day.year - today.year) * 12 + day.month - today.month, "month", text)
    if _year_fits(day, today, text):
        yield from _find(MONTH_NAMES["en"][day.month - 1], text)


def _of_a_day(day: date, today: date, text: str) -> Iterator[Span]:
    days = (day - today).days
    yield from _relative(days, "day", text)
    if days % 7 == 0:
        yield from _relative(days // 7, "week", text)
    if abs(days) <= 7 or any(_relative((days + today.weekday()) // 7, "week", text)):
        yield from _find(WEEKDAY_NAMES["en"][day.weekday()], text)
    months = (
        [*_of_a_month(day, today, text), *_number(day.month, text)] if _year_fits(day, today, text) else []
    )
    for start, end in _number(day.day, text):
        for first, last in months:
            if (first, last) != (start, end) and first - _NEAR <= end and start <= last + _NEAR:
                yield min(start, first), max(end, last)
        if abs(days) <= 31 and not names_a_month(text):
            yield start, end


def _year_fits(day: date, today: date, text: str) -> bool:
    """Whether the text names the day's year, or names no year and the day is within one."""
    return any(_of_a_year(day, today, text)) or (abs((day - today).days) <= 366 and not _YEAR.search(text))


def _number(value: int, text: str) -> list[Span]:
    written = [found.span() for found in re.finditer(rf"(?<!\d)0?{value}(?!\d)", text)]
    return written or [(each.start, each.end) for each in numerals(text) if each.value == value]


def _relative(count: int, unit: str, text: str) -> Iterator[Span]:
    """Yields the names of the day, week, month or year that is `count` of them from now."""
    meaning = "in {} " + unit if count > 0 else "{} " + unit + " ago"
    yield from _find(meaning.format(abs(count)), text)
    spellings = [re.escape(_lowered(text[slice(*span)])) for span in _number(abs(count), text)]
    spans: list[Span] = []
    for pattern in _vocabulary()[meaning.format("\\1")] if spellings else ():
        counted = _COUNT.sub(lambda _: rf"(?<!\d)(?:{'|'.join(spellings)})", pattern)
        spans += (found.span() for found in re.finditer(counted, _lowered(text)))
    # The longest first, since one language's abbreviation may begin another's word.
    yield from sorted(spans, key=lambda span: (span[0] - span[1], span))


def _find(meaning: str, text: str) -> Iterator[Span]:
    """Yields the names of a meaning, but for those inside another's: "后天" in "大后天"."""
    for found in _every_name().finditer(_lowered(text)):
        if found[0] in _vocabulary()[meaning]:
            yield found.span()


@cache
def _vocabulary() -> dict[str, set[str]]:
    """Returns the names of each meaning, such as "friday" or "in 2 day", or patterns for those with a count."""
    from dateparser.languages.loader import default_loader

    names: dict[str, set[str]] = defaultdict(set)
    for locale in default_loader.get_locales(languages=_LANGUAGES):
        named = {name: locale.info[name] for name in (*MONTH_NAMES["en"], *WEEKDAY_NAMES["en"])}
        for meaning, found in (
            named | locale.info["relative-type"] | locale.info["relative-type-regex"]
        ).items():
            # Abbreviations are other languages' words, so only English keeps them.
            whole = [max(found, key=len)] if meaning in named else found
            short = (
                each
                for each in found
                if len(each) > 3 - (locale.shortname == "en") or _UNSPACED.search(each, 1)
            )
            names[meaning].update(map(_lowered, (*whole, *short)))
    return names


@cache
def _every_name() -> re.Pattern[str]:
    names = {name for meaning, each in _vocabulary().items() if "\\1" not in meaning for name in each}
    letter = rf"[^\W{UNSPACED}]"

    def whole(name: str) -> str:
        # A long name may take an ending, as in Russian or Turkish.
        ending = "" if _UNSPACED.search(name) or len(name) > 6 else f"(?!{letter})"
        return re.escape(name) + ending

    return re.compile(
        rf"(?:(?<!{letter})|(?=[{UNSPACED}]))(?:{'|'.join(map(whole, sorted(names, key=len, reverse=True)))})"
    )


def _lowered(text: str) -> str:
    """Returns the text in lower case in any script, with every character still at its own offset."""
    return plain(text).lower()
