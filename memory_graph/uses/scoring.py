"""Weighs the signals. `benchmarks/fit_uses.py` writes the weights, a set for each local embedder."""

import json
import pkgutil
from collections.abc import Mapping

import numpy as np

from memory_graph.uses.signals import Table

Weights = Mapping[str, float]

BIAS = "bias"
WEIGHTS: Mapping[str, Weights] = json.loads(pkgutil.get_data(__name__, "weights.json") or b"")


def probabilities(signals: Mapping[str, Table], weights: Weights) -> Table:
    odds = sum((weights[name] * table for name, table in signals.items()), np.array(weights[BIAS]))
    return np.asarray(1 / (1 + np.exp(-odds)))
