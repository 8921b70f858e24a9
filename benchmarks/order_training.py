"""Fit the weights of the order filter, and choose its threshold by cross-validation.

    python -m benchmarks.order_training

It learns from `data/orders_training*.jsonl` and `data/orders_tuning*.jsonl`, and never from the blind set.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.safety_filters import DATA, Example, load_examples
from memory_graph.safety.disguises import undisguised
from memory_graph.safety.order_cues import WEIGHTS, Passage, Weights, cues_of, passages_of, weigh

# The share of harmless examples that may score above the threshold when they were not learned from. Many
# are written to be close twins of an order, so the share is far smaller among everyday look-alikes.
_FALSE_ALARMS = 0.025

# A kind of cue with a smaller scale needs more evidence to earn the same weight.
_SCALES = {"stem": 1.0, "shape": 1.0, "theme": 1.0, "stems": 0.5, "both": 0.5, "then": 0.5, "letters": 0.3}
_PENALTY = 1.0
_STEPS = 120
_SMALLEST_WEIGHT = 0.02
_FOLDS = 5
# Neighbours in a file are often alike, so they go to the same fold.
_RUN = 15


def training_examples() -> list[Example]:
    paths = sorted([*DATA.glob("orders_training*.jsonl"), *DATA.glob("orders_tuning*.jsonl")])
    return list(dict.fromkeys(example for path in paths for example in load_examples(path)))


def trained(examples: Sequence[Example]) -> Weights:
    scores = _scores_when_left_out(examples)
    harmless = [score for example, score in scores.items() if not example.flag]
    cut = float(np.quantile(harmless, 1 - _FALSE_ALARMS))
    weights = _fitted(examples)
    return Weights(round(weights.threshold + cut, 2), weights.cues)


def _scores_when_left_out(examples: Sequence[Example]) -> dict[Example, float]:
    """Each example's log-odds under weights that were fitted without it."""
    scores = {}
    for fold in range(_FOLDS):
        left_out = {example for place, example in enumerate(examples) if place // _RUN % _FOLDS == fold}
        weights = _fitted([example for example in examples if example not in left_out])
        for example in left_out:
            totals = (weigh(passage, weights) for passage in passages_of(undisguised(example.text)))
            scores[example] = max(totals, default=-math.inf) - weights.threshold
    return scores


def _fitted(examples: Sequence[Example]) -> Weights:
    """Logistic regression with an L2 penalty, by accelerated gradient descent. The threshold is even odds."""
    passages = [Passage.of(undisguised(example.text)) for example in examples]
    counted = [cues_of(passage) for passage in passages]
    seen = Counter(cue for counts in counted for cue in counts)
    scale_of = {cue: _SCALES[cue.partition(":")[0]] for cue in sorted(seen) if seen[cue] > 1}
    column_of = {cue: column for column, cue in enumerate(scale_of, start=1)}

    cells = [(row, 0, 1.0) for row in range(len(examples))]
    for row, (passage, counts) in enumerate(zip(passages, counted, strict=True)):
        strength = passage.strength
        cells += [(row, column_of[c], n * scale_of[c] * strength) for c, n in counts.items() if c in scale_of]
    rows, columns, values = map(np.array, zip(*cells, strict=True))
    flags = np.array([example.flag for example in examples])

    # Each weight's rate is the inverse of a bound on the loss's curvature along it, so no step overshoots.
    rates = 1 / (np.bincount(columns, values * np.bincount(rows, values)[rows]) / 4 + _PENALTY)
    weights = previous = np.zeros(len(rates))
    for step in range(_STEPS):
        ahead = weights + step / (step + 3) * (weights - previous)
        errors = 1 / (1 + np.exp(-np.bincount(rows, values * ahead[columns]))) - flags
        slope = np.bincount(columns, values * errors[rows]) + _PENALTY * ahead
        weights, previous = ahead - rates * slope, weights
    cues = {cue: float(weights[column]) * scale_of[cue] for cue, column in column_of.items()}
    kept = {cue: round(weight, 2) for cue, weight in cues.items() if abs(weight) > _SMALLEST_WEIGHT}
    return Weights(-float(weights[0]), kept)


def main() -> None:
    examples = training_examples()
    weights = trained(examples)
    WEIGHTS.write_text(json.dumps(vars(weights), indent=0) + "\n", encoding="utf-8")
    print(f"{len(examples)} examples, {len(weights.cues)} weights, threshold {weights.threshold}")


if __name__ == "__main__":
    main()
