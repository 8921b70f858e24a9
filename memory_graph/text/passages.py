"""Cuts a message into passages: the unit that is embedded, ranked and quoted as an excerpt."""

import math
import re
from collections.abc import Iterator

from memory_graph.text.sentences import split_sentences, trimmed

Span = tuple[int, int]

# In UTF-8 bytes, which follow a model's tokens across scripts far better than characters do. This is about
# the 128 tokens that the multilingual model reads.
LONGEST_PASSAGE = 480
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
    """Sentences, with any that is too long cut between words, or failing that anywhere."""
    ends = [end for _, end in split_sentences(text)][:-1]
    for left, right in zip([0, *ends], [*ends, len(text)], strict=True):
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
