"""Tell a name from an ordinary word where no capital shows it.

A name is spelled alike in every language, so a word that is far commoner in its own language than in others is none.
"""

from collections import Counter
from functools import cache

from memory_graph.text.language import Language
from memory_graph.text.plain import plain

_OTHER_LANGUAGES = ("de", "fr", "nl")
# Both are on the Zipf scale. Other languages borrow more from English, so its words stand out less.
_RAREST = 2.5
_GAP: dict[Language, float] = {"en": 1.25, "es": 2.3}


def is_ordinary(word: str, language: Language) -> bool:
    return plain(word) in _ordinary_words(language)


@cache
def _ordinary_words(language: Language) -> frozenset[str]:
    """Returns the words that stand out against most of the other languages."""
    own = _commonness(language, _RAREST)
    votes: Counter[str] = Counter()
    for other in _OTHER_LANGUAGES:
        abroad = _commonness(other, 0)
        votes.update(word for word, zipf in own.items() if zipf - abroad.get(word, 0) > _GAP[language])
    return frozenset(word for word, count in votes.items() if 2 * count > len(_OTHER_LANGUAGES))


def _commonness(language: str, rarest: float) -> dict[str, float]:
    """Reads wordfreq's long list from its file, since its look-ups would keep the whole list in memory."""
    import wordfreq

    bands = wordfreq.read_cBpack(wordfreq.available_languages("large")[language])
    found: dict[str, float] = {}
    for centibels, words in enumerate(bands[: round((9 - rarest) * 100)]):
        for word in words:
            found.setdefault(word if word.isascii() else plain(word), 9 - centibels / 100)
    return found
