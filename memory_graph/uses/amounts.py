"""Whether a reply gives another price, count or weekday than a statement does."""

import re
from collections.abc import Iterator
from decimal import Decimal

from memory_graph.text.calendar import WEEKDAYS
from memory_graph.text.numerals import numerals
from memory_graph.text.terms import terms, words

_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_BEFORE = re.compile(r"[$£€]$|\b[A-Z]\w+(?= $)")  # As in "£45" and "Python 3.9".
_AFTER = re.compile(r"\s*([%€]|\w+)")
_REACH = 30


def gives_another(statement: str, sentence: str, context: str) -> bool:
    """The context is the whole reply and the user's message. A value that it repeats was not replaced."""
    if _weekdays(statement) - _weekdays(context) and _weekdays(sentence) - _weekdays(statement):
        return True
    own, around = ({each.value for each in numerals(text)} for text in (statement, context))
    return any(
        unit == other_unit and not any(_works_out(given, value, each) for each in around - own - {given})
        for unit, value in _amounts(statement)
        if value not in around
        for other_unit, given in _amounts(sentence)
        if given not in own
    )


def _works_out(result: Decimal, one: Decimal, other: Decimal) -> bool:
    """As in "four seats come to $96", of a seat that costs $24."""
    return result in (one * other, one + other, abs(one - other))


def _amounts(text: str) -> Iterator[tuple[list[str] | str, Decimal]]:
    """Yields each number that has a unit, after that unit."""
    for start, end, value in numerals(text):
        before, after = _BEFORE.search(text, max(start - _REACH, 0), start), _AFTER.match(text, end)
        for unit in (before and before[0], after and after[1]):
            if unit and (stems := unit if unit == "%" else terms(_CURRENCIES.get(unit, unit))):
                yield stems, value


def _weekdays(text: str) -> set[int]:
    return {
        WEEKDAYS[day] for word in words(text) for day in (word, word.removesuffix("s")) if day in WEEKDAYS
    }
