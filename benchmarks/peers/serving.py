"""Answers the benchmark's requests, a line of JSON each. Times are taken here, so the pipe adds nothing."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

MODEL = "rastro/english"


class Peer(Protocol):
    def empty(self) -> None:
        """Each conversation gets a store to itself, which is the peer's best case."""

    def add(self, messages: Sequence[dict[str, Any]]) -> None: ...

    def search(self, text: str, limit: int) -> list[str]:
        """The ids of the messages found, best first."""


def embedder(folder: str) -> Any:
    """The very file that Rastro's `english` model loads."""
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), 384, "model.onnx")
    special = {"pad_token": "[PAD]", "model_max_length": 256}
    for name, content in (("config", {}), ("tokenizer_config", special), ("special_tokens_map", {})):
        (Path(folder) / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
    return TextEmbedding(MODEL, specific_model_path=folder)


def serve(start: Callable[..., Peer]) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    peer = start(**json.loads(input()))
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        started = time.perf_counter()
        result = getattr(peer, name)(*arguments)
        print(json.dumps([(time.perf_counter() - started) * 1000, result]), file=answers, flush=True)
