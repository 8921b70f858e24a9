"""Makes stored vectors again, with another model."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from memory_graph.embedding.passages import Embed
from memory_graph.model.vectors import pack_vectors, unpack_vectors


async def renewed_vectors(embed: Embed, nodes: Sequence[Mapping[str, Any]]) -> list[dict[str, bytes]]:
    """Returns the new `vectors` of each message, and the new `vector` of each memory, given their properties.

    A row that an erasure has zeroed stays zero, so that what is left of its text is not recalled again.
    """
    texts = [_passages(node) for node in nodes]
    made = await embed([text for each in texts for text in each])
    renewed = []
    for node, rows in zip(nodes, np.split(made, np.cumsum([len(each) for each in texts])[:-1]), strict=True):
        name = "vectors" if node.get("vectors") else "vector"
        kept = unpack_vectors(node[name], len(rows)).any(axis=1, keepdims=True)
        renewed.append({name: pack_vectors(np.where(kept, rows, 0))})
    return renewed


def _passages(node: Mapping[str, Any]) -> list[str]:
    if not node.get("vectors"):
        return [node["text"]]
    return [
        node["text"][start:end]
        for start, end in zip(node["passages"][::2], node["passages"][1::2], strict=True)
    ]
