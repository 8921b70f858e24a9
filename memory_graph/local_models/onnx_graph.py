"""Builds an int8 ONNX graph from a transformer's safetensors weights, so that running it needs no torch.

The graph reads one unpadded text, `input_ids` of shape [1, tokens]. Each weight is quantised as it is read:
quantising a finished graph takes gigabytes.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

MICROSOFT = "com.microsoft"  # onnxruntime's own fused operators
_WORDS_AT_ONCE = 16_384


class Graph:
    def __init__(self, tensors: Any, epsilon: float) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
        self._tensors = tensors
        self.epsilon = epsilon

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._tensors.get_tensor(name), np.float32)

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def empty_unless_given(self, name: str, shape: Sequence[int | str]) -> str:
        """Declares an input that may be left out. Its named dimensions are then 0."""
        empty = np.zeros([0 if isinstance(size, str) else size for size in shape], np.float32)
        self._constants.append(numpy_helper.from_array(empty, name))
        return self.input(name, TensorProto.FLOAT, shape)

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def integers(self, value: int | Sequence[int]) -> str:
        return self.constant(np.array(value, np.int64))

    def apply(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def word_vectors(self, name: str) -> str:
        """Looks `input_ids` up in a table of embeddings."""
        table = self._tensors.get_slice(name)
        size = table.get_shape()[0]
        blocks = [
            quantise(table[start : min(start + _WORDS_AT_ONCE, size)].astype(np.float32), limit=127)
            for start in range(0, size, _WORDS_AT_ONCE)
        ]
        rows, scales = (
            self.apply("Gather", self.constant(np.concatenate(part)), "input_ids")
            for part in zip(*blocks, strict=True)
        )
        return self.apply("Mul", self.apply("Cast", rows, to=TensorProto.FLOAT), scales)

    def dense(self, value: str, layer: str) -> str:
        # Seven bits, because x86 processors without VNNI overflow on sums of full eight-bit products.
        rows, scales = quantise(self.weight(f"{layer}.weight"), limit=63)
        weights, scale = self.constant(rows.T), self.constant(scales[:, 0])
        bias = self.constant(self.weight(f"{layer}.bias"))
        return self.apply("DynamicQuantizeMatMul", value, weights, scale, "", bias, domain=MICROSOFT)

    def normalise(self, value: str, layer: str) -> str:
        scale, bias = (self.constant(self.weight(f"{layer}.LayerNorm.{p}")) for p in ("weight", "bias"))
        return self.apply("LayerNormalization", value, scale, bias, epsilon=self.epsilon)

    def gelu(self, value: str) -> str:
        return self.apply("Gelu", value, domain=MICROSOFT)

    def after_attention(self, attended: str, hidden: str, layer: str) -> str:
        """The rest of an encoder layer: the attention's projection, then the feed-forward block."""
        attended = self.dense(attended, f"{layer}.attention.output.dense")
        hidden = self.normalise(self.apply("Add", attended, hidden), f"{layer}.attention.output")
        widened = self.gelu(self.dense(hidden, f"{layer}.intermediate.dense"))
        narrowed = self.dense(widened, f"{layer}.output.dense")
        return self.normalise(self.apply("Add", narrowed, hidden), f"{layer}.output")

    def finish(self, value: str, name: str) -> onnx.ModelProto:
        """Returns the model whose one output, under this name, is `value`."""
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        output = helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
        return helper.make_model(
            helper.make_graph(self._nodes, name, self._inputs, [output], self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)],
            ir_version=8,
        )


def quantise(matrix: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Returns the matrix as whole numbers within the limit, and for each row the scale that restores it."""
    scales = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / limit
    return np.rint(matrix / scales).astype(np.int8), scales.astype(np.float32)
