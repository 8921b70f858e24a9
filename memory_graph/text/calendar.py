"""Days, weeks, months and years on the calendar, and how each is written in English and Spanish."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from memory_graph.text.language import Language

Unit = Literal["day", "weekend", "week", "month", "year"]

MONTHS: dict[Language, list[str]] = {
    "en": [
        *("January", "February", "March", "April", "May", "June"),
        *("July", "August", "September", "October", "November", "December"),
    ],
    "es": [
        *("enero", "febrero", "marzo", "abril", "mayo", "junio"),
        *("julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre"),
    ],
}


@dataclass(frozen=True, slots=True)
class Period:
    """The day, weekend, week, month or year that holds `day`. Weeks begin on Monday."""

    unit: Unit
    day: date

    @property
    def last_day(self) -> date:
        match self.unit:
            case "day":
                return self.day
            case "week" | "weekend":
                return self.day + timedelta(days=6 - self.day.weekday())
            case "month":
                return self.day.replace(day=monthrange(self.day.year, self.day.month)[1])
            case "year":
                return self.day.replace(month=12, day=31)

    def name(self, language: Language) -> str:
        english = language == "en"
        match self.unit:
            case "day":
                return f"{self.day}" if english else f"el {self.day}"
            case "weekend":
                saturday = self.last_day - timedelta(days=1)
                return f"the weekend of {saturday}" if english else f"el fin de semana del {saturday}"
            case "week":
                monday = self.last_day - timedelta(days=6)
                return f"the week of {monday}" if english else f"la semana del {monday}"
            case "month":
                return f"{MONTHS[language][self.day.month - 1]}{' ' if english else ' de '}{self.day.year}"
            case "year":
                return str(self.day.year)

    def preposition(self, language: Language) -> str:
        """What goes before the name to say that something happened then."""
        if language == "en":
            return "on " if self.unit in ("day", "weekend") else "in "
        return "en " if self.unit in ("month", "year") else ""


def shifted(day: date, unit: Unit, count: int) -> date:
    if unit in ("month", "year"):
        year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit == "year" else 1), 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    return day + timedelta(days=count if unit == "day" else 7 * count)
