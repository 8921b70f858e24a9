"""Embeds what a request says."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from itertools import accumulate

from memory_graph.embedding.embedders import Vectors
from memory_graph.llm import ModelError
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.services import Services
from memory_graph.text.passages import Span, split_passages

Embedded = list[tuple[list[Span], Vectors]]

_LONGEST_BEGUN_EARLY = 2000
_begun: ContextVar[tuple[str, asyncio.Future[Embedded]] | None] = ContextVar("begun", default=None)


@asynccontextmanager
async def embedding_early(services: Services, text: str | None) -> AsyncIterator[None]:
    """Starts on a text that the block will most likely embed, so that the block's other work overlaps."""
    if not text or text.isspace() or len(text) > _LONGEST_BEGUN_EARLY:
        yield
        return
    embedding = asyncio.ensure_future(_embed_passages(services, [text]))
    # If nobody comes to ask, a failure is of no interest.
    embedding.add_done_callback(lambda done: done.cancelled() or done.exception())
    token = _begun.set((text, embedding))
    try:
        await asyncio.sleep(0)
        yield
    finally:
        _begun.reset(token)


async def embed(services: Services, texts: Sequence[str]) -> Vectors:
    try:
        with services.metrics.stage("embed"):
            return await services.embedder.embed(texts)
    except ModelError as error:
        raise Refusal(ErrorCode.MODEL_FAILED, f"{error} Nothing was stored.") from error


async def embed_passages(services: Services, texts: Sequence[str]) -> Embedded:
    if (begun := _begun.get()) and list(texts) == [begun[0]]:
        return await begun[1]
    return await _embed_passages(services, texts) if texts else []


async def _embed_passages(services: Services, texts: Sequence[str]) -> Embedded:
    spans = [split_passages(text) for text in texts]
    passages = [text[start:end] for text, each in zip(texts, spans, strict=True) for start, end in each]
    vectors = await embed(services, passages)
    ends = accumulate(map(len, spans))
    return [(each, vectors[end - len(each) : end]) for each, end in zip(spans, ends, strict=True)]
