"""The graph of a DeBERTa-v3 classifier. It takes `packing`'s inputs, and gives each verdict's `probabilities`.

DeBERTa's attention adds to each score what the two tokens' contents make of the distance between them.
"""

import json
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from memory_graph.local_models.onnx_graph import MICROSOFT, Graph, quantise

_ROTATION = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 6) / 8
"""Hadamard's matrix of order 64."""
_LARGEST_WEIGHT = 90
"""x86 processors without VNNI clip the sum of two products to 16 bits, which rotated values then hardly ever pass."""

Adapter = Mapping[str, NDArray[np.float16]]
"""For some weights, `NAME.up` and `NAME.down`, whose product is added to them."""


class _AdaptedGraph(Graph):
    def __init__(self, tensors: Any, epsilon: float, adapter: Adapter) -> None:
        super().__init__(tensors, epsilon)
        self._adapter = adapter
        self._levelled: dict[str, tuple[str, str]] = {}

    def weight(self, name: str) -> NDArray[np.float32]:
        if f"{name}.up" not in self._adapter:
            return super().weight(name)
        up, down = (self._adapter[f"{name}.{factor}"].astype(np.float32) for factor in ("up", "down"))
        return super().weight(name) + up @ down

    def dense(self, value: str, layer: str) -> str:
        """A run may bring a further adapter, as the inputs `LAYER.down` and `LAYER.up`."""
        outputs, inputs = super().weight(f"{layer}.weight").shape
        down = self.empty_unless_given(f"{layer}.down", [inputs, f"{layer}.rank"])
        up = self.empty_unless_given(f"{layer}.up", [f"{layer}.rank", outputs])
        adapted = self.apply("MatMul", self.apply("MatMul", value, down), up)
        return self.apply("Add", self._in_eight_bits(value, layer), adapted)

    def _in_eight_bits(self, value: str, layer: str) -> str:
        """This model's activations have outliers, which one 8-bit scale cannot span.

        So activations and weights are both rotated, which spreads each outlier over a block and leaves their
        product as it was, and each token gets a scale of its own.
        """
        matrix = self.weight(f"{layer}.weight")
        rotated = (matrix.reshape(-1, len(_ROTATION)) @ _ROTATION).reshape(matrix.shape)
        rows, scales = quantise(rotated.astype(np.float32), _LARGEST_WEIGHT)
        weights, scale = self.constant(rows.T), self.constant(scales[:, 0])
        if value not in self._levelled:
            self._levelled[value] = self._level(value)
        levelled, peaks = self._levelled[value]
        product = self.apply("DynamicQuantizeMatMul", levelled, weights, scale, domain=MICROSOFT)
        bias = self.constant(self.weight(f"{layer}.bias"))
        return self.apply("Add", self.apply("Mul", product, peaks), bias)

    def _level(self, value: str) -> tuple[str, str]:
        """Returns the rotated activations as shares of each token's largest, and those largest."""
        blocks = self.apply("Reshape", value, self.integers([-1, len(_ROTATION)]))
        rotated = self.apply("MatMul", blocks, self.constant(_ROTATION))
        rotated = self.apply("Reshape", rotated, self.apply("Shape", value))
        peaks = self.apply("ReduceMax", self.apply("Abs", rotated), axes=[-1])
        return self.apply("Div", rotated, peaks), peaks


class _Distances(NamedTuple):
    embeddings: NDArray[np.float32]
    """One for each bucket of distances."""
    buckets: str
    """The bucket of each distance that the text holds, from the most negative."""
    of_pairs: str
    """For each head and pair of tokens, the place in `buckets` of their distance."""
    masked: str
    """What is added to each pair's score: nothing, or enough to hide one token from the other."""


def build_deberta(weights: Path, config: Path, adapter: Adapter, target: Path) -> None:
    shape = json.loads(config.read_text(encoding="utf-8"))
    with safe_open(weights, framework="np") as tensors:
        graph = _AdaptedGraph(tensors, shape["layer_norm_eps"], adapter)
        words = graph.word_vectors("deberta.embeddings.word_embeddings.weight")
        hidden, distances = graph.normalise(words, "deberta.embeddings"), _distances(graph, shape)
        layers = [f"deberta.encoder.layer.{number}" for number in range(shape["num_hidden_layers"])]
        classified = graph.input("classified", TensorProto.INT64, ["verdicts"])
        for layer in layers:
            attended = _attention(graph, hidden, distances, layer, shape["num_attention_heads"])
            if layer == layers[-1]:
                attended, hidden = (
                    graph.apply("Gather", each, classified, axis=1) for each in (attended, hidden)
                )
            hidden = graph.after_attention(attended, hidden, layer)
        logits = graph.dense(graph.gelu(graph.dense(hidden, "pooler.dense")), "classifier")
    model = graph.finish(graph.apply("Softmax", logits), "probabilities")
    # Weights in a file of their own are mapped, so the words that no text uses are never read.
    onnx.save(model, target, save_as_external_data=True, location="weights")


def _distances(graph: Graph, shape: dict[str, Any]) -> _Distances:
    table = graph.weight("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + graph.epsilon)
    table = table * graph.weight("deberta.encoder.LayerNorm.weight")
    table = table + graph.weight("deberta.encoder.LayerNorm.bias")

    longest, one = shape["max_position_embeddings"], graph.integers(1)
    places = graph.input("positions", TensorProto.INT64, ["tokens"])
    last = graph.apply("ReduceMax", places, keepdims=0)
    held = graph.apply("Range", graph.apply("Neg", last), graph.apply("Add", last, one), one)
    every_bucket = graph.constant(distance_buckets(longest, shape["position_buckets"]))
    buckets = graph.apply("Gather", every_bucket, graph.apply("Add", held, graph.integers(longest)))

    apart = graph.apply("Sub", graph.apply("Unsqueeze", places, graph.integers([1])), places)
    each_head = graph.integers([1, shape["num_attention_heads"], 1, 1])
    of_pairs = graph.apply("Expand", graph.apply("Add", apart, last), each_head)
    visible = graph.input("visible", TensorProto.BOOL, ["tokens", "tokens"])
    masked = graph.apply(
        "Where", visible, *(graph.constant(np.array(each, np.float32)) for each in (0, -1e6))
    )
    return _Distances(table, buckets, of_pairs, masked)


def distance_buckets(longest: int, each_way: int) -> NDArray[np.int64]:
    """Returns the bucket of each distance from `-longest`. Short ones have their own, and the rest grow wider."""
    distance, exact = np.arange(-longest, longest), each_way // 2
    beyond = np.log(np.maximum(np.abs(distance), exact) / exact) / np.log((longest - 1) / exact)
    size = np.where(np.abs(distance) <= exact, np.abs(distance), np.ceil(beyond * (exact - 1)) + exact)
    return np.asarray(np.clip(np.sign(distance) * size + each_way, 0, 2 * each_way - 1), np.int64)


def _attention(graph: Graph, hidden: str, distances: _Distances, layer: str, heads: int) -> str:
    def of_content(name: str) -> str:
        projected = graph.dense(hidden, f"{layer}.attention.self.{name}_proj")
        split = graph.apply("Reshape", projected, graph.integers([0, 0, heads, -1]))
        return graph.apply("Transpose", split, perm=[0, 2, 1, 3])

    def of_distances(name: str) -> str:
        weight, bias = (graph.weight(f"{layer}.attention.self.{name}_proj.{p}") for p in ("weight", "bias"))
        projected = (distances.embeddings @ weight.T + bias).reshape(len(distances.embeddings), heads, -1)
        held = graph.apply("Gather", graph.constant(projected), distances.buckets)
        return graph.apply("Transpose", held, perm=[1, 2, 0])

    def transposed(matrices: str) -> str:
        return graph.apply("Transpose", matrices, perm=[0, 1, 3, 2])

    query, key, value = map(of_content, ("query", "key", "value"))
    to_content = graph.apply("MatMul", query, transposed(key))
    to_distance = graph.apply("MatMul", query, of_distances("key"))
    from_distance = transposed(graph.apply("MatMul", key, of_distances("query")))
    scores = graph.apply(
        "Sum",
        to_content,
        graph.apply("GatherElements", to_distance, distances.of_pairs, axis=3),
        graph.apply("GatherElements", from_distance, distances.of_pairs, axis=2),
        distances.masked,
    )
    scale = graph.constant(np.array((3 * distances.embeddings.shape[1] / heads) ** -0.5, np.float32))
    attention = graph.apply("Softmax", graph.apply("Mul", scores, scale))
    joined = graph.apply("Transpose", graph.apply("MatMul", attention, value), perm=[0, 2, 1, 3])
    return graph.apply("Reshape", joined, graph.integers([0, 0, -1]))
