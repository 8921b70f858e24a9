"""Writes the vectors that `memory_graph.ranking.intents` reads, from the model-written `data/intents.json`.

python -m benchmarks.fit_intents
"""

import asyncio
import json
from pathlib import Path

from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.progress import silent
from memory_graph.ranking.query import unit

_EXAMPLES = Path(__file__).parent / "data" / "intents.json"
_MODULE = Path(__file__).parent.parent / "memory_graph" / "ranking" / "intent_vectors.py"
_TEMPLATE = """\
\"""Written by `benchmarks/fit_intents.py`: for each local model, the vectors of each intent, as JSON.\"""

BY_MODEL = '{}'  # {}
"""


async def vectors_for(model: str) -> dict[str, list[list[float]]]:
    embedder = load_local_embedder(model, cache_dir(), silent)
    examples = json.loads(_EXAMPLES.read_text(encoding="utf-8"))
    vectors = {name: await embedder.embed(texts) for name, texts in examples["phrases"].items()}
    for name, ends in examples["directions"].items():
        towards, away_from = await embedder.embed(ends["towards"]), await embedder.embed(ends["away_from"])
        vectors[name] = unit(towards.mean(axis=0, keepdims=True) - away_from.mean(axis=0))
    return {name: rows.astype(float).round(3).tolist() for name, rows in vectors.items()}


def main() -> None:
    by_model = {model: asyncio.run(vectors_for(model)) for model in EMBEDDING_MODELS}
    text = _TEMPLATE.format(json.dumps(by_model, separators=(",", ":")), "noqa: E501")
    _MODULE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
