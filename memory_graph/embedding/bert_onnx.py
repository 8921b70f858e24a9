"""Builds an int8 ONNX graph from a BERT's safetensors weights, so that running it needs no torch.

The graph reads one unpadded text, `input_ids` of shape [1, tokens], and gives `last_hidden_state`. Each
weight is quantised as it is read: quantising a finished graph takes gigabytes.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_MICROSOFT = "com.microsoft"  # onnxruntime's own fused operators
_WORDS_AT_ONCE = 16_384


class _Graph:
    def __init__(self, weight: Callable[[str], NDArray[np.float32]], epsilon: float) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weight = weight
        self._epsilon = epsilon

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def apply(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def dense(self, value: str, layer: str) -> str:
        # Seven bits, because x86 processors without VNNI overflow on sums of full eight-bit products.
        rows, scales = _quantise(self._weight(f"{layer}.weight"), limit=63)
        weights, scale = self.constant(rows.T), self.constant(scales[:, 0])
        bias = self.constant(self._weight(f"{layer}.bias"))
        return self.apply("DynamicQuantizeMatMul", value, weights, scale, "", bias, domain=_MICROSOFT)

    def add_and_normalise(self, first: str, second: str, layer: str) -> str:
        scale, bias = (self.constant(self._weight(f"{layer}.LayerNorm.{p}")) for p in ("weight", "bias"))
        total = self.apply("Add", first, second)
        return self.apply("LayerNormalization", total, scale, bias, epsilon=self._epsilon)


def build_bert(weights: Path, config: Path, target: Path) -> None:
    shape = json.loads(config.read_text(encoding="utf-8"))
    with safe_open(weights, framework="np") as tensors:
        graph = _Graph(tensors.get_tensor, shape["layer_norm_eps"])
        hidden = _embeddings(graph, tensors)
        for number in range(shape["num_hidden_layers"]):
            hidden = _encoder_layer(graph, hidden, f"encoder.layer.{number}", shape["num_attention_heads"])
    graph.nodes.append(helper.make_node("Identity", [hidden], ["last_hidden_state"]))
    ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])
    states = helper.make_tensor_value_info(
        "last_hidden_state", TensorProto.FLOAT, [1, "tokens", shape["hidden_size"]]
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", [ids], [states], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)],
        ir_version=8,
    )
    onnx.save(model, target)


def _embeddings(graph: _Graph, tensors: Any) -> str:
    table = tensors.get_slice("embeddings.word_embeddings.weight")
    size = table.get_shape()[0]
    blocks = [
        _quantise(table[start : min(start + _WORDS_AT_ONCE, size)], limit=127)
        for start in range(0, size, _WORDS_AT_ONCE)
    ]
    rows, scales = (
        graph.apply("Gather", graph.constant(np.concatenate(part)), "input_ids")
        for part in zip(*blocks, strict=True)
    )
    words = graph.apply("Mul", graph.apply("Cast", rows, to=TensorProto.FLOAT), scales)

    # Every token is of the first type, so that vector is folded into the positions.
    places = tensors.get_tensor("embeddings.position_embeddings.weight")
    places = places + tensors.get_tensor("embeddings.token_type_embeddings.weight")[0]
    length = graph.apply("Shape", "input_ids", start=1)
    used = graph.apply("Slice", graph.constant(places), graph.constant(np.zeros(1, np.int64)), length)
    return graph.add_and_normalise(words, used, "embeddings")


def _encoder_layer(graph: _Graph, hidden: str, layer: str, heads: int) -> str:
    projections = [graph.dense(hidden, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")]
    attended = graph.apply("MultiHeadAttention", *projections, num_heads=heads, domain=_MICROSOFT)
    attended = graph.dense(attended, f"{layer}.attention.output.dense")
    hidden = graph.add_and_normalise(attended, hidden, f"{layer}.attention.output")
    widened = graph.apply("Gelu", graph.dense(hidden, f"{layer}.intermediate.dense"), domain=_MICROSOFT)
    return graph.add_and_normalise(graph.dense(widened, f"{layer}.output.dense"), hidden, f"{layer}.output")


def _quantise(matrix: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Returns the matrix as whole numbers within the limit, and for each row the scale that restores it."""
    scales = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / limit
    return np.rint(matrix / scales).astype(np.int8), scales.astype(np.float32)
