"""The ways of typing one thing: "don't" and "dont", "Wi-Fi" and "wifi", "50mg" and "50 mg", "Łódź" and "Lodz".

A text is indexed with each compound both in parts and joined, and a query finds it by either.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from more_itertools import split_before

from memory_graph.text.search_terms import Term, search_terms
from memory_graph.text.terms import STOP_WORDS

_JOINT = regex.compile(
    r"""(?x)
    (?<=\p{Cased}) [-\u2010\u2011] (?=[\p{Cased}\d]) | (?<=\d) [-\u2010\u2011] (?=\p{Cased})
    | (?<=\d) [-\u2010\u2011.,] (?=\d{3})                     # "3-5" and "3.5" are not 35.
    | (?<=\p{Cased}) ['’´] (?!(?i:ll|d)\b) (?=\p{Cased})      # "I'll" is not "ill", nor "I'd" an "ID".
    """
)
_LETTERS_AND_NUMBER = regex.compile(r"(?|(\p{Cased}+)(\d+)|(\d+)(\p{Cased}+))")
# In a query, only a quantity is taken apart. "A4" would find every text that has an "a" and a 4.
_QUANTITY = regex.compile(r"(\d+)(\p{Cased}{2,})")
# Unicode does not count these as a letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ʼ": ""})


class QueryWord(NamedTuple):
    """A text has the word if it has either term."""

    text: str
    joined: str
    """The compound that it is a part of, or else the word again."""

    @property
    def is_keyword(self) -> bool:
        return self.text not in STOP_WORDS


def text_terms(text: str) -> Iterator[Term]:
    """Yields every term by which the text can be found, each compound after its parts."""
    for parts, joined in _compounds(text):
        for part in parts:
            yield from _halves(text, part, _LETTERS_AND_NUMBER)
            yield part
        if len(parts) > 1:
            yield joined


def query_words(query: str) -> set[QueryWord]:
    return {
        QueryWord(word.text, joined.text)
        for parts, joined in _compounds(query)
        for part in parts
        for word in _halves(query, part, _QUANTITY) or [part]
    }


def _compounds(text: str) -> Iterator[tuple[Sequence[Term], Term]]:
    """Yields the parts of each compound, and their joined form. Most words are their own only part."""
    after_joints = {joint.end() for joint in _JOINT.finditer(text)}
    terms = map(_in_plain_letters, search_terms(text))
    for parts in split_before(terms, lambda term: term.start not in after_joints):
        if len(parts) == 1:
            yield parts, parts[0]
        else:
            word = "".join(text[part.start : part.end] for part in parts)
            joined = _in_plain_letters(_term(word, parts[0].start, parts[-1].end))
            # The "won" of "won't" would be read as a form of "win".
            yield [joined] if word.lower() == "wont" else parts, joined


def _halves(text: str, term: Term, pattern: regex.Pattern[str]) -> list[Term]:
    """Returns the two groups of the pattern as terms, or nothing if the term does not fit it."""
    found = None if term.text.isalpha() else pattern.fullmatch(text, term.start, term.end)
    return [_in_plain_letters(_term(found[n], *found.span(n))) for n in (1, 2)] if found else []


def _in_plain_letters(term: Term) -> Term:
    if term.text.isascii():
        return term
    plain = "".join(str(unicodedata.decimal(each, each)) for each in term.text.translate(_PLAIN_LETTERS))
    return term if plain == term.text else _term(plain, term.start, term.end)


def _term(word: str, start: int, end: int) -> Term:
    return Term("".join(term.text for term in search_terms(word)), start, end)
