"""What an embedder promises, and the local one."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np
from more_itertools import chunked

from memory_graph.local_models.catalogue import EMBEDDING_DIMENSIONS, EMBEDDING_MODELS
from memory_graph.local_models.inference import LoadedModel
from memory_graph.model.errors import StartupError
from memory_graph.model.vectors import Vectors
from memory_graph.progress import Progress

_SMALL_BATCH = 8
_PIECE = 2
_THREADS = min(os.cpu_count() or 1, 8)


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """The model's name. It is stored beside each vector, so that those of two models are never mixed."""

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """Returns one row of unit length for each text."""


def load_local_embedder(name: str, cache: Path, progress: Progress) -> Embedder:
    """Loads a local model, and blocks meanwhile. Only the first call for a cache folder uses the network."""
    if name not in EMBEDDING_MODELS:
        raise StartupError(
            f"No local embedding model is called {name!r}. Use {' or '.join(EMBEDDING_MODELS)}."
        )
    return _LocalEmbedder(name, LoadedModel(EMBEDDING_MODELS[name], cache, progress))


class _LocalEmbedder:
    def __init__(self, name: str, model: LoadedModel) -> None:
        self.name = name
        self._model = model
        # Two queues, so that a turn never waits behind an import.
        self._live = ThreadPoolExecutor(_THREADS, "embed-live")
        self._bulk = ThreadPoolExecutor(_THREADS, "embed-bulk")

    async def embed(self, texts: Sequence[str]) -> Vectors:
        loop = asyncio.get_running_loop()
        if len(texts) <= _SMALL_BATCH:
            return await loop.run_in_executor(self._live, self._embed_each, texts)
        # A few small pieces are queued at a time, so that no thread idles, big batches take turns and a
        # cancelled one stops.
        places = asyncio.Semaphore(2 * _THREADS)

        async def embed_piece(piece: Sequence[str]) -> Vectors:
            async with places:
                return await loop.run_in_executor(self._bulk, self._embed_each, piece)

        return np.concatenate(await asyncio.gather(*map(embed_piece, chunked(texts, _PIECE))))

    def _embed_each(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), EMBEDDING_DIMENSIONS), np.float32)
        for row, text in enumerate(texts):
            pooled = self._model.run("last_hidden_state", text).sum(axis=0)
            vectors[row] = pooled / np.sqrt(pooled @ pooled)
        return vectors
