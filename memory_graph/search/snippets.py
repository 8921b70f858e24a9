"""Picks the part of a text that shows why it was found."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from memory_graph.text.search_terms import Term

_STRETCH, _AROUND = 400, 90


class SnippetPart(NamedTuple):
    text: str
    matches: bool


def best_stretch(matches: Sequence[Term]) -> Sequence[Term]:
    """Returns the run of matches that has the most keywords, then the most words, in the fewest characters."""
    held: Counter[str] = Counter()
    first, keywords, best, bounds = 0, 0, (0, 0, 0), (0, 0)
    for last, term in enumerate(matches):
        keywords += term.is_keyword and term.text not in held
        held[term.text] += 1
        while first < last and (held[matches[first].text] > 1 or term.end - matches[first].start > _STRETCH):
            dropped, first = matches[first], first + 1
            held[dropped.text] -= 1
            if not held[dropped.text]:
                del held[dropped.text]
                keywords -= dropped.is_keyword
        if (merit := (keywords, len(held), matches[first].start - term.end)) > best:
            best, bounds = merit, (first, last + 1)
    return matches[slice(*bounds)]


def snippet(text: str, stretch: Sequence[Term]) -> list[SnippetPart]:
    """Returns the stretch with some text around it, or with no stretch the text's beginning. `…` marks a cut."""
    if not stretch:
        return [SnippetPart(_beginning(text, 3 * _AROUND), False)]
    spans = _joined(text, stretch)
    parts = [SnippetPart(_beginning(text[: spans[0][0]][::-1], _AROUND)[::-1], False)]
    for (start, end), (following, _) in zip(spans, [*spans[1:], (0, 0)], strict=True):
        between = text[end:following] if following else _beginning(text[end:], _AROUND)
        parts += [SnippetPart(text[start:end], True), SnippetPart(between, False)]
    return [part for part in parts if part.text]


def _joined(text: str, stretch: Sequence[Term]) -> list[tuple[int, int]]:
    """Makes one span of matches that overlap, or have only a little punctuation between them."""
    spans: list[tuple[int, int]] = []
    for _, start, end in sorted(stretch, key=lambda term: term.start):
        gap = text[spans[-1][1] : start] if spans else None
        if gap is not None and len(gap) <= 3 and not any(map(str.isalnum, gap)):
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _beginning(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    whole_words = text[: longest + 1].rpartition(" ")[0]
    return f"{whole_words if len(whole_words) > longest // 2 else text[:longest]}…"
