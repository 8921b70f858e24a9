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
# What dateparser lacks for those in which `numerals` reads words: days by another name, or by their time of day.
_MORE_NAMES = {
    "2 day ago": "おととい, antier, altroieri",
    "1 day ago": "きのう, 昨夜, 昨晩, 昨晚, gisteravond, gistermiddag, gisterochtend",
    "0 day ago": "今朝, 今夜, 今晩, 今晚, 今早, ce soir, ce matin, cet après-midi, stasera, stamattina, stanotte, "
    "vanavond, vanmiddag, vanochtend, vanmorgen, esta noite, esta manhã",
    "in 1 day": "あした, 明晚, 明早, domattina, morgenochtend, morgenmiddag, morgenavond",
    "in 2 day": "あさって, dopodomani, depois de amanhã",
}
_COUNT = re.compile(r"\(\\d.*?\+\)")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_CYRILLIC = re.compile("[а-я]")
_CYRILLIC_ENDINGS = "аеийуыьюяі"
_NEAR = 6
_YEAR = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?!\d)")
_ISO_DAY = re.compile(r"(?<![\d-])(?:19|20)\d\d-\d\d-\d\d(?![\d-])")
# "'85", "5/4/85", "en el 85" and "in 85.", but not "in 20 minutes" or "desde el 15", which is a day.
_SHORT_YEAR = re.compile(
    r"(?<![\w'])'\d\d(?![\w'])|(?<=\d/\d/)\d\d\b|(?<=\d/\d\d/)\d\d\b"
    r"|(?:(?<=\ben el )|(?<=\bano )|(?:(?<=\bdel )|(?<=\bdesde el ))(?=[4-9]))\d\d(?!\w|[.,:]\d| ?%| por\b)"
    r"|(?:(?<=\bin )|(?<=\bsince ))\d\d(?=[.,;!]?(?:\n|$)|[.,;!] )"
)
_YEARS_AHEAD = 20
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


def months_named(text: str) -> list[Span]:
    return [span for month in range(1, 13) for span in names_of_month(month, text)]


def names_of_month(month: int, text: str) -> Iterator[Span]:
    return _find(MONTH_NAMES["en"][month - 1], text)


def years_named(text: str) -> list[int]:
    return [int(year) for year in _YEAR.findall(text)]


def names_a_year(text: str) -> bool:
    return _YEAR.search(text) is not None


def _of_a_year(day: date, today: date, text: str) -> Iterator[Span]:
    yield from _number(day.year, text)
    yield from _relative(day.year - today.year, "year", text)
    if -100 < day.year - today.year <= _YEARS_AHEAD:
        short = _SHORT_YEAR.finditer(_lowered(text))
        yield from (found.span() for found in short if int(found[0][-2:]) == day.year % 100)


def _of_a_month(day: date, today: date, text: str) -> Iterator[Span]:
    yield from _relative((day.year - today.year) * 12 + day.month - today.month, "month", text)
    if _year_fits(day, today, text):
        yield from names_of_month(day.month, text)


def _of_a_day(day: date, today: date, text: str) -> Iterator[Span]:
    yield from (found.span() for found in _ISO_DAY.finditer(text) if found[0] == day.isoformat())
    # An ISO date's day and month cannot be read the other way round, as those of "5/4" can.
    text = _ISO_DAY.sub(lambda found: found[0][:4].ljust(len(found[0])), text)
    days = (day - today).days
    yield from _relative(days, "day", text)
    if days % 7 == 0:
        yield from _relative(days // 7, "week", text)
    week = (days + today.weekday()) // 7
    if abs(days) <= 7 or any(_relative(week, "week", text)):
        yield from _lone_weekday(day, week, text)
    by_name = list(_of_a_month(day, today, text))
    any_month = [*months_named(text), *_relative(-1, "month", text), *_relative(1, "month", text)]
    in_digits = _number(day.month, text) if _year_fits(day, today, text) else []
    for number in _number(day.day, text):
        for month in (*by_name, *in_digits):
            if _are_near(number, month):
                yield min(*number, *month), max(*number, *month)
        # A day with no month of its own is in the nearest one, or in another day's: "from Jan 14 to the 27th".
        if (by_name if any_month else abs(days) <= 31) and not any(_are_near(number, m) for m in any_month):
            yield number


def _lone_weekday(day: date, week: int, text: str) -> Iterator[Span]:
    """Yields the day's weekday, unless a month or another week stands beside it: "Friday 15 January"."""
    other_weeks = (span for each in {-1, 1} - {week} for span in _relative(each, "week", text))
    beside = [*months_named(text), *other_weeks]
    for weekday in _find(WEEKDAY_NAMES["en"][day.weekday()], text):
        if not any(_are_near(weekday, each) for each in beside):
            yield weekday


def _are_near(one: Span, other: Span) -> bool:
    return one != other and other[0] - _NEAR <= one[1] and one[0] <= other[1] + _NEAR


def _year_fits(day: date, today: date, text: str) -> bool:
    """Whether the text names the day's year, or names no year and the day is within one."""
    return any(_of_a_year(day, today, text)) or (abs((day - today).days) <= 366 and not names_a_year(text))


def _number(value: int, text: str) -> list[Span]:
    padding = "0?" if value < 10 else ""
    if written := [found.span() for found in re.finditer(rf"(?<!\d){padding}{value}(?!\d)", text)]:
        return written
    return [(start, end) for start, end, each in numerals(text) if each == value and text[start] != "0"]


def _relative(count: int, unit: str, text: str) -> Iterator[Span]:
    """Yields the names of the day, week, month or year that is `count` of them from now."""
    meaning = "in {} " + unit if count > 0 else "{} " + unit + " ago"
    yield from _find(meaning.format(abs(count)), text)
    spellings = sorted({re.escape(_lowered(text[slice(*span)])) for span in _number(abs(count), text)})
    spans: list[Span] = []
    for pattern in _vocabulary()[meaning.format("\\1")] if spellings else ():
        counted = _COUNT.sub(lambda _: rf"(?<!\d)(?:{'|'.join(spellings)})", pattern)
        spans += (found.span() for found in re.finditer(counted, _lowered(text)))
    # The longest first, since one language's abbreviation may begin another's word.
    yield from sorted(spans, key=lambda span: (span[0] - span[1], span))


def _find(meaning: str, text: str) -> Iterator[Span]:
    """Yields the names of a meaning, but for those inside another's: "后天" in "大后天"."""
    reached = 0
    for found in _every_name().finditer(_lowered(text)):
        if found.end(1) > reached and found[1] in _vocabulary()[meaning]:
            yield found.span(1)
        reached = max(reached, found.end(1))


@cache
def _vocabulary() -> dict[str, set[str]]:
    """Returns the names of each meaning, such as "friday" or "in 2 day", or patterns for those with a count."""
    from dateparser.languages.loader import default_loader

    names = defaultdict(set, {key: set(_lowered(more).split(", ")) for key, more in _MORE_NAMES.items()})
    for locale in default_loader.get_locales(languages=_LANGUAGES):
        named = {name: locale.info[name] for name in (*MONTH_NAMES["en"], *WEEKDAY_NAMES["en"])}
        for meaning, found in (
            named | locale.info["relative-type"] | locale.info["relative-type-regex"]
        ).items():
            # Abbreviations are other languages' words, so only English keeps them.
            whole = _declined(max(found, key=len)) if meaning in named else found
            short = (
                each
                for each in found
                if len(each) > 3 - (locale.shortname == "en") or _UNSPACED.search(each, 1)
            )
            names[meaning].update(map(_lowered, (*whole, *short)))
    return names


def _declined(name: str) -> list[str]:
    """Returns a month's or weekday's name with, in Cyrillic, the endings that it takes after a preposition."""
    stem = name[:-1] if name[-1] in _CYRILLIC_ENDINGS else name
    return [name, *(stem + ending for ending in _CYRILLIC_ENDINGS if _CYRILLIC.match(name))]


@cache
def _every_name() -> re.Pattern[str]:
    names = {name for meaning, each in _vocabulary().items() if "\\1" not in meaning for name in each}
    letter = rf"[^\W{UNSPACED}]"

    def whole(name: str) -> str:
        # A long name may take an ending, as in Russian or Turkish.
        ending = "" if _UNSPACED.search(name) or len(name) > 6 else f"(?!{letter})"
        return re.escape(name) + ending

    longest_first = "|".join(map(whole, sorted(names, key=len, reverse=True)))
    # It only looks ahead, because names can overlap: "下周一" is both next week and Monday.
    return re.compile(rf"(?:(?<!{letter})|(?=[{UNSPACED}]))(?=({longest_first}))")


def _lowered(text: str) -> str:
    """Returns the text in lower case in any script, with every character still at its own offset."""
    return plain(text).lower()
