"""The English and Spanish phrases that name a time, and the period that each one means."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from memory_graph.text.calendar import MONTHS, Period, Unit, shifted
from memory_graph.text.language import Language


def _numbered(*languages: str, first: int) -> dict[str, int]:
    return {word: number for words in languages for number, word in enumerate(words.split(), first)}


_COUNTS = _numbered(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
    "un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
    first=1,
) | {"a": 1, "an": 1, "una": 1, "a couple of": 2, "a couple": 2, "un par de": 2, "twenty": 20, "veinte": 20}
_WEEKDAYS = _numbered(
    "monday tuesday wednesday thursday friday saturday sunday",
    "lunes martes miercoles jueves viernes sabado domingo",
    first=0,
)
_MONTHS = _numbered(" ".join(MONTHS["en"]).lower(), " ".join(MONTHS["es"]), first=1)
CALENDAR_WORDS = frozenset((*_MONTHS, *_WEEKDAYS, *(f"{day}s" for day in _WEEKDAYS)))
_UNITS: dict[str, Unit] = {
    **{"weekend": "weekend", "fin": "weekend", "week": "week", "semana": "week", "month": "month"},
    **{"mes": "month", "year": "year", "ano": "year", "day": "day", "dia": "day"},
}
_PARTS = {
    "<count>": rf"(?P<count>\d{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})",
    "<weekday>": f"(?P<weekday>{'|'.join(_WEEKDAYS)}|tues|thurs|fri)",
    "<month>": f"(?P<month>{'|'.join(_MONTHS)})",
    "<unit>": r"(?P<unit>weekend|week|month|year|fin de semana|finde|semana|mes|ano)",
    "<units>": r"(?P<unit>(?:day|week|month|year|dia|semana|ano)s?|mes(?:es)?)",
    "<el>": r"(?:el|(?<=\bde)l)",
    "<about>": r"(?:(?:about|around|almost|nearly|over|just|unos|unas|casi|como|mas de|apenas) )?",
}
# "The last week of March" and "my last year at school" are not counted from today.
_NO_DETERMINER = "".join(f"(?<!\\b{word} )" for word in ("the", "my", "his", "her", "our", "their", "your"))
_NOT_MORNING = "".join(
    f"(?<!\\b{word} )" for word in ("la", "una", "cada", "esa", "esta", "media", "aquella", "misma", "buena")
)
_NOT_DATED = r"(?!,? (?:the )?\d{1,2}(?:st|nd|rd|th|(?: de)? (?:" + "|".join(_MONTHS) + r"))\b| \d\d?[.,]?$)"

Reader = Callable[[re.Match[str], date], Period]


@dataclass(frozen=True, slots=True)
class Phrase:
    """`tense` marks a phrase that is a date only in a sentence about the past or about the future."""

    language: Language
    pattern: re.Pattern[str]
    read: Reader
    tense: str | None = None


def _phrase(language: Language, pattern: str, read: Reader, tense: str | None = None) -> Phrase:
    for name, part in _PARTS.items():
        pattern = part.join(re.split(f"(?<!P){name}", pattern))
    # The guards keep out of URLs and e-mail addresses, but let the article in "del" begin a phrase.
    whole = rf"(?=\w)(?:(?<![\w/@#=-])(?<!\w\.)|(?<=\bde)(?=l ))(?:{pattern})(?![\w@/]|[.-]\w)"
    return Phrase(language, re.compile(whole), read, tense)


def _unit(found: re.Match[str]) -> Unit:
    return next(unit for word, unit in _UNITS.items() if found["unit"].startswith(word))


def _count(found: re.Match[str]) -> int:
    return _COUNTS.get(found["count"]) or int(found["count"])


def _days(count: int) -> Reader:
    return lambda _, today: Period("day", today + timedelta(days=count))


def _adjacent(step: int) -> Reader:
    return lambda found, today: Period(_unit(found), shifted(today, _unit(found), step))


def _counted(sign: int) -> Reader:
    def read(found: re.Match[str], today: date) -> Period:
        unit = _unit(found)
        return Period("day" if unit == "week" else unit, shifted(today, unit, sign * _count(found)))

    return read


def _weekday(sign: int, *, may_be_today: bool = False) -> Reader:
    def read(found: re.Match[str], today: date) -> Period:
        wanted = next(number for name, number in _WEEKDAYS.items() if name.startswith(found["weekday"]))
        distance = sign * (wanted - today.weekday()) % 7 or (0 if may_be_today else 7)
        return Period("day", today + timedelta(days=sign * distance))

    return read


def _weekday_in_week(step: int) -> Reader:
    def read(found: re.Match[str], today: date) -> Period:
        monday = shifted(today - timedelta(days=today.weekday()), "week", step)
        return _weekday(1, may_be_today=True)(found, monday)

    return read


def _month(sign: int, *, may_be_now: bool = False) -> Reader:
    def read(found: re.Match[str], today: date) -> Period:
        distance = sign * (_MONTHS[found["month"]] - today.month) % 12 or (0 if may_be_now else 12)
        return Period("month", shifted(today, "month", sign * distance))

    return read


def _calendar_day(found: re.Match[str], today: date) -> Period:
    day = date(int(found["year"] or today.year), _MONTHS[found["month"]], int(found["day"]))
    return Period("day", day if found["year"] or day >= today else shifted(day, "year", 1))


def _day_of_month(found: re.Match[str], today: date) -> Period:
    number = int(found["day"])
    return Period("day", shifted(today, "month", int(number < today.day)).replace(day=number))


def _working_days(found: re.Match[str], today: date) -> Period:
    ahead = (today + timedelta(days=step) for step in range(1, 2 * _count(found) + 7))
    return Period("day", [today, *(day for day in ahead if day.weekday() < 5)][_count(found)])


def _within(found: re.Match[str], today: date) -> Period:
    return Period("day", shifted(today, _unit(found), _count(found)))


_NEXT_ES = r"(?:que viene|que entra|proxim[oa]|entrante)"

# Where two phrases overlap, the one that starts first wins, and then the longer.
RELATIVE = (
    _phrase("en", r"(?:the )?day before yesterday", _days(-2)),
    _phrase("en", r"(?:the )?day after tomorrow", _days(2)),
    _phrase("en", r"yesterday(?: (?P<part>morning|afternoon|evening))?", _days(-1)),
    _phrase("en", _NO_DETERMINER + r"last (?P<part>night)", _days(-1)),
    _phrase("en", r"(?:earlier |later )?(?:today|this (?P<part>morning|afternoon|evening))", _days(0)),
    _phrase("en", r"to(?P<part>night)", _days(0)),
    _phrase("en", r"tomorrow(?: (?P<part>morning|afternoon|evening|night))?", _days(1)),
    _phrase("en", _NO_DETERMINER + r"(?:last|this past) <unit>(?! of\b)", _adjacent(-1)),
    _phrase("en", _NO_DETERMINER + r"(?:next|this coming) <unit>(?! of\b)", _adjacent(1)),
    _phrase("en", r"(?:earlier |later )?this <unit>", _adjacent(0)),
    _phrase("en", r"<about><count> <units> ago", _counted(-1)),
    _phrase("en", r"<count> <units> from (?:now|today)", _counted(1)),
    _phrase("en", r"in <about><count> <units>(?:'s? time|')?", _counted(1), "future"),
    _phrase("en", _NO_DETERMINER + r"(?:last|this past) <weekday>(?! of\b)", _weekday(-1)),
    _phrase("en", _NO_DETERMINER + r"(?:next|this coming) <weekday>", _weekday(1)),
    _phrase("en", r"(?:on )?<weekday> (?:of )?next week", _weekday_in_week(1)),
    _phrase("en", r"(?:on )?<weekday> (?:of )?last week", _weekday_in_week(-1)),
    _phrase("en", r"(?:on|this) <weekday>" + _NOT_DATED, _weekday(-1), "past"),
    _phrase("en", r"this <weekday>" + _NOT_DATED, _weekday(1, may_be_today=True)),
    _phrase("en", r"on <weekday>" + _NOT_DATED, _weekday(1), "future"),
    _phrase(
        "en", r"(?:(?<=\bby )|(?<=\buntil )|(?<=\bbefore ))<weekday>" + _NOT_DATED, _weekday(1), "future"
    ),
    _phrase("en", _NO_DETERMINER + r"last <month>(?! \d)", _month(-1)),
    _phrase("en", _NO_DETERMINER + r"next <month>(?! \d)", _month(1)),
    _phrase("es", r"anteayer|antier|antes de ayer|anteanoche", _days(-2)),
    _phrase("es", r"ayer", _days(-1)),
    _phrase("es", r"a(?P<part>noche)", _days(-1)),
    _phrase("es", r"hoy(?! (?:en dia|dia|por hoy))(?<!por hoy)(?: mismo)?", _days(0)),
    _phrase("es", r"esta (?:misma )?(?P<part>manana|tarde|noche)", _days(0)),
    _phrase("es", r"pasado manana", _days(2)),
    _phrase(
        "es", _NOT_MORNING + r"(?<!\bel )(?<!\bdel )(?<!turno de )(?<!horario de )manana(?: mismo)?", _days(1)
    ),
    _phrase("es", r"(?:<el>|la|este) <unit> pasad[oa]", _adjacent(-1)),
    _phrase("es", r"(?:<el>|la) pasad[oa] <unit>", _adjacent(-1)),
    _phrase("es", r"(?:<el>|la) <unit> " + _NEXT_ES, _adjacent(1)),
    _phrase("es", r"(?:<el>|la|est[ea]) proxim[oa] <unit>", _adjacent(1)),
    _phrase("es", r"est[ea] (?:mism[oa] )?<unit>", _adjacent(0)),
    _phrase("es", r"hace <about><count> <units>(?! que\b| y medi)", _counted(-1)),
    _phrase("es", r"dentro de <about><count> <units>(?! habiles| laborables| y medi)", _counted(1)),
    _phrase("es", r"en <about><count> <units>(?! habiles| laborables| y medi| de\b)", _counted(1), "future"),
    _phrase("es", r"(?:<el>|este) <weekday> pasado", _weekday(-1)),
    _phrase("es", r"(?:<el>|este) pasado <weekday>" + _NOT_DATED, _weekday(-1)),
    _phrase("es", r"<el> <weekday> de la (?:semana que viene|proxima semana)", _weekday_in_week(1)),
    _phrase("es", r"<el> <weekday> de la semana pasada", _weekday_in_week(-1)),
    _phrase("es", r"<el> <weekday> " + _NEXT_ES, _weekday(1)),
    _phrase("es", r"(?:<el>|este) proximo <weekday>" + _NOT_DATED, _weekday(1)),
    _phrase("es", r"(?:<el>|este) <weekday>" + _NOT_DATED, _weekday(-1), "past"),
    _phrase("es", r"este <weekday>" + _NOT_DATED, _weekday(1, may_be_today=True)),
    _phrase("es", r"<el> <weekday>" + _NOT_DATED, _weekday(1), "future"),
    _phrase("es", r"(?:en )?<month> pasado", _month(-1)),
)

# Deadlines that read well as they stand, so they are understood but never rewritten.
DEADLINES = (
    _phrase(
        "en", r"(?P<iso>\d{4}-\d\d-\d\d)", lambda found, _: Period("day", date.fromisoformat(found["iso"]))
    ),
    _phrase("en", r"<month> (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?(?:,? (?P<year>\d{4}))?", _calendar_day),
    _phrase(
        "en",
        r"(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of |de )?<month>(?:(?:,| del?)? (?P<year>\d{4}))?",
        _calendar_day,
    ),
    _phrase("en", r"(?:on|by|before) the (?P<day>\d\d?)(?:st|nd|rd|th)(?! (?:of|floor))", _day_of_month),
    _phrase("es", r"el (?:dia )?(?P<day>\d\d?)(?! ?%| de\b| por\b)", _day_of_month),
    _phrase(
        "en", r"(?:in|by|this|until|en|para|hasta|de) <month>(?! (?:de )?\d)", _month(1, may_be_now=True)
    ),
    _phrase(
        "en",
        r"<month> (?:de )?(?P<year>\d{4})",
        lambda found, _: Period("month", date(int(found["year"]), _MONTHS[found["month"]], 1)),
    ),
    _phrase("en", r"(?:end of|fin de|finales de|final del?) (?:the |la )?<unit>", _adjacent(0)),
    _phrase("en", r"(?:at|over|by|on) the (?P<unit>weekend)", _adjacent(0)),
    _phrase("en", r"end of (?:the )?day|eod|final del dia", _days(0)),
    _phrase(
        "en", r"<count> (?:(?:business|working) days?|dias? (?:habil(?:es)?|laborables?))", _working_days
    ),
    _phrase("en", r"(?:within|in the next|plazo de|en los proximos|en menos de) <count> <units>", _within),
    _phrase("en", r"<weekday>" + _NOT_DATED, _weekday(1)),
)

_SOON = _phrase(
    "en",
    r"(?:in|within|en|dentro de|plazo de|en menos de) (?:the next |las proximas )?<about>(?:<count>|the)"
    r" ?(?P<unit>hours?|horas?|h|minutes?|minutos?|mins?)",
    _days(0),
)


def short_waits(words: str) -> Iterator[timedelta]:
    """Each "within 24 hours" or "en diez minutos" in plain text."""
    for found in _SOON.pattern.finditer(words):
        count = _count(found) if found["count"] else 1
        yield timedelta(hours=count) if found["unit"].startswith("h") else timedelta(minutes=count)
