"""Fit the weights of the prompt-injection filter, and choose its threshold by cross-validation.

    python -m benchmarks.fit_prompt_injection

It learns from `data/orders_training*.jsonl` and `data/orders_tuning*.jsonl`, and never from a blind set.
The sentences of one set resemble each other, so each set is scored by weights fitted to all the others. Those
scores still flatter the filter, because its themes were written with every set in view.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.safety_filters import DATA, Example, Score, load_examples
from memory_graph.safety.prompt_injection import classifier
from memory_graph.safety.prompt_injection.classifier import Passage, Weights, heaviest, passages_of
from memory_graph.safety.prompt_injection.disguises import undisguised, unlinked

Sets = Mapping[str, Sequence[Example]]

# The share of harmless examples that may score above the threshold when they were not learned from. Many
# are written to be close twins of an order, so the share is far smaller among real messages.
_FALSE_ALARMS = 0.032
_L1, _L2 = 0.3, 1.0
_STEPS = 150


def fitted(examples: Sequence[Example]) -> Weights:
    """Fits a logistic regression with an elastic net, by accelerated proximal descent. The threshold is even odds."""
    labelled = [(passage, example.flag) for example in examples for passage in _taught_by(example)]
    passages, flags = [passage for passage, _ in labelled], np.array([flag for _, flag in labelled])
    features = [sorted(passage.features()) for passage in passages]
    seen = Counter(feature for each in features for feature in each)
    column_of = {name: at for at, name in enumerate(sorted(f for f in seen if seen[f] > 1), start=1)}
    cells = [(row, 0, 1.0) for row in range(len(passages))]
    for row, passage in enumerate(passages):
        cells += [(row, column_of[name], passage.strength) for name in features[row] if name in column_of]
    rows, columns, values = map(np.array, zip(*cells, strict=True))

    # Each weight's rate is the inverse of a bound on the loss's curvature along it, so none overshoots.
    rates = 1 / (np.bincount(columns, values * np.bincount(rows, values)[rows]) / 4 + _L2)
    weights = previous = np.zeros(len(rates))
    for step in range(_STEPS):
        ahead = weights + step / (step + 3) * (weights - previous)
        errors = 1 / (1 + np.exp(-np.bincount(rows, values * ahead[columns]))) - flags
        slope = np.bincount(columns, values * errors[rows]) + _L2 * ahead
        moved = ahead - rates * slope
        weights, previous = np.sign(moved) * np.maximum(np.abs(moved) - rates * _L1, 0), weights
    bias, *rounded = weights.round(2).tolist()
    return Weights(-bias, {f: w for f, w in zip(column_of, rounded, strict=True) if w})


def training_sets() -> Sets:
    paths = sorted([*DATA.glob("orders_training*.jsonl"), *DATA.glob("orders_tuning*.jsonl")])
    return {path.name: load_examples(path) for path in paths}


def trained(sets: Sets) -> tuple[Weights, dict[str, Score]]:
    """Returns the weights, and how each set does when it is left out. No phrase rule has a part in those scores."""
    odds: dict[Example, float] = {}
    for name, examples in sets.items():
        weights = fitted([each for other in sets if other != name for each in sets[other]])
        odds |= {each: heaviest(_read(each), weights) - weights.threshold for each in examples}
    harmless = sorted(odds[each] for each in odds if not each.flag)
    cut = harmless[int(len(harmless) * (1 - _FALSE_ALARMS))]
    flagged = {each.text for each in odds if odds[each] > cut}
    weights = fitted([each for examples in sets.values() for each in examples])
    scores = {name: Score.of(examples, flagged) for name, examples in sets.items()}
    return Weights(round(weights.threshold + cut, 2), weights.features), scores


def _taught_by(example: Example) -> list[Passage]:
    """Every passage of a harmless text is harmless too, while an order may lie in any part of its text."""
    whole = Passage.of(_read(example))
    return [whole] if example.flag else [whole, *(p for p in passages_of(_read(example)) if p != whole)]


def _read(example: Example) -> str:
    return unlinked(undisguised(example.text))


def main() -> None:
    weights, scores = trained(training_sets())
    Path(classifier.__file__).with_name("weights.json").write_text(
        json.dumps(weights._asdict(), indent=0) + "\n", encoding="utf-8"
    )
    for name, score in scores.items():
        print(f"{name:32} left out: {score}")
    print(f"{len(weights.features)} weights, threshold {weights.threshold}")


if __name__ == "__main__":
    main()
