"""What someone typed into a list's search box, as patterns for Cypher's `=~`."""

import unicodedata

from memory_graph.model.checks import checked_label
from memory_graph.text.terms import fold

_STROKED = {"d": "đ", "i": "ı", "l": "ł", "o": "ø"}
"""Letters that people type plain, though Unicode does not take them apart."""


def word_patterns(search: str) -> tuple[str, ...]:
    """Returns a Java regular expression for each word. It matches NFKD text that holds it, in any case and accents."""
    folded = unicodedata.normalize("NFKD", fold(checked_label(search.strip(), "search")))
    words = folded.replace(",", " ").split() or [folded]
    return tuple(f"(?isu).*{'(?:ss|ß)'.join(map(_letters, word.split('ss')))}.*" for word in words)


def _letters(word: str) -> str:
    bare = (letter for letter in word if not unicodedata.category(letter).startswith("M"))
    return "".join(rf"[\x{{{ord(letter):x}}}{_STROKED.get(letter, '')}]\p{{M}}*+" for letter in bare)
