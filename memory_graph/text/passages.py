"""Cuts a message into passages: the unit that is embedded, ranked and quoted as an excerpt."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from memory_graph.text.sentences import split_sentences, trimmed

Span = tuple[int, int]

# In UTF-8 bytes, which follow a model's tokens across scripts far better than characters do. This is about
# the 128 tokens that the multilingual model reads.
LONGEST_PASSAGE = 480
_PAUSE = re.compile(r"[,;:](?=\s)|[，、；]")
_UP_TO_LAST_SPACE = re.compile(r".*\S(?=\s)", re.DOTALL)


def split_passages(text: str) -> list[Span]:
    """The passages in order. They hold all the text but the white space between them, so blank text has none."""
    whole = trimmed(text, 0, len(text))
    size = _size(text, *whole)
    if size <= LONGEST_PASSAGE:
        return [whole] if size else []

    # Passages of like size, so that the last is not a stray few words.
    even_share = size / math.ceil(size / LONGEST_PASSAGE)
    passages: list[Span] = []
    for start, end in _pieces(text):
        opened, closed = passages[-1] if passages else (start, start)
        without, with_it = _size(text, opened, closed), _size(text, opened, end)
        evens_out = (without + with_it) / 2 < even_share or end == whole[1]
        if passages and evens_out and with_it <= LONGEST_PASSAGE:
            passages[-1] = (opened, end)
        else:
            passages.append((start, end))
    return passages


def _pieces(text: str) -> Iterator[Span]:
    """Sentences, with any that is too long cut between clauses, or else between words, or else anywhere."""
    cuts = [0]
    for end in [*(end for _, end in split_sentences(text)[:-1]), len(text)]:
        if _size(text, *trimmed(text, cuts[-1], end)) > LONGEST_PASSAGE:
            cuts += [pause.end() for pause in _PAUSE.finditer(text, cuts[-1], end)]
        cuts.append(end)
    for left, right in pairwise(cuts):
        start, end = trimmed(text, left, right)
        while start < end:
            stop = min(end, start + LONGEST_PASSAGE)
            while (excess := _size(text, start, stop) - LONGEST_PASSAGE) > 0:
                stop -= math.ceil(excess / 4)
            if stop < end and (whole_words := _UP_TO_LAST_SPACE.match(text, start, stop + 1)):
                stop = whole_words.end()
            yield start, stop
            start = stop
            while start < end and text[start].isspace():
                start += 1


def _size(text: str, start: int, end: int) -> int:
    return len(text[start:end].encode(errors="surrogatepass"))
