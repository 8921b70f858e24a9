"""Notices a restatement that has slipped into the other language, as small models' do."""

from memory_graph.text.language import language_of
from memory_graph.text.terms import words

_SMALL_WORDS = {
    "en": frozenset("the is has are was in to of and with for user lives likes does not i my am".split()),
    "es": frozenset(
        "el la los las es tiene en de que y con para usuario vive gusta su un una mi soy".split()
    ),
}


def is_translation(restatement: str, original: str) -> bool:
    """Whether the two are in different languages.

    Short texts are easily misjudged, so each must show a small word of its language that the other lacks.
    """
    now, before = language_of(restatement), language_of(original)
    new, old = set(words(restatement)), set(words(original))
    return now != before and bool(_SMALL_WORDS[now] & new - old) and bool(_SMALL_WORDS[before] & old - new)
