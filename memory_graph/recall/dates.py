"""The days that a query names, in English or Spanish.

General date parsers take hundreds of milliseconds to import and several to search a sentence, and they give
an instant where recall needs a period.
"""

import calendar
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from memory_graph.text.terms import fold

Period = tuple[date, date]
"""Its first and last day."""


def _numbered(names: str, first: int) -> dict[str, int]:
    return {name: number for number, group in enumerate(names.split(), first) for name in group.split("/")}


_MONTHS = _numbered(
    "january/jan/enero/ene february/feb/febrero march/mar/marzo april/apr/abril/abr may/mayo june/jun/junio "
    "july/jul/julio august/aug/agosto september/sept/sep/septiembre/setiembre october/oct/octubre "
    "november/nov/noviembre december/dec/diciembre/dic",
    first=1,
)
_WEEKDAYS = _numbered(
    "monday/lunes tuesday/martes wednesday/miercoles thursday/jueves friday/viernes saturday/sabado "
    "sunday/domingo",
    first=0,
)
_COUNTS = _numbered(
    "a/one/un/una two/dos three/tres four/cuatro five/cinco six/seis seven/siete eight/ocho nine/nueve "
    "ten/diez eleven/once twelve/doce",
    first=1,
)
_UNIT_DAYS = {"day": 1, "dia": 1, "week": 7, "semana": 7, "month": 30, "mes": 30, "year": 365, "ano": 365}
_YEARS_SEARCHED = 10  # For a date that names no year.

_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th|o)?\b"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})\b"
_OF_YEAR = rf"(?:, ?| |, ?of | of | del? ){_YEAR}"
_UNIT = rf"(?P<unit>{'|'.join(_UNIT_DAYS)})(?:e?s)?\b"
_COUNT = rf"(?P<count>[0-9]{{1,3}}|{'|'.join(_COUNTS)})"
_WEEKDAY = rf"(?P<weekday>{'|'.join(_WEEKDAYS)})\b"

_Reader = Callable[[dict[str, str], date], Iterator[Period]]


def named_periods(text: str, today: date) -> list[Period]:
    """Each period named. "In June" gives every recent June, and 3/4/2024 both of its readings."""
    rest = " ".join(fold(text).split())
    if not _MIGHT_NAME_A_DATE.search(rest):
        return []
    periods: list[Period] = []
    for pattern, read in _FORMS:
        for match in pattern.finditer(rest):
            with suppress(ValueError, OverflowError):  # No such day.
                periods.extend(read({k: v for k, v in match.groupdict().items() if v}, today))
        rest = pattern.sub("|", rest)  # Or "8 May 2023" would also name all of May, and all of 2023.
    return list(dict.fromkeys(periods))


def _month(year: int, month: int) -> Period:
    return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])


def _year(year: int) -> Period:
    return date(year, 1, 1), date(year, 12, 31)


def _calendar_date(parts: dict[str, str], today: date) -> Iterator[Period]:
    if "month" not in parts:
        yield _year(int(parts["year"]))
        return
    month = _MONTHS.get(parts["month"]) or int(parts["month"])
    years = [int(parts["year"])] if "year" in parts else range(today.year, today.year - _YEARS_SEARCHED, -1)
    for year in years:
        first, last = _month(year, month)
        if "day" not in parts:
            yield first, last
        elif 1 <= int(parts["day"]) <= last.day:
            day = first.replace(day=int(parts["day"]))
            yield day, day


def _either_order(parts: dict[str, str], today: date) -> Iterator[Period]:
    for day, month in (parts["first"], parts["second"]), (parts["second"], parts["first"]):
        if 1 <= int(month) <= 12:
            yield from _calendar_date({"day": day, "month": month, "year": parts["year"]}, today)


def _ago(parts: dict[str, str], today: date) -> Iterator[Period]:
    unit = _UNIT_DAYS[parts["unit"]]
    middle = today - timedelta(unit * (_COUNTS.get(parts["count"]) or int(parts["count"])))
    yield middle - timedelta(unit // 2), middle + timedelta(unit // 2)


def _units_back(count: int, unit: str | None = None) -> _Reader:
    """Reads the calendar day, week, month or year so many before the present one."""

    def read(parts: dict[str, str], today: date) -> Iterator[Period]:
        days = _UNIT_DAYS[unit or parts["unit"]]
        if days == _UNIT_DAYS["year"]:
            yield _year(today.year - count)
        elif days == _UNIT_DAYS["month"]:
            year, month = divmod(today.year * 12 + today.month - 1 - count, 12)
            yield _month(year, month + 1)
        else:
            first = today - timedelta(today.weekday() % days + days * count)
            yield first, first + timedelta(days - 1)

    return read


def _last_weekend(parts: dict[str, str], today: date) -> Iterator[Period]:
    sunday = today - timedelta(today.weekday() + 1)
    yield sunday - timedelta(1), sunday


def _last_weekday(parts: dict[str, str], today: date) -> Iterator[Period]:
    day = today - timedelta((today.weekday() - _WEEKDAYS[parts["weekday"]]) % 7 or 7)
    yield day, day


def _last_month_named(parts: dict[str, str], today: date) -> Iterator[Period]:
    month = _MONTHS[parts["month"]]
    yield _month(today.year - (month >= today.month), month)


def _month_of_last_year(parts: dict[str, str], today: date) -> Iterator[Period]:
    yield _month(today.year - 1, _MONTHS[parts["month"]])


# The most exact forms come first. A bare month or year needs a word before it, because "may" and "march" are
# verbs, Julio and April are people, and 2000 is a price.
_FORMS: list[tuple[re.Pattern[str], _Reader]] = [
    (re.compile(rf"\b(?:{pattern})"), read)
    for pattern, read in [
        (rf"{_YEAR}[-/](?P<month>[01]?[0-9])[-/](?P<day>[0-3]?[0-9])(?![0-9])", _calendar_date),
        (rf"(?P<first>[0-3]?[0-9])[-/.](?P<second>[0-3]?[0-9])[-/.]{_YEAR}", _either_order),
        (rf"{_DAY} (?:of |de )?{_MONTH}(?:{_OF_YEAR})?", _calendar_date),
        (rf"{_MONTH} (?:the )?{_DAY}(?:{_OF_YEAR})?", _calendar_date),
        (rf"{_MONTH}{_OF_YEAR}", _calendar_date),
        (rf"{_MONTH} (?:(?:of )?last year|del ano pasado)\b", _month_of_last_year),
        (rf"last {_MONTH}", _last_month_named),
        (rf"{_MONTH} pasado\b", _last_month_named),
        (rf"(?:in|during|of|early|late|mid|en|durante|(?:mes|principios|mediados|finales) de)[ -]{_MONTH}", _calendar_date),
        (rf"(?:in|during|of|early|late|year|summer|winter|spring|fall|autumn|en|durante|ano|del) {_YEAR}", _calendar_date),
        (rf"{_COUNT} {_UNIT} ago\b", _ago),
        (rf"hace {_COUNT} {_UNIT}", _ago),
        (r"(?:day before yesterday|anteayer|antier|antes de ayer)\b", _units_back(2, "day")),
        (r"(?:yesterday|last night|ayer|anoche)\b", _units_back(1, "day")),
        (r"(?:earlier today|this morning|esta manana)\b", _units_back(0, "day")),
        (r"(?:last weekend|(?:fin de semana|finde) pasado|pasado fin de semana)\b", _last_weekend),
        (rf"(?<!the )(?<!my )(?:last|pasad[oa]) {_UNIT}(?! of)", _units_back(1)),
        (rf"{_UNIT} pasad[oa]\b", _units_back(1)),
        (rf"(?:last|on|el|pasado) {_WEEKDAY}(?! que viene| proximo)", _last_weekday),
    ]
]  # fmt: skip
_MIGHT_NAME_A_DATE = re.compile(
    rf"[0-9]|ayer|\b(?:{'|'.join([*_MONTHS, *_WEEKDAYS])}"
    r"|ago|hace|last|pasad[oa]|yesterday|antier|anoche|today|morning|manana)\b"
)
