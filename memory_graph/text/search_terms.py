"""Text as a builder's search sees it: every word of any script, with its place.

Unlike recall, it keeps the commonest words and emoji, since what is looked for is often a whole sentence.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from memory_graph.text.terms import STOP_WORDS, fold, terms_of_words

# In these scripts spaces do not mark off words. SA is Thai, Lao, Khmer, Burmese and their kin.
_UNSPACED = r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{lb=SA}]&&[\p{L}\p{N}]]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
# "C#" and "C++" are words, but "order#4521" is two.
_WORD = rf"{_LETTER}(?:#|[{_LETTER}\p{{M}}\xad]*(?:\+\+)?)"
_PIECE = regex.compile(rf"(?V1)(?P<unspaced>(?={_UNSPACED})\X)|{_WORD}|\p{{Extended_Pictographic}}")
# Vowel points, stretched letters and soft hyphens, which one writer puts in and the next leaves out.
_OPTIONAL = regex.compile(r"(?V1)[[\p{Mn}&&[\p{scx=Arabic}\p{scx=Hebrew}]]\u0640\xad]")


class Term(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_keyword(self) -> bool:
        return self.text not in STOP_WORDS


def search_terms(text: str) -> Iterator[Term]:
    """Yields each word without case, accents or ending. Unspaced text gives its characters and their pairs."""
    last: Term | None = None
    for piece in _PIECE.finditer(text):
        term = Term(_plain(piece[0]), *piece.span())
        if piece["unspaced"]:
            if last and last.end == term.start:
                yield Term(last.text + term.text, last.start, term.end)
            last = term
        yield term


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    folded = fold(_OPTIONAL.sub("", word)).replace("ı", "i")
    return "".join(terms_of_words([folded])) or folded if folded.isascii() else folded
