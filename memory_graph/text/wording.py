"""A text's words in their places, and how common each is."""

import math
import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from memory_graph.text.language import Language
from memory_graph.text.terms import UNSPACED, content_terms, fold

_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+")
_FORMS_ADDED_UP = 4000


class Word(NamedTuple):
    spelled: str
    stem: str
    is_content: bool
    start: int
    end: int


def placed_words(text: str) -> list[Word]:
    return [Word(found[0], *_stem(found[0]), *found.span()) for found in _WORD.finditer(text)]


def commonness(spelled: str, language: str) -> float:
    """Returns how common a word is, on the Zipf scale: 3 is once in a million words, and 6 once in a thousand."""
    import wordfreq  # Loading it takes a while, and most processes never ask.

    return wordfreq.zipf_frequency(spelled, language, "small")


def commonness_of_forms(word: Word, language: Language) -> float:
    """Returns how common a word is with any ending, since "likes" is as everyday as "like"."""
    return max(commonness(word.spelled, language), _common_stems(language).get(word.stem, 0))


@cache
def _common_stems(language: Language) -> dict[str, float]:
    import wordfreq

    shares, totals = wordfreq.get_frequency_dict(language, "small"), defaultdict[str, float](float)
    for spelled in wordfreq.top_n_list(language, _FORMS_ADDED_UP, "small"):
        if spelled.isalpha():
            totals[_stem(spelled)[0]] += shares[spelled]
    return {stem: math.log10(share) + 9 for stem, share in totals.items()}


@lru_cache(maxsize=20_000)
def _stem(word: str) -> tuple[str, bool]:
    terms = content_terms(word)
    return min(terms, default=fold(word)), bool(terms)
