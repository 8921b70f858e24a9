"""Spares an embedder the texts that it has lately seen."""

import hashlib
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache

from memory_graph.embedding.embedders import Embedder
from memory_graph.model.vectors import Vectors

_MOST_KEPT = 10_000  # About 18 MB.


class RecentVectors(LRUCache[bytes, Vectors]):
    """One model's vectors, each under its text's hash, so that no text outlasts its erasure here."""

    def __init__(self) -> None:
        super().__init__(_MOST_KEPT)


class CachingEmbedder:
    def __init__(self, embedder: Embedder, known: RecentVectors) -> None:
        self.name = embedder.name
        self._embedder = embedder
        self._known = known

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """Embeds the new ones one at a time, so that no turn's message waits behind them."""
        return np.stack([await self._vector(text) for text in texts])

    async def _vector(self, text: str) -> Vectors:
        key = hashlib.sha256(text.encode()).digest()
        if (vector := self._known.get(key)) is None:
            vector = self._known[key] = (await self._embedder.embed([text]))[0]
        return vector
