"""mem0 with `infer=False`, a local Qdrant, and hybrid search through fastembed."""

import tempfile
from collections.abc import Sequence
from typing import Any
from unittest.mock import patch

from fastembed import SparseTextEmbedding
from mem0 import Memory

from benchmarks.peers.serving import MODEL, embedder, serve

_USER = {"user_id": "user"}


class Mem0:
    def __init__(self, scratch: str, model_folder: str, stop_words: list[str]) -> None:
        self._scratch, self._dense = scratch, embedder(model_folder)
        self._sparse = SparseTextEmbedding(
            "Qdrant/bm25", specific_model_path=scratch, stopwords=set(stop_words)
        )

    def empty(self) -> None:
        folder = tempfile.mkdtemp(dir=self._scratch)
        config = {
            "embedder": {"provider": "fastembed", "config": {"model": MODEL, "embedding_dims": 384}},
            "vector_store": {"provider": "qdrant", "config": {"path": folder, "embedding_model_dims": 384}},
            "llm": {"provider": "openai", "config": {"api_key": "never used"}},
            "history_db_path": f"{folder}/history.db",
        }
        with patch("mem0.embeddings.fastembed.TextEmbedding", return_value=self._dense):
            self._memory = Memory.from_config(config)
        # Left to itself it would fail to download one, and silently fall back to dense search.
        self._memory.vector_store._bm25_encoder = self._sparse

    def add(self, messages: Sequence[dict[str, Any]]) -> None:
        for each in messages:
            said = [{"role": "user", "content": each["line"]}]
            self._memory.add(said, infer=False, metadata={"message_id": each["id"]}, **_USER)
        if not self._memory.vector_store.keyword_search(messages[0]["line"], 1, _USER):
            raise RuntimeError("mem0's keyword search is not working.")

    def search(self, text: str, limit: int) -> list[str]:
        found = self._memory.search(text, top_k=limit, filters=_USER)["results"]
        return [each["metadata"]["message_id"] for each in found]


if __name__ == "__main__":
    serve(Mem0)
