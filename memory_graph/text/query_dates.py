"""The days that a query names. Unlike a message, a query is about the past, and may mean several periods."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from memory_graph.text import date_grammar as read
from memory_graph.text.calendar import Days, Period, shifted
from memory_graph.text.date_grammar import compiled, count_in, unit_in
from memory_graph.text.terms import fold

_Reader = Callable[[re.Match[str], date], Period | Iterator[Days]]

_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_WORDS_IN_A_SEARCH = 3
_YEARS_SEARCHED = 10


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
    for pattern, reader in (*_PHRASES, _BARE_WEEKDAY) if looks_back else _PHRASES:
        for found in pattern.finditer(rest):
            with suppress(ValueError, OverflowError):  # Beyond the calendar's ends.
                named = reader(found, today)
                periods += [named.days] if isinstance(named, Period) else named
        rest = pattern.sub("|", rest)  # Or "8 May 2023" would also name all of May, and all of 2023.
    return list(dict.fromkeys(periods))


def _phrase(phrase: str, reader: _Reader) -> tuple[re.Pattern[str], _Reader]:
    return compiled(rf"\b(?:{phrase})"), reader


def _a_year_back(found: re.Match[str], today: date) -> Period:
    return read.calendar_date(found, shifted(today, "year", -1))


def _last_weekend(found: re.Match[str], today: date) -> Period:
    return Period("weekend", shifted(today, "week", -1))


def _any_year(found: re.Match[str], today: date) -> Iterator[Days]:
    """Reads a calendar date. With no year, it is that date in each recent year that has it."""
    for back in range(1 if found.groupdict().get("year") else _YEARS_SEARCHED):
        with suppress(ValueError):
            yield read.calendar_date(found, shifted(today, "year", -back)).days


def _either_order(found: re.Match[str], today: date) -> Iterator[Days]:
    one, other, year = map(int, found.groups())
    for day, number in (one, other), (other, one):
        with suppress(ValueError):
            yield Period("day", date(year, number, day)).days


def _around(found: re.Match[str], today: date) -> Iterator[Days]:
    """Reads "two months ago" as the month's worth of days around then, since nobody counts exactly."""
    unit = _DAYS_IN[unit_in(found)]
    middle = today - timedelta(unit * count_in(found))
    yield middle - timedelta(unit // 2), middle + timedelta(unit // 2)


_MONTH = "<month or short>"
_DAY = r"(?P<day>[0-3]?[0-9])(?:<th>|o)?\b"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})\b"
_OF_YEAR = rf"(?:, ?| |, ?of | of | del? ){_YEAR}"
_WITHIN = "in|during|of|early|late|mid|en|durante"

# The most exact come first. A bare month or year needs a word before it, because "may" and "march" are verbs,
# Julio and April are people, and 2000 is a price.
_PHRASES = (
    _phrase(rf"{_YEAR}[-/](?P<month>[01]?[0-9])[-/](?P<day>[0-3]?[0-9])(?![0-9])", _any_year),
    _phrase(rf"([0-3]?[0-9])[-/.]([0-3]?[0-9])[-/.]{_YEAR}", _either_order),
    _phrase(rf"{_DAY} (?:of |de )?{_MONTH}(?:{_OF_YEAR})?", _any_year),
    _phrase(rf"{_MONTH} (?:the )?{_DAY}(?:{_OF_YEAR})?", _any_year),
    _phrase(rf"{_MONTH}{_OF_YEAR}", _any_year),
    _phrase(rf"{_MONTH} (?:(?:of )?last year|del ano pasado)\b", _a_year_back),
    _phrase(rf"last {_MONTH}", read.month(-1)),
    _phrase(rf"{_MONTH} pasado\b", read.month(-1)),
    _phrase(rf"(?:{_WITHIN}|(?:mes|principios|mediados|finales) de)[ -]{_MONTH}", _any_year),
    _phrase(rf"(?:{_WITHIN}|year|summer|winter|spring|fall|autumn|ano|del) {_YEAR}", _any_year),
    _phrase(r"<small count> <units> ago\b", _around),
    _phrase(r"hace <small count> <units>\b", _around),
    _phrase(r"(?:day before yesterday|anteayer|antier|antes de ayer)\b", read.days(-2)),
    _phrase(r"(?:yesterday|last night|ayer|anoche)\b", read.days(-1)),
    _phrase(r"(?:earlier today|this morning|esta manana)\b", read.days(0)),
    _phrase(r"(?:last weekend|(?:fin de semana|finde) pasado|pasado fin de semana)\b", _last_weekend),
    _phrase(r"(?<!the )(?<!my )(?:last|pasad[oa]) <units>\b(?! of)", read.adjacent(-1)),
    _phrase(r"<units> pasad[oa]\b", read.adjacent(-1)),
    _phrase(r"(?:last|pasado) <full weekday>\b", read.weekday(-1)),
    _phrase(r"<full weekday> pasado\b", read.weekday(-1)),
)
# Only for a query that looks back: "can you deliver on Monday?" means the next one.
_BARE_WEEKDAY = _phrase(r"(?:on|el) <full weekday>\b(?! que viene| proximo)", read.weekday(-1))
_LOOKS_BACK = re.compile(
    r"\b(?:did|said|told|talked|discussed|mentioned|happened|remember|remind|recall|summari[sz]e"
    r"|dije|dijiste|conte|comente|hablamos|paso|pedi|hice|recuerd\w+|acuerdas|resume)\b"
)
_ASKS = re.compile(rf"[?¿]|^(?:what|which|who|where|when|how|show|find|que|cual|busca)\b|\b{_YEAR}")
_MIGHT_NAME_A_DATE = compiled(
    r"[0-9]|ayer|\b(?:<month or short>|<full weekday>\b"
    r"|(?:ago|hace|last|pasad[oa]|yesterday|antier|anoche|today|morning|manana)\b)"
)
