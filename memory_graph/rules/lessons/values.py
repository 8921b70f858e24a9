"""Read the numbers, times and days of a note, so that two wordings of one value compare equal."""

import re
from dataclasses import dataclass, field

from memory_graph.text.calendar import MONTHS, WEEKDAYS

_NUMBER_WORDS = {
    word: str(value)
    for value, spellings in {
        1: "one", 2: "two dos", 3: "three tres", 4: "four cuatro", 5: "five cinco", 6: "six seis",
        7: "seven siete", 8: "eight ocho", 9: "nine nueve", 10: "ten diez", 11: "eleven", 12: "twelve doce",
        14: "fourteen catorce", 15: "fifteen quince", 20: "twenty veinte", 30: "thirty treinta",
        40: "forty cuarenta", 50: "fifty cincuenta", 60: "sixty sesenta", 90: "ninety noventa", 100: "cien",
    }.items()
    for word in spellings.split()
}  # fmt: skip
_MINUTES_IN = {
    "min": 1, "hour": 60, "hora": 60, "day": 1440, "dia": 1440, "week": 10_080, "semana": 10_080,
    "month": 43_200, "mes": 43_200, "year": 518_400, "ano": 518_400,
}  # fmt: skip
_DAY = f"({'|'.join(WEEKDAYS)})s?"
_MONTH = f"({'|'.join(MONTHS)})"
_SPELT = re.compile(
    rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b"
    r"|(?<!euros )(?<!times )(?<!\d )\b(?:a|un|una)(?= (?:week|month|year|semana|mes|ano|hora)\b)"
)
_DAY_RANGE = re.compile(rf"\b(?:from |de )?{_DAY}(?: (?:to|through|a) | ?[-–] ?){_DAY}\b")
_WORKING_WEEK = re.compile(r"\b(?:weekdays?|entre semana)\b")
_WEEKEND = re.compile(r"\b(?:weekends?|fin(?:es)? de semana)\b")
_ONE_DAY = re.compile(rf"\b{_DAY}\b")
_DATE = re.compile(
    rf"\b(?:(\d\d?)(?:st|nd|rd|th)? (?:de |of )?{_MONTH}"
    rf"|{_MONTH} (\d\d?)(?:st|nd|rd|th)?)\b(?:,? (?:de )?\d{{4}}\b)?"
)
_RESOLVED_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_NOT_A_CLOCK = (
    r"(?![\d%€]|[.,]\d| ?(?:%|€|euro|dol|pound|peso|day|dia|week|semana|month|mes|year|ano|hour|min"
    r"|business|working|horas? hab))"
)
_CLOCK = r"(\d\d?)(?:[:.](\d\d))?(?: ?(?:[ap]\.?m\b\.?|h\b|o'clock))?"
_HOURS = re.compile(
    rf"\b(?:(?:from|de|between|entre) (?:las )?)?{_CLOCK}(?: (?:to|until|a|hasta) (?:las )?"
    rf"| ?[-–] ?){_CLOCK}{_NOT_A_CLOCK}(?! horas)"
)
_TIME = re.compile(
    r"\b(?:(at|a las?|until|hasta las?|before|antes de las?|after|despues de las?) "
    rf"|(?=\d\d?(?::\d\d| ?[ap]m\b))){_CLOCK}{_NOT_A_CLOCK}"
)
_ROLES = {
    "over": "over|above|more than|at least|from|mas de|(?:superior|mayor)(?:es)? (?:a|de)|a partir de|desde",
    "under": "under|below|less than|menos de|(?:inferior|menor)(?:es)? (?:a|de)",
    "after": "after|despues de|pasados",
    "": "up to|within|hasta|dentro de",
}
_AMOUNT = re.compile(
    rf"(?:\b(?P<role>{'|'.join(_ROLES.values())}) )?(?P<sign>[$€£] ?)?"
    r"(?<![\w.,])(?P<number>\d+(?:[.,]\d+)*(?:(?:-| to | a )\d+)?)[ -]?(?:(?:business|working) )?"
    r"(?P<unit>[%€$£]|per ?cent\b|por ciento\b|[a-z]+\b)?(?: (?:habiles|laborables)\b)?"
)
_CURRENCIES = {"€": "€|euros?|eur", "$": r"\$|dollars?|dolar(?:es)?|usd|pesos?", "£": "£|pounds?|libras?"}
_DURATION = re.compile(rf"({'|'.join(_MINUTES_IN)})(?:ute|uto)?(?:e?s)?")
_FREE = re.compile(r"(?<!-)(?<!feel )(?<!gluten )\b(?:free(?: of charge)?|gratis|gratuit[oa]s?)\b")
# A number attached to one of these is its size; attached to anything else it picks one kind out of several.
_MEASURED = (
    r"(?:warranty|guarantee|trial|discount|fee|deposit|charge|notice|limit|minimum|maximum|return|refund"
    r"|garantia|prueba|descuento|plazo|fianza|limite|minimo|maximo|comision|recargo|precio|coste"
    r"|costo|es|son)"
)
_MEASURES_NEXT = re.compile(rf" {_MEASURED}")
_MEASURES_LAST = re.compile(rf"\b{_MEASURED} de $")
_NOUN_NEXT = re.compile(r" (?!(?:a|an|per|for|to|in|on|of|and|or|each|if|de|por|en|al|para|y|si)\b)[a-z]")
_LABEL = re.compile(
    r"^(?:(?:the|el|la) )?(?!for |max)\w+ $|\b(?:room|plan|zone|size|line|level|sala|zona|talla|linea) $"
)
_STATED = re.compile(r"(?:\b(?:is|are|costs?|es|son|cuestan?)(?: now)?|:) $")


@dataclass(slots=True)
class Values:
    """What a note states, by the question each value answers: "price", "over price", "time"."""

    amounts: dict[str, str] = field(default_factory=dict)
    currency: str = ""
    days: set[str] = field(default_factory=set)
    has_day_range: bool = False

    def add(self, question: str, answer: str) -> str:
        while question in self.amounts:
            question += "'"
        self.amounts[question] = answer
        return " "


def take_values(words: str) -> tuple[Values, str]:
    """The values of a plain note, and the words that are left to say what it is about."""
    values = Values()
    words = _SPELT.sub(lambda found: _NUMBER_WORDS.get(found[0], "1"), words)
    words = _take_days(words, values)
    words = _HOURS.sub(lambda found: values.add("time range", _clock(*found.groups())), words)
    words = _TIME.sub(lambda found: values.add(_time_role(found[1]), _clock(found[2], found[3])), words)
    words = _AMOUNT.sub(lambda found: _take_amount(found, values), words)
    return values, _FREE.sub(lambda _: values.add("price", "0"), words)


def _take_days(words: str, values: Values) -> str:
    def take(*days: object) -> str:
        values.days.update(map(str, days))
        values.has_day_range |= len(days) > 1
        return " "

    def take_range(found: re.Match[str]) -> str:
        first, last = WEEKDAYS[found[1]], WEEKDAYS[found[2]]
        return take(*((first + step) % 7 for step in range((last - first) % 7 + 1)))

    words = _RESOLVED_DATE.sub(lambda found: take(found[0]), words)
    words = _DAY_RANGE.sub(take_range, words)
    words = _WORKING_WEEK.sub(lambda _: take(*range(5)), words)
    words = _WEEKEND.sub(lambda _: take(5, 6), words)
    words = _ONE_DAY.sub(lambda found: take(WEEKDAYS[found[1]]), words)
    return _DATE.sub(lambda found: take(f"{found[1] or found[4]} {found[2] or found[3]}"), words)


def _time_role(preposition: str | None) -> str:
    return "time" if preposition in (None, "at", "a la", "a las") else f"time {preposition}"


def _clock(*hours_and_minutes: str | None) -> str:
    """On a twelve-hour dial, because "at 6" is how most people say 18:00."""
    parts = [int(part or 0) for part in hours_and_minutes]
    return " ".join(f"{hour % 12}:{minute}" for hour, minute in zip(parts[::2], parts[1::2], strict=True))


def _take_amount(found: re.Match[str], values: Values) -> str:
    unit = (found["sign"] or found["unit"] or "").strip()
    left_over = f" {found['unit'] or ''} " if found["sign"] else " "
    number = re.sub(r"[.,](?=\d{3}\b)|[.,]00?$", "", found["number"]).replace(",", ".")
    number = re.sub(r"(\.\d)0$", r"\1", re.sub(" to | a ", "-", number))
    role = next((name for name, said in _ROLES.items() if re.fullmatch(said, found["role"] or "")), "")
    before = found.string[max(0, found.start() - 24) : found.start()]
    if not found["role"] and _names_a_kind(found, before, unit):
        return found[0]
    if unit in ("%", "percent", "per cent", "por ciento"):
        kind = "share"
    elif currency := next((sign for sign, said in _CURRENCIES.items() if re.fullmatch(said, unit)), ""):
        kind, values.currency = "price", currency
    elif duration := _DURATION.fullmatch(unit):
        kind = "duration"
        number = (
            f"{int(number) * _MINUTES_IN[duration[1]]}" if number.isdecimal() else f"{number} {duration[1]}"
        )
    elif found["role"] or _STATED.search(before) or (unit.endswith("s") and not _LABEL.search(before)):
        kind, left_over = "count", f" {unit} "
    else:
        return found[0]  # "Room 4" and "iPhone 15" are names.
    values.add(f"{role} {kind}".strip(), number)
    return left_over


def _names_a_kind(found: re.Match[str], before: str, unit: str) -> bool:
    """True of "a 2-hour rental" and "tarjetas de 20 euros", and not of "a 2-year warranty"."""
    if before.endswith(" de "):
        return not _MEASURES_LAST.search(before)
    is_singular = unit.isalpha() and not unit.endswith("s") and found["number"] != "1"
    after = found.string[found.end() : found.end() + 16]
    return is_singular and bool(_NOUN_NEXT.match(after)) and not _MEASURES_NEXT.match(after)
