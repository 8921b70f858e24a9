"""The calendar in English and Spanish: the names of its months and weekdays, and its periods.

Names are in lower case and without accents, as `plain` and `fold` leave them.
"""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from memory_graph.text.language import Language

Unit = Literal["day", "weekend", "week", "month", "year"]
Days = tuple[date, date]
"""The first and the last."""

MONTH_NAMES: dict[Language, list[str]] = {
    "en": "january february march april may june july august september october november december".split(),
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split(),
}
WEEKDAY_NAMES: dict[Language, list[str]] = {
    "en": "monday tuesday wednesday thursday friday saturday sunday".split(),
    "es": "lunes martes miercoles jueves viernes sabado domingo".split(),
}
# From a name in either language to its number, as in `date.month` and `date.weekday()`.
MONTHS = {name: number for names in MONTH_NAMES.values() for number, name in enumerate(names, 1)}
WEEKDAYS = {name: number for names in WEEKDAY_NAMES.values() for number, name in enumerate(names)}
# "May" and "ago" are words in their own right.
SHORT_MONTHS = {name[:3]: n for name, n in MONTHS.items() if name[:3] not in ("may", "ago")} | {"sept": 9}
CALENDAR_WORDS = frozenset((*MONTHS, *WEEKDAYS, *(f"{day}s" for day in WEEKDAYS)))


@dataclass(frozen=True, slots=True)
class Period:
    """The day, weekend, week, month or year that holds `day`. Weeks begin on Monday."""

    unit: Unit
    day: date

    @property
    def days(self) -> Days:
        day = self.day
        match self.unit:
            case "day":
                return day, day
            case "week" | "weekend":
                sunday = day + timedelta(days=6 - day.weekday())
                return sunday - timedelta(days=6 if self.unit == "week" else 1), sunday
            case "month":
                return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
            case "year":
                return day.replace(month=1, day=1), day.replace(month=12, day=31)

    def name(self, language: Language) -> str:
        """The period as it is written in a sentence, such as "the week of 2026-03-09"."""
        english, (first, _) = language == "en", self.days
        match self.unit:
            case "day":
                return f"{first}" if english else f"el {first}"
            case "weekend":
                return f"{'the weekend of' if english else 'el fin de semana del'} {first}"
            case "week":
                return f"{'the week of' if english else 'la semana del'} {first}"
            case "month":
                month = MONTH_NAMES[language][first.month - 1]
                return f"{month.title()} {first.year}" if english else f"{month} de {first.year}"
            case "year":
                return str(first.year)

    def preposition(self, language: Language) -> str:
        """What goes before the name to say that something happened then."""
        if language == "en":
            return "on " if self.unit in ("day", "weekend") else "in "
        return "en " if self.unit in ("month", "year") else ""


def shifted(day: date, unit: Unit, count: int) -> date:
    """The day that is `count` units later. In a month too short to have it, that month's last day."""
    if unit in ("month", "year"):
        year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit == "year" else 1), 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    return day + timedelta(days=count if unit == "day" else 7 * count)
