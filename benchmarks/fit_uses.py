"""Fit the weights that estimate uses, for each local embedder.

    python -m benchmarks.fit_uses

It learns from `data/uses_training.jsonl`, and prints how the signals alone then do on `data/uses_tuning.jsonl`.
"""

import asyncio
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.uses import DATA, Reply, load_replies, overlap
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import Embedder, load_local_embedder
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.progress import silent
from memory_graph.uses import scoring
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.scoring import BIAS, Weights, probabilities
from memory_graph.uses.signals import Table, measure
from memory_graph.uses.verdicts import USED_BY_SIGNALS

_L2 = 3.0


class Example(NamedTuple):
    """One memory and one reply."""

    used: bool
    signals: dict[str, Table]
    """For each of the memory's statements with each clause."""
    eligible: NDArray[np.bool_]
    """Which of those can be the use: the clauses that the label quotes, or any if it was not used."""


async def examples_of(reply: Reply, embedder: Embedder) -> list[Example]:
    comparison = Comparison.of(reply.exchange)
    vectors = dict(zip(comparison.texts, await embedder.embed(comparison.texts), strict=True))
    shape = len(comparison.statements), len(comparison.spans)
    signals = {name: np.broadcast_to(table, shape) for name, table in measure(comparison, vectors).items()}
    examples = []
    for memory in range(len(reply.exchange.memories)):
        rows = [at for at, each in enumerate(comparison.statements) if each.memory == memory]
        quotes = [each.span for each in reply.labels if each.memory == memory]
        quoted = np.array([any(overlap(span, quote) for quote in quotes) for span in comparison.spans])
        own = {name: table[rows].ravel() for name, table in signals.items()}
        examples.append(Example(bool(quotes), own, np.tile(quoted | ~quoted.any(), len(rows))))
    return examples


def fitted(examples: Sequence[Example]) -> Weights:
    """A label names no statement, so this takes turns: choose each example's best pair, and fit to those."""
    names = list(examples[0].signals)
    weights = dict.fromkeys([*names, BIAS], 0.0) | {"closeness": 1.0}
    for _ in range(3):
        best = [(probabilities(each.signals, weights) * each.eligible).argmax() for each in examples]
        rows = [[each.signals[name][at] for name in names] for each, at in zip(examples, best, strict=True)]
        found = _logistic_regression(np.array(rows), np.array([each.used for each in examples]))
        weights = dict(zip([*names, BIAS], found.round(2).tolist(), strict=True))
    return weights


def _logistic_regression(rows: Table, labels: NDArray[np.bool_]) -> Table:
    """By Newton's method. The last weight is the bias."""
    penalty = np.diag([*_L2 * rows.var(axis=0), 0])
    rows = np.column_stack([rows, np.ones(len(rows))])
    weights: Table = np.zeros(rows.shape[1])
    for _ in range(15):
        guesses = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * guesses * (1 - guesses)) @ rows + penalty
        weights = weights - np.linalg.solve(curvature, rows.T @ (guesses - labels) + penalty @ weights)
    return weights


def scores(examples: Sequence[Example], weights: Weights) -> str:
    found = [each.used for each in examples if probabilities(each.signals, weights).max() >= USED_BY_SIGNALS]
    return f"precision {np.mean(found):.1%}, recall {sum(found) / sum(each.used for each in examples):.1%}"


async def examples_in(name: str, embedder: Embedder) -> list[Example]:
    replies = load_replies(DATA / f"uses_{name}.jsonl")
    return [each for reply in replies for each in await examples_of(reply, embedder)]


async def main() -> None:
    weights = {}
    for name in EMBEDDING_MODELS:
        embedder = load_local_embedder(name, cache_dir(), silent)
        weights[name] = fitted(await examples_in("training", embedder))
        print(f"{name}: {scores(await examples_in('tuning', embedder), weights[name])}")
    path = Path(scoring.__file__).with_name("weights.json")
    path.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
