"""Tell a name from an ordinary word where no capital shows it.

A name is spelled alike in every language, so a word that is far commoner in its own language than in others is none.
"""

from collections import Counter
from collections.abc import Iterator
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
    own = dict(_rarest_first(language, _RAREST))
    shared: Counter[str] = Counter()
    for other in _OTHER_LANGUAGES:
        abroad = _rarest_first(other, 0)
        shared.update({word for word, zipf in abroad if word in own and own[word] - zipf <= _GAP[language]})
    return frozenset(word for word in own if 2 * shared[word] < len(_OTHER_LANGUAGES))


def _rarest_first(language: str, rarest: float) -> Iterator[tuple[str, float]]:
    """Reads wordfreq's long list from its file, since its look-ups would keep the whole list in memory."""
    import wordfreq

    bands = wordfreq.read_cBpack(wordfreq.available_languages("large")[language])
    for centibels in reversed(range(min(len(bands), round((9 - rarest) * 100)))):
        yield from (
            (word if word.isascii() else plain(word), 9 - centibels / 100) for word in bands[centibels]
        )
