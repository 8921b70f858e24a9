"""Finds where a text repeats a memory's own words, in any case, accents and word endings, and masks that."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from memory_graph.model.erasures import MASK
from memory_graph.text.passages import Span
from memory_graph.text.wording import Word, placed_words

Finder = Callable[[str], Iterable[Span]]

_ALWAYS_ENOUGH = 5
_ENOUGH = 0.6


class Repeats:
    """A repeat is a run of a wording's words that holds most of its keywords, or a whole phrase."""

    def __init__(self, wordings: Iterable[str], phrases: Iterable[str] = ()) -> None:
        self._places: dict[str, list[tuple[Sequence[Word], int, int]]] = defaultdict(list)
        for whole, texts in ((False, wordings), (True, phrases)):
            for words in map(placed_words, set(texts)):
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
                if keywords >= needed and at + last > covered:
                    covered = at + last
                    spans.append((word.start, said[covered - 1].end))
        return spans


def masked(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = MASK * len(characters[start:end])
    return "".join(characters)


def mask(text: str, find: Finder) -> str:
    return masked(text, find(text))


def mask_json(text: str, find: Finder) -> str:
    """Masks inside a JSON text's strings, where escapes would hide a repeat, and so that it is still JSON."""
    try:
        value = json.loads(text)
        changed = _masked_value(value, find)
    except (ValueError, RecursionError):
        return mask(text, find)
    return text if changed == value else json.dumps(changed, ensure_ascii=False)


def strings_in(text: str) -> list[str]:
    """Returns the names and values of a JSON text, or else the text."""
    strings: list[str] = []

    def note(string: str) -> list[Span]:
        strings.append(string)
        return []

    mask_json(text, note)
    return strings


def _masked_value(value: Any, find: Finder) -> Any:
    if isinstance(value, dict):
        return {mask(name, find): _masked_value(each, find) for name, each in value.items()}
    if isinstance(value, list):
        return [_masked_value(each, find) for each in value]
    if isinstance(value, str):
        return mask_json(value, find) if value.lstrip()[:1] in ("{", "[") else mask(value, find)
    hidden = mask(str(value), find) if type(value) in (int, float) else ""
    return hidden if MASK in hidden else value
