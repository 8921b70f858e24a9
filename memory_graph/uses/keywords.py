"""The words of a text that can show where it came from."""

import re
from dataclasses import dataclass
from decimal import Decimal

from memory_graph.text.digits import in_digits
from memory_graph.text.numerals import numerals
from memory_graph.text.terms import content_terms
from memory_graph.text.wording import commonness

Key = str | Decimal

_WORD = re.compile(r"\w+")
_AVOIDED = re.compile(
    r"(\w+)-free\b|\b(?:without|no|instead of|avoid|sin|nada de|en (?:vez|lugar) de|evita) (?:\w{2,3} )?(\w+)",
    re.IGNORECASE,
)
_EVERYDAY, _RARE = 6.0, 3.0  # On the Zipf scale.


@dataclass(frozen=True)
class Keywords:
    idf: dict[Key, float]
    """Of each stem, and of each number by its value: from 0 for an everyday word to 1."""
    names: frozenset[Key]
    numbers: frozenset[Key]
    avoided: frozenset[Key]
    """As in "nut-free" and "sin gluten", which is how a reply quietly honours a memory."""

    @classmethod
    def of(cls, text: str) -> "Keywords":
        # "One" and "una" are mostly no numbers.
        numbers = [each for each in numerals(text) if each.value != 1 or text[each.start].isdigit()]
        idf: dict[Key, float] = {each.value: _idf(text[each.start : each.end]) for each in numbers}
        in_a_number = {at for each in numbers for at in range(each.start, each.end)}
        names: set[Key] = set()
        for place, word in enumerate(_WORD.finditer(text)):
            if not in_a_number.issuperset(range(*word.span())):
                stems = content_terms(word[0])
                idf |= dict.fromkeys(stems, _idf(word[0]))
                names |= stems if place and word[0][0].isupper() else set()
        avoided = content_terms(" ".join(found[1] or found[2] for found in _AVOIDED.finditer(text)))
        return cls(idf, frozenset(names), frozenset(each.value for each in numbers), avoided)


def skimmed(text: str) -> set[Key]:
    """Returns a long text's keys quickly, by passing over the numbers that it spells out."""
    return {*content_terms(text), *(each.value for each in in_digits(text))}


def _idf(word: str) -> float:
    """Goes by how common the word is in its language, since one exchange is too small a corpus."""
    zipf = max(commonness(word, "en"), commonness(word, "es"), _RARE)
    return max(_EVERYDAY - zipf, 0) / (_EVERYDAY - _RARE)
