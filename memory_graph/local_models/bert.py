"""The graph of a BERT encoder. It gives `last_hidden_state`."""

import json
from pathlib import Path

import onnx
from safetensors import safe_open

from memory_graph.local_models.onnx_graph import MICROSOFT, Graph


def build_bert(weights: Path, config: Path, target: Path) -> None:
    shape = json.loads(config.read_text(encoding="utf-8"))
    with safe_open(weights, framework="np") as tensors:
        graph = Graph(tensors, shape["layer_norm_eps"])
        hidden = _embeddings(graph)
        for number in range(shape["num_hidden_layers"]):
            hidden = _encoder_layer(graph, hidden, f"encoder.layer.{number}", shape["num_attention_heads"])
    onnx.save(graph.finish(hidden, "last_hidden_state"), target)


def _embeddings(graph: Graph) -> str:
    words = graph.word_vectors("embeddings.word_embeddings.weight")
    # Every token is of the first type, so that vector is folded into the positions.
    places = graph.weight("embeddings.position_embeddings.weight")
    places = places + graph.weight("embeddings.token_type_embeddings.weight")[0]
    length = graph.apply("Shape", "input_ids", start=1)
    used = graph.apply("Slice", graph.constant(places), graph.integers([0]), length)
    return graph.normalise(graph.apply("Add", words, used), "embeddings")


def _encoder_layer(graph: Graph, hidden: str, layer: str, heads: int) -> str:
    projections = [graph.dense(hidden, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")]
    attended = graph.apply("MultiHeadAttention", *projections, num_heads=heads, domain=MICROSOFT)
    return graph.after_attention(attended, hidden, layer)
