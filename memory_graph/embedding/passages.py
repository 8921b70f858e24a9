"""Embeds texts passage by passage."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from memory_graph.model.vectors import Vectors
from memory_graph.text.passages import Span, split_passages

Embed = Callable[[Sequence[str]], Awaitable[Vectors]]
Embedded = list[tuple[list[Span], Vectors]]
"""For each text, its passages and a row for each."""


class Prefetched(NamedTuple):
    """An embedding that was started before it was needed, so that other work could overlap with it."""

    text: str
    embedding: asyncio.Future[Embedded]


def prefetch(embed: Embed, text: str) -> Prefetched:
    embedding = asyncio.ensure_future(embed_passages(embed, [text]))
    # If nobody comes to ask, a failure is of no interest.
    embedding.add_done_callback(lambda done: done.cancelled() or done.exception())
    return Prefetched(text, embedding)


async def embed_passages(
    embed: Embed, texts: Sequence[str], prefetched: Prefetched | None = None
) -> Embedded:
    if not texts:
        return []
    if prefetched and list(texts) == [prefetched.text]:
        return await prefetched.embedding
    spans = [split_passages(text) for text in texts]
    passages = [text[start:end] for text, each in zip(texts, spans, strict=True) for start, end in each]
    vectors = await embed(passages)
    ends = accumulate(map(len, spans))
    return [(each, vectors[end - len(each) : end]) for each, end in zip(spans, ends, strict=True)]
