"""Weighs the signals. `benchmarks/fit_uses.py` writes the weights, a set for each local embedder."""

import json
import pkgutil
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from more_itertools import unique_everseen

from memory_graph.model.vectors import Vectors
from memory_graph.text.passages import Span
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.signals import Table, measure

Weights = Mapping[str, float]

USED = 0.55
"""The least probability of a use."""
_POSSIBLE = 0.12
"""By the signals alone. Below it, even a sure verdict of the entailment model hardly ever makes a use."""
_SHARES, _OFFSET = (0.75, 0.55), -0.35
"""Of each estimate's log odds, fitted on the tuning set. They are under 1 because both read the same words."""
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


def combined(by_signals: float, by_the_model: float) -> float:
    """Returns the probability of a use, given the two estimates of it."""
    both = np.clip([by_signals, by_the_model], 0.001, 0.999)
    odds = np.log(both / (1 - both)) @ _SHARES + _OFFSET
    return float(1 / (1 + np.exp(-odds)))


def find_matches(comparison: Comparison, vectors: Mapping[str, Vectors], weights: Weights) -> list[Match]:
    """Returns the best match of each item that the reply may have used, the likeliest first."""
    table = probabilities(measure(comparison, vectors), weights)
    matches = (
        Match(*statement, comparison.spans[row.argmax()], float(row.max()))
        for statement, row in zip(comparison.statements, table, strict=True)
        if row.max() >= _POSSIBLE
    )
    ranked = sorted(matches, key=lambda match: -match.probability)
    return list(unique_everseen(ranked, key=lambda match: match.memory))
