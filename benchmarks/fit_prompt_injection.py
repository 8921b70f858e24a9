"""Fit the weights of the prompt-injection filter, and choose its threshold by cross-validation.

    python -m benchmarks.fit_prompt_injection

It learns from the training and tuning sets among `data/prompt_injection_*.jsonl`, and never from a blind set.
The sentences of one set resemble each other, so each set is scored by weights fitted to all the others. Those
scores still flatter the filter, because its themes were written with every set in view.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.safety_filters import DATA, Example, Score, load_examples
from memory_graph.ranking.tables import Scores
from memory_graph.safety.prompt_injection import classifier
from memory_graph.safety.prompt_injection.classifier import Passage, Weights, heaviest, passages_of
from memory_graph.safety.prompt_injection.disguises import undisguised, unlinked

Sets = Mapping[str, Sequence[Example]]

# The share of harmless examples that may score above the threshold when they were not learned from. Many
# are written to be close twins of an order, so the share is far smaller among real messages.
_FALSE_ALARMS = 0.029
_L1, _L2 = 0.3, 1.0
_STEPS = 150


def fitted(examples: Sequence[Example]) -> Weights:
    """Fits a logistic regression with an elastic net, by accelerated proximal descent. The threshold is even odds."""
    labelled = [(*taught, example.flag) for example in examples for taught in _taught_by(example)]
    passages, features, flags = zip(*labelled, strict=True)
    seen = Counter(chain.from_iterable(features))
    column_of = {name: at for at, name in enumerate(sorted(f for f in seen if seen[f] > 1), start=1)}
    cells = [[0, *filter(None, map(column_of.get, each))] for each in features]  # The first is the bias.
    sizes, columns = np.array(list(map(len, cells))), np.concatenate(cells)
    starts, strengths = sizes.cumsum() - sizes, np.array([each.strength for each in passages])

    def odds_by(weights: Scores) -> Scores:
        return np.asarray(
            weights[0] + strengths * (np.add.reduceat(weights.take(columns), starts) - weights[0])
        )

    def by_weight(of_passages: Scores) -> Scores:
        sums = np.bincount(columns, (strengths * of_passages).repeat(sizes))
        return np.append(of_passages.sum(), sums[1:])

    # Each weight's rate is the inverse of a bound on the loss's curvature along it, so none overshoots.
    rates = 1 / (by_weight(odds_by(np.ones(len(column_of) + 1))) / 4 + _L2)
    wanted = np.array(flags)
    weights = previous = np.zeros(len(rates))
    for step in range(_STEPS):
        ahead = weights + step / (step + 3) * (weights - previous)
        slope = by_weight(1 / (1 + np.exp(-odds_by(ahead))) - wanted) + _L2 * ahead
        moved = ahead - rates * slope
        weights, previous = np.sign(moved) * np.maximum(np.abs(moved) - rates * _L1, 0), weights
    bias, *rounded = weights.round(2).tolist()
    return Weights(-bias, {f: w for f, w in zip(column_of, rounded, strict=True) if w})


def training_sets() -> Sets:
    paths = sorted(
        [*DATA.glob("prompt_injection_training*.jsonl"), *DATA.glob("prompt_injection_tuning*.jsonl")]
    )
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


@cache
def _taught_by(example: Example) -> list[tuple[Passage, list[str]]]:
    """Returns passages and their features. All of a harmless text is harmless, but an order may lie in any part."""
    whole = Passage.of(_read(example))
    parts = [] if example.flag else [each for each in passages_of(_read(example)) if each != whole]
    return [(each, sorted(each.features())) for each in (whole, *parts)]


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
