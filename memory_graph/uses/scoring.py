"""Weighs the signals. `benchmarks/fit_uses.py` writes the weights, a set for each local embedder."""

import json
import pkgutil
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.text.passages import Span
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.signals import Table, measure

Weights = Mapping[str, float]

USED = 0.45
"""The least probability of a use. On the tuning set, nine in ten above it are right."""
BIAS = "bias"
WEIGHTS: Mapping[str, Weights] = json.loads(pkgutil.get_data(__name__, "weights.json") or b"")


class Match(NamedTuple):
    """An item's statement, and the clause that is likeliest to rest on it."""

    memory: int
    statement: str
    span: Span
    probability: float


def probabilities(signals: Mapping[str, Table], weights: Weights) -> Table:
    odds = sum((weights[name] * table for name, table in signals.items()), np.array(weights[BIAS]))
    return np.asarray(1 / (1 + np.exp(-odds)))


def find_matches(comparison: Comparison, vectors: Mapping[str, Vectors], weights: Weights) -> list[Match]:
    """Returns the statements that the reply seems to have used, the likeliest first."""
    table = probabilities(measure(comparison, vectors), weights)
    matches = [
        Match(*statement, comparison.spans[row.argmax()], float(row.max()))
        for statement, row in zip(comparison.statements, table, strict=True)
        if row.max() >= USED
    ]
    return sorted(matches, key=lambda match: -match.probability)
