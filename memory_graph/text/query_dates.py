"""The days that a query names, in English or Spanish.

A query is about the past, and its date is a stretch of days rather than an instant.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from memory_graph.text.calendar import Period, Unit, shifted
from memory_graph.text.terms import fold

Days = tuple[date, date]
"""The first and the last."""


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
_UNITS: dict[str, Unit] = {
    **{"day": "day", "week": "week", "month": "month", "year": "year"},
    **{"dia": "day", "semana": "week", "mes": "month", "ano": "year"},
}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_WORDS_IN_A_SEARCH = 3
_YEARS_SEARCHED = 10  # For a date that names no year.

_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th|o)?\b"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})\b"
_OF_YEAR = rf"(?:, ?| |, ?of | of | del? ){_YEAR}"
_UNIT = rf"(?P<unit>{'|'.join(_UNITS)})(?:e?s)?\b"
_COUNT = rf"(?P<count>[0-9]{{1,3}}|{'|'.join(_COUNTS)})"
_WEEKDAY = rf"(?P<weekday>{'|'.join(_WEEKDAYS)})\b"
_WITHIN = "in|during|of|early|late|mid|en|durante"

_Reader = Callable[[dict[str, str], date], Iterator[Days]]


def named_periods(text: str, today: date) -> list[Days]:
    """Each period named. "In June" gives every recent June, and 3/4/2024 both of its readings."""
    rest = " ".join(fold(text).split())
    if not _MIGHT_NAME_A_DATE.search(rest):
        return []
    looks_back = _LOOKS_BACK.search(rest) is not None
    # "Yesterday I signed the lease" gives news; it does not ask what was said yesterday.
    if not (looks_back or _ASKS.search(rest) or rest.count(" ") < _WORDS_IN_A_SEARCH):
        return []
    periods: list[Days] = []
    for pattern, read in [*_FORMS, _BARE_WEEKDAY] if looks_back else _FORMS:
        for match in pattern.finditer(rest):
            with suppress(ValueError, OverflowError):  # No such day.
                periods.extend(read({k: v for k, v in match.groupdict().items() if v}, today))
        rest = pattern.sub("|", rest)  # Or "8 May 2023" would also name all of May, and all of 2023.
    return list(dict.fromkeys(periods))


def _whole(unit: Unit, day: date) -> Days:
    """The day, week, month or year that holds this day."""
    return Period(unit, shifted(day, unit, -1)).last_day + timedelta(1), Period(unit, day).last_day


def _month(year: int, month: int) -> Days:
    return _whole("month", date(year, month, 1))


def _calendar_date(parts: dict[str, str], today: date) -> Iterator[Days]:
    if "month" not in parts:
        yield _whole("year", date(int(parts["year"]), 1, 1))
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


def _either_order(parts: dict[str, str], today: date) -> Iterator[Days]:
    for day, month in (parts["first"], parts["second"]), (parts["second"], parts["first"]):
        if 1 <= int(month) <= 12:
            yield from _calendar_date({"day": day, "month": month, "year": parts["year"]}, today)


def _ago(parts: dict[str, str], today: date) -> Iterator[Days]:
    unit = _DAYS_IN[_UNITS[parts["unit"]]]
    middle = today - timedelta(unit * (_COUNTS.get(parts["count"]) or int(parts["count"])))
    yield middle - timedelta(unit // 2), middle + timedelta(unit // 2)


def _units_back(count: int, fixed_unit: Unit | None = None) -> _Reader:
    """Reads the calendar day, week, month or year so many before the present one."""

    def read(parts: dict[str, str], today: date) -> Iterator[Days]:
        unit = fixed_unit or _UNITS[parts["unit"]]
        yield _whole(unit, shifted(today, unit, -count))

    return read


def _last_weekend(parts: dict[str, str], today: date) -> Iterator[Days]:
    sunday = today - timedelta(today.weekday() + 1)
    yield sunday - timedelta(1), sunday


def _last_weekday(parts: dict[str, str], today: date) -> Iterator[Days]:
    day = today - timedelta((today.weekday() - _WEEKDAYS[parts["weekday"]]) % 7 or 7)
    yield day, day


def _last_month_named(parts: dict[str, str], today: date) -> Iterator[Days]:
    month = _MONTHS[parts["month"]]
    yield _month(today.year - (month >= today.month), month)


def _month_of_last_year(parts: dict[str, str], today: date) -> Iterator[Days]:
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
        (rf"(?:{_WITHIN}|(?:mes|principios|mediados|finales) de)[ -]{_MONTH}", _calendar_date),
        (rf"(?:{_WITHIN}|year|summer|winter|spring|fall|autumn|ano|del) {_YEAR}", _calendar_date),
        (rf"{_COUNT} {_UNIT} ago\b", _ago),
        (rf"hace {_COUNT} {_UNIT}", _ago),
        (r"(?:day before yesterday|anteayer|antier|antes de ayer)\b", _units_back(2, "day")),
        (r"(?:yesterday|last night|ayer|anoche)\b", _units_back(1, "day")),
        (r"(?:earlier today|this morning|esta manana)\b", _units_back(0, "day")),
        (r"(?:last weekend|(?:fin de semana|finde) pasado|pasado fin de semana)\b", _last_weekend),
        (rf"(?<!the )(?<!my )(?:last|pasad[oa]) {_UNIT}(?! of)", _units_back(1)),
        (rf"{_UNIT} pasad[oa]\b", _units_back(1)),
        (rf"(?:last|pasado) {_WEEKDAY}", _last_weekday),
        (rf"{_WEEKDAY} pasado\b", _last_weekday),
    ]
]
# Only for a query that looks back: "can you deliver on Monday?" means the next one.
_BARE_WEEKDAY = (re.compile(rf"\b(?:on|el) {_WEEKDAY}(?! que viene| proximo)"), _last_weekday)
_LOOKS_BACK = re.compile(
    r"\b(?:did|said|told|talked|discussed|mentioned|happened|remember|remind|recall|summari[sz]e"
    r"|dije|dijiste|conte|comente|hablamos|paso|pedi|hice|recuerd\w+|acuerdas|resume)\b"
)
_ASKS = re.compile(rf"[?¿]|^(?:what|which|who|where|when|how|show|find|que|cual|busca)\b|\b{_YEAR}")
_MIGHT_NAME_A_DATE = re.compile(
    rf"[0-9]|ayer|\b(?:{'|'.join([*_MONTHS, *_WEEKDAYS])}"
    r"|ago|hace|last|pasad[oa]|yesterday|antier|anoche|today|morning|manana)\b"
)
