"""Find each number and weekday of a sentence, whole and with its unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from memory_graph.rules.patterns import any_of, pattern, unaccented
from memory_graph.text.calendar import WEEKDAYS
from memory_graph.text.clock_times import clock_times
from memory_graph.text.digits import Numeral
from memory_graph.text.numerals import numerals
from memory_graph.text.quantities import TIME_SCALES, quantities

DAY, TIME = "day", "time"

_DAY = pattern(rf"\b({any_of(' '.join(WEEKDAYS))})s?\b")
_SHARE = pattern(r" ?(?:%|per ?cent\b|por ciento\b)")
_HALF_DAY = pattern(r" ?[ap]\.?m$")
_BEFORE_AN_HOUR = pattern(r"\b(?:at|until|(?:a|hasta) las?) $")


@dataclass(frozen=True, slots=True)
class Value:
    start: int
    end: int
    # A weekday has its number in the week, and a time its hour.
    number: Numeral
    # What it may measure, which a bare number does not say.
    kinds: frozenset[str] = frozenset()

    @property
    def has_unit(self) -> bool:
        return (self.start, self.end) != (self.number.start, self.number.end)


def values_in(text: str) -> list[Value]:
    """Returns the values in order, each in its longest reading."""
    found: list[Value] = []
    for value in sorted(_readings(text), key=lambda each: (each.start, -each.end, not each.kinds)):
        if not found or value.start >= found[-1].end:
            found.append(value)
    return found


def _readings(text: str) -> Iterator[Value]:
    bare, numbers = unaccented(text), numerals(text)
    for day in _DAY.finditer(bare):
        yield Value(*day.span(), Numeral(*day.span(), Decimal(WEEKDAYS[day[1].lower()])), frozenset([DAY]))
    for number in numbers:
        yield Value(number.start, number.end, number)
        if share := _SHARE.match(bare, number.end):
            yield Value(number.start, share.end(), number, frozenset(["share"]))
    for each in quantities(text, numbers):
        kinds = frozenset("duration" if scale in TIME_SCALES else scale for scale in each.scales)
        yield Value(each.start, each.end, each.number, kinds)
    for time in clock_times(text, numbers):
        said = bare[time.start : time.end]
        hour = _HALF_DAY.sub("", said)
        parts = [each for each in numbers if time.start <= each.start < time.end]
        is_marked = hour != said or " " in hour or _BEFORE_AN_HOUR.search(bare, 0, time.start)
        # "9 to 5" is two values.
        if ":" in said or (is_marked and len({each.start for each in parts}) == 1):
            number = Numeral(time.start, time.start + len(hour), parts[0].value)
            yield Value(time.start, time.end, number, frozenset([TIME]))
