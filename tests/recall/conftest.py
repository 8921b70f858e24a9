import asyncio
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count

import numpy as np
import platformdirs
import pytest

from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.model.vocabulary import Role
from memory_graph.progress import silent
from memory_graph.ranking.index import IndexedMemory, IndexedMessage, RecallIndex
from memory_graph.ranking.ranking import Query, rank
from memory_graph.text.passages import split_passages

NOW = datetime(2025, 6, 18, 12, tzinfo=UTC)


class History:
    """One user's index, filled through a real model."""

    def __init__(self, embed, model):
        self.embed = embed
        self.model = model
        self.index = RecallIndex()
        self._positions = count()

    def message(self, id, text, session=None, days_ago=30, role=Role.USER, speaker=None):
        spans = split_passages(text)
        vectors = self.embed([text[start:end] for start, end in spans])
        at = NOW - timedelta(days_ago)
        said = IndexedMessage(
            id, session or id, next(self._positions), role, speaker, text, at, spans, vectors
        )
        self.index.put_messages([said])
        return said

    def fact(self, id, text, days_ago=30, by_builder=False, confirmed=True, sources=()):
        at = NOW - timedelta(days_ago)
        fact = IndexedMemory(id, text, self.embed([text])[0], at, at, by_builder, confirmed, sources)
        self.index.put_memories([fact])
        return fact

    def query(self, text, after=None):
        vectors = self.embed([text[start:end] for start, end in split_passages(text)])
        return Query(text, vectors, NOW, self.model, self.embed([after]) if after else None, after or "")

    def hits(self, text, after=None, without_session=None):
        return list(rank(self.index, self.query(text, after), without_session))

    def recalled(self, text, after=None):
        ranking = rank(self.index, self.query(text, after))
        return [hit.item_id for hit in ranking if hit.score >= ranking.cut_off]


@pytest.fixture(scope="session")
def local_embedder():
    return cache(lambda name: load_local_embedder(name, platformdirs.user_cache_path("rastro"), silent))


@pytest.fixture(scope="session")
def vector_of(local_embedder):
    """Embeds each text once in a run, since many tests fill their index with the same ones."""
    return cache(lambda model, text: asyncio.run(local_embedder(model).embed([text]))[0])


@pytest.fixture
def new_history(vector_of):
    def make(model="english"):
        return History(lambda texts: np.array([vector_of(model, text) for text in texts]), model)

    return make


@pytest.fixture
def history(new_history):
    return new_history()
