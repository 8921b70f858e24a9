"""What an embedder promises, and the local one."""

import asyncio
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np
from more_itertools import chunked

from memory_graph.embedding.model_files import GRAPH, LOCAL_MODELS, TOKENIZER, ensure_model
from memory_graph.model.errors import StartupError
from memory_graph.model.vectors import Vectors
from memory_graph.progress import Progress

_SMALL_BATCH = 8
_PIECE = 2
_THREADS = min(os.cpu_count() or 1, 8)
_LONGEST_TEXT = 8_000  # Far more than a model reads; it only spares the tokenizer.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """The model's name. It is stored beside each vector, so that those of two models are never mixed."""

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """Returns one row of unit length for each text."""


def load_local_embedder(name: str, cache: Path, progress: Progress) -> Embedder:
    """Loads a local model, and blocks meanwhile. Only the first call for a cache folder uses the network."""
    if name not in LOCAL_MODELS:
        raise StartupError(f"No local embedding model is called {name!r}. Use {' or '.join(LOCAL_MODELS)}.")
    return _LocalEmbedder(name, ensure_model(name, cache, progress))


class _LocalEmbedder:
    """Runs each text alone, on one thread.

    An int8 model scales its activations over the whole batch, so in a batch a text's vector would depend on
    its company. On a processor, batching would save little anyway.
    """

    def __init__(self, name: str, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read when the library is imported.
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # No pool, so nothing spins.
        options.log_severity_level = 3
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        except Exception as error:  # Neither library has a narrower base class.
            raise StartupError(
                f"Could not load the {name} embedding model: {error}\n"
                f"Delete {folder} and start again to download it afresh."
            ) from error
        self.name = name
        self._model = LOCAL_MODELS[name]
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._model.max_tokens)
        self._inputs = [declared.name for declared in self._session.get_inputs()]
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
        vectors = np.empty((len(texts), self._model.dimensions), np.float32)
        for row, text in enumerate(texts):
            encoding = self._tokenizer.encode(_HALF_CHARACTER.sub("\ufffd", text[:_LONGEST_TEXT]))
            ids = np.array([encoding.ids], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
            states = self._session.run(["last_hidden_state"], {name: feed[name] for name in self._inputs})
            pooled = states[0][0].mean(axis=0)
            vectors[row] = pooled / np.linalg.norm(pooled)
        return vectors
