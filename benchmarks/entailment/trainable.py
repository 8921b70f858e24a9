"""The graph of `local_models/deberta.py` in torch, so that the adapter for uses can be fitted to packed inputs."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn.functional import gelu, layer_norm, linear

from memory_graph.local_models.catalogue import ADAPTER
from memory_graph.local_models.deberta import distance_buckets
from memory_graph.local_models.model_files import CONFIG, SAFETENSORS
from memory_graph.local_models.packing import Packed


class Deberta:
    """Its weights include the first adapter's changes, as the built model's do."""

    def __init__(self, downloads: Path) -> None:
        self.shape = json.loads((downloads / CONFIG).read_text(encoding="utf-8"))
        self.weights = {name: each.float() for name, each in load_file(downloads / SAFETENSORS).items()}
        factors = load_file(ADAPTER)
        for name in self.weights:
            if f"{name}.up" in factors:
                self.weights[name] += factors[f"{name}.up"].float() @ factors[f"{name}.down"].float()
        self.adapter: Mapping[str, Any] = {}

        self._layers = [f"deberta.encoder.layer.{n}" for n in range(self.shape["num_hidden_layers"])]
        self._longest = self.shape["max_position_embeddings"]
        self._buckets = torch.tensor(distance_buckets(self._longest, self.shape["position_buckets"]))
        table = self._normalise(self.weights["deberta.encoder.rel_embeddings.weight"], "deberta.encoder")
        self._distances = {
            (layer, name): self._projected(table, layer, name).mT.contiguous()
            for layer in self._layers
            for name in ("query", "key")
        }

    def run(self, packed: Packed) -> tuple[Any, Any]:
        """Returns each classified token's logits, and its attention in the last layer."""
        [ids], positions, visible, classified = map(torch.from_numpy, packed)
        words = self.weights["deberta.embeddings.word_embeddings.weight"][ids]
        hidden = self._normalise(words, "deberta.embeddings")
        buckets = self._buckets[positions[:, None] - positions + self._longest]
        masked = torch.where(visible, 0.0, -1e4)
        for layer in self._layers:
            rows = classified if layer == self._layers[-1] else slice(None)
            attention = self._attention(hidden, rows, buckets[rows], masked[rows], layer)
            attended = (attention @ self._projected(hidden, layer, "value")).transpose(0, 1).flatten(1)
            attended = self._dense(attended, f"{layer}.attention.output.dense")
            hidden = self._normalise(attended + hidden[rows], f"{layer}.attention.output")
            widened = gelu(self._dense(hidden, f"{layer}.intermediate.dense"))
            hidden = self._normalise(
                self._dense(widened, f"{layer}.output.dense") + hidden, f"{layer}.output"
            )
        return self._dense(gelu(self._dense(hidden, "pooler.dense")), "classifier"), attention.mean(0)

    def _attention(self, hidden: Any, rows: Any, buckets: Any, masked: Any, layer: str) -> Any:
        query, key = self._projected(hidden[rows], layer, "query"), self._projected(hidden, layer, "key")
        held = slice(int(buckets.min()), int(buckets.max()) + 1)
        places = (buckets - held.start).expand(len(key), -1, -1)
        to_distance = (query @ self._distances[layer, "key"][..., held]).gather(2, places)
        from_distance = (key @ self._distances[layer, "query"][..., held]).gather(2, places.mT).mT
        scores = query @ key.mT + to_distance + from_distance
        return masked.add(scores, alpha=(3 * key.shape[-1]) ** -0.5).softmax(-1)

    def _projected(self, hidden: Any, layer: str, name: str) -> Any:
        projected = self._dense(hidden, f"{layer}.attention.self.{name}_proj")
        return projected.unflatten(1, (self.shape["num_attention_heads"], -1)).transpose(0, 1)

    def _dense(self, value: Any, layer: str) -> Any:
        result = linear(value, self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"])
        if f"{layer}.up" not in self.adapter:
            return result
        return result.addmm(value @ self.adapter[f"{layer}.down"], self.adapter[f"{layer}.up"])

    def _normalise(self, value: Any, layer: str) -> Any:
        scale, bias = (self.weights[f"{layer}.LayerNorm.{each}"] for each in ("weight", "bias"))
        return layer_norm(value, scale.shape, scale, bias, self.shape["layer_norm_eps"])
