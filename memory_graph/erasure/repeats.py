"""Finds where a text repeats a memory's own words, in any case, accents and word endings."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from memory_graph.model.erasures import MASK
from memory_graph.text.calendar import CALENDAR_WORDS
from memory_graph.text.passages import Span
from memory_graph.text.terms import UNSPACED, content_terms, fold

_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+")
_CODE = re.compile(r"[\w.+-]{1,64}@[\w.-]+\w|\w[\w-]{4,}|\d[\d .-]{5,}\d")
_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")
_ALWAYS_ENOUGH = 5
_ENOUGH = 0.6


class _Word(NamedTuple):
    stem: str
    is_content: bool
    start: int
    end: int


class Repeats:
    """Finds repeats: a run of a wording's words that holds most of its content words, or a whole phrase."""

    def __init__(self, wordings: Iterable[str], phrases: Iterable[str] = ()) -> None:
        self._places: dict[str, list[tuple[Sequence[_Word], int, int]]] = defaultdict(list)
        for whole, texts in ((False, wordings), (True, phrases)):
            for words in map(_words, set(texts)):
                content = [i for i, word in enumerate(words) if word.is_content]
                if not content:  # "Will do it" has no content word, so it counts only as a whole.
                    words = [word._replace(is_content=True) for word in words]
                    content = list(range(len(words)))
                count = len(content)
                needed = count if whole else min(count, _ALWAYS_ENOUGH, max(2, math.ceil(count * _ENOUGH)))
                for i in content[: count - needed + 1]:
                    self._places[words[i].stem].append((words, i, needed))

    def spans(self, text: str) -> list[Span]:
        said, spans, covered = _words(text), [], 0
        for at, word in enumerate(said):
            for wording, start, needed in self._places.get(word.stem, ()):
                content = last = 0
                pairs = zip(wording[start:], said[at : at + len(wording)], strict=False)
                for length, (own, other) in enumerate(pairs, start=1):
                    if own.stem != other.stem:
                        break
                    if own.is_content:
                        content, last = content + 1, length
                if content >= needed and at + last > covered:
                    covered = at + last
                    spans.append((word.start, said[covered - 1].end))
        return spans

    def mask(self, text: str) -> str:
        return masked(text, self.spans(text))

    def mask_json(self, text: str) -> str:
        """Masks repeats inside JSON's strings, where escapes would hide one, and so that it is still JSON."""
        try:
            value = json.loads(text)
            changed = self._masked_value(value)
        except (ValueError, RecursionError):
            return self.mask(text)
        return text if changed == value else json.dumps(changed, ensure_ascii=False)

    def _masked_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.mask(name): self._masked_value(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._masked_value(each) for each in value]
        if isinstance(value, str):
            return self.mask_json(value) if value.lstrip()[:1] in ("{", "[") else self.mask(value)
        hidden = self.mask(str(value)) if type(value) in (int, float) else ""
        return hidden if MASK in hidden else value


def masked(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = MASK * len(characters[start:end])
    return "".join(characters)


def codes_in(text: str) -> Iterator[str]:
    """Yields the addresses and long numbers, which identify someone without the words around them."""
    for found in _CODE.findall(text):
        if ("@" in found or any(map(str.isdigit, found))) and not _DATE.fullmatch(found):
            yield found


def names_in(text: str) -> Iterator[str]:
    """Yields the words with a capital that no sentence or calendar explains."""
    for word in _words(text):
        spelled = text[word.start : word.end]
        opens = text[: word.start].rstrip(' "“¿¡')[-1:] in ("", ".", "!", "?", ":")
        if word.is_content and spelled[0].isupper() and not opens and fold(spelled) not in CALENDAR_WORDS:
            yield spelled


def _words(text: str) -> list[_Word]:
    return [_Word(*_stem(found[0]), *found.span()) for found in _WORD.finditer(text)]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> tuple[str, bool]:
    terms = content_terms(word)
    return min(terms, default=fold(word)), bool(terms)
