"""Finds where a text repeats a memory's own words, in any case, accents and word endings, and masks that."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from memory_graph.model.erasures import MASK
from memory_graph.safety.identifiers import dates_and_sums
from memory_graph.text.json_escapes import JSON_ESCAPE
from memory_graph.text.passages import Span
from memory_graph.text.wording import Word, placed_words

Finder = Callable[[str], Iterable[Span]]

_ALWAYS_ENOUGH = 5
_ENOUGH = 0.6

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[\w.+-]+')
_CHARACTER = re.compile(rf"{JSON_ESCAPE.pattern}|.")


class Repeats:
    """A repeat is a run of a wording's words that holds most of its keywords, or a whole phrase.

    A date or a sum alone is no repeat of a wording that says more.
    """

    def __init__(self, wordings: Iterable[str], phrases: Iterable[str] = ()) -> None:
        self._places: dict[str, list[tuple[Sequence[Word], int, int]]] = defaultdict(list)
        wordings, phrases = set(wordings), set(phrases)
        figures = (text[slice(*span)] for text in wordings for span in dates_and_sums(text))
        self._figures = set(map(_stems, figures)) - set(map(_stems, wordings | phrases))
        for whole, texts in ((False, wordings), (True, phrases)):
            for words in map(placed_words, texts):
                keywords = [i for i, word in enumerate(words) if word.is_content]
                if not keywords:  # "Will do it" tells only as a whole.
                    words = [word._replace(is_content=True) for word in words]
                    keywords = list(range(len(words)))
                count = len(keywords)
                needed = count if whole else min(count, _ALWAYS_ENOUGH, max(2, math.ceil(count * _ENOUGH)))
                for i in keywords[: count - needed + 1]:
                    self._places[words[i].stem].append((words, i, needed))

    def spans(self, text: str) -> list[Span]:
        said, spans, covered = placed_words(text), [], 0
        for at, word in enumerate(said):
            for wording, start, needed in self._places.get(word.stem, ()):
                keywords = last = 0
                pairs = zip(wording[start:], said[at : at + len(wording)], strict=False)
                for length, (own, other) in enumerate(pairs, start=1):
                    if own.stem != other.stem:
                        break
                    if own.is_content:
                        keywords, last = keywords + 1, length
                stems = tuple(each.stem for each in said[at : at + last])
                if keywords >= needed and at + last > covered and stems not in self._figures:
                    covered = at + last
                    spans.append((word.start, said[covered - 1].end))
        return spans


def _stems(text: str) -> tuple[str, ...]:
    return tuple(word.stem for word in placed_words(text))


def masked(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = MASK * len(characters[start:end])
    return "".join(characters)


def mask(text: str, find: Finder) -> str:
    return masked(text, find(text))


def mask_json(text: str, find: Finder, spans: Iterable[Span] = ()) -> str:
    """Masks inside a JSON text's names and values, where escapes would hide a repeat. It stays JSON, and as long.

    They also lose whatever of them lies in `spans` of the text as it is written.
    """
    characters, named = list(text), {at for span in spans for at in range(*span)}
    for value, edges, bare_at in _values(text, range(len(text) + 1)):
        lost = (
            []
            if bare_at and value.isalpha()
            else [(edges[left], edges[right]) for left, right in find(value)]
        )
        if named:
            lost += [span for span in pairwise(edges) if not named.isdisjoint(range(*span))]
        if lost and bare_at:
            characters[edges[0] : edges[-1]] = _stand_in(edges[-1] - edges[0], bare_at)
        else:
            for start, end in lost:
                characters[start:end] = MASK * (end - start)
    return "".join(characters)


def strings_in(text: str) -> list[str]:
    """Returns the names and values of a JSON text, or else the text."""
    strings: list[str] = []

    def note(string: str) -> list[Span]:
        strings.append(string)
        return []

    mask_json(text, note)
    return strings


class _Value(NamedTuple):
    text: str
    edges: Sequence[int]
    """Where each of its characters starts in the outermost text, and where the last ends."""
    bare_at: int | None = None
    """For a number, `true`, `false` or `null`, how many JSON texts it is inside."""


def _values(text: str, edges: Sequence[int], depth: int = 1) -> Iterator[_Value]:
    """Yields the names and values of a JSON text, and of any JSON in its strings, or else the text."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        yield _Value(text, edges)
        return
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        if text[start] != '"':
            yield _Value(token[0], edges[start : end + 1], depth)
            continue
        string = json.loads(token[0])
        own = [edges[each.start()] for each in _CHARACTER.finditer(text, start + 1, end)]
        if string.lstrip()[:1] in ("{", "["):
            yield from _values(string, own, depth + 1)
        else:
            yield _Value(string, own)


def _stand_in(length: int, depth: int) -> str:
    """Returns a masked string to take a bare value's place, or a zero where quotes do not fit."""
    if length < 2**depth:
        return "0".ljust(length)
    quote = '"'.rjust(2 ** (depth - 1), "\\")
    return quote + MASK * (length - 2 * len(quote)) + quote
