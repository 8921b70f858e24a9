"""Fit the weights of the order filter, and choose its threshold by cross-validation.

    python -m benchmarks.fit_prompt_injection

It learns from `data/orders_training*.jsonl` and `data/orders_tuning*.jsonl`, and never from a blind set.
The sentences of one set resemble each other, so each set is scored by weights fitted to all the others. Those
scores still flatter the filter, because its themes were written with every set in view.
"""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.safety_filters import DATA, Example, Score, load_examples
from memory_graph.safety.prompt_injection import cues
from memory_graph.safety.prompt_injection.cues import Passage, Weights, cues_of, passages_of, weigh
from memory_graph.safety.prompt_injection.disguises import undisguised

Sets = Mapping[str, Sequence[Example]]

# The share of harmless examples that may score above the threshold when they were not learned from. Many
# are written to be close twins of an order, so the share is far smaller among everyday look-alikes.
_FALSE_ALARMS = 0.025

# A kind of cue with a smaller scale needs more evidence to earn the same weight.
_SCALES = {"stem": 1.0, "shape": 1.0, "theme": 1.0, "stems": 0.5, "both": 0.5, "then": 0.5, "letters": 0.3}
_PENALTY = 3.0
_STEPS = 80
_MOST_CUES = 4000
_BIAS_SCALE = 3.0


@dataclass(frozen=True)
class _Table:
    """How strongly each example (a row) shows each cue (a column), without the zeros."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: NDArray[np.float64]

    def only(self, cells: NDArray[np.bool_]) -> "_Table":
        return _Table(self.rows[cells], self.columns[cells], self.values[cells])


class _Learner:
    """Counts the cues of all sets once, to fit weights to any choice of them."""

    def __init__(self, sets: Sets) -> None:
        examples = [example for examples in sets.values() for example in examples]
        passages = [Passage.of(undisguised(example.text)) for example in examples]
        counted = [cues_of(passage) for passage in passages]
        seen = Counter(cue for counts in counted for cue in counts)
        self._cues = sorted(cue for cue in seen if seen[cue] > 1)
        column_of = {cue: column for column, cue in enumerate(self._cues, start=1)}
        cells = [(row, 0, 1.0) for row in range(len(examples))]
        for row, (passage, counts) in enumerate(zip(passages, counted, strict=True)):
            cells += [(row, column_of[c], n * passage.strength) for c, n in counts.items() if c in column_of]
        self._table = _Table(*map(np.array, zip(*cells, strict=True)))
        self._flags = np.array([example.flag for example in examples], dtype=float)
        self._sets = np.array([name for name, examples in sets.items() for _ in examples])

    def fitted(self, without: str = "") -> Weights:
        """Fits all cues, then the strongest alone so they make up for the rest. The threshold is even odds."""
        table = self._table.only((self._sets != without)[self._table.rows])
        scales = self._scales(table)
        sizes = np.abs(self._regression(table, scales))
        strongest = sizes > np.sort(sizes)[-_MOST_CUES]
        bias, *weights = self._regression(table.only(strongest[table.columns]), scales).round(2).tolist()
        return Weights(-bias, {cue: w for cue, w in zip(self._cues, weights, strict=True) if w})

    def _scales(self, table: _Table) -> NDArray[np.float64]:
        """A cue that is much commoner on one side than the other is held back less."""
        flags, width = self._flags[table.rows], len(self._cues) + 1
        orders, harmless = (np.bincount(table.columns, side, width) + 1 for side in (flags, 1 - flags))
        leaning = np.abs(np.log(orders / orders.sum() / (harmless / harmless.sum())))
        by_kind = [_SCALES[cue.partition(":")[0]] for cue in self._cues]
        return np.array([_BIAS_SCALE, *(np.sqrt(leaning[1:]) * by_kind)])

    def _regression(self, table: _Table, scales: NDArray[np.float64]) -> NDArray[np.float64]:
        """Logistic, with an L2 penalty, by accelerated gradient descent."""
        rows, columns, values = table.rows, table.columns, table.values * scales[table.columns]
        height, width = len(self._flags), len(scales)
        # Each weight's rate is the inverse of a bound on the loss's curvature along it, so none overshoots.
        rates = 1 / (np.bincount(columns, values * np.bincount(rows, values)[rows], width) / 4 + _PENALTY)
        weights = previous = np.zeros(width)
        for step in range(_STEPS):
            ahead = weights + step / (step + 3) * (weights - previous)
            errors = 1 / (1 + np.exp(-np.bincount(rows, values * ahead[columns], height))) - self._flags
            slope = np.bincount(columns, values * errors[rows], width) + _PENALTY * ahead
            weights, previous = ahead - rates * slope, weights
        return weights * scales


def training_sets() -> Sets:
    paths = sorted([*DATA.glob("orders_training*.jsonl"), *DATA.glob("orders_tuning*.jsonl")])
    return {path.name: load_examples(path) for path in paths}


def trained(sets: Sets) -> tuple[Weights, dict[str, Score]]:
    """The weights, and how each set does when it is left out. No phrase rule has a part in those scores."""
    learner = _Learner(sets)
    odds = {name: _log_odds(examples, learner.fitted(without=name)) for name, examples in sets.items()}
    harmless = [odd for each in odds.values() for example, odd in each.items() if not example.flag]
    cut = float(np.quantile(harmless, 1 - _FALSE_ALARMS))
    scores = {
        name: Score.of(sets[name], {e.text for e in odds[name] if odds[name][e] > cut}) for name in sets
    }
    weights = learner.fitted()
    return Weights(round(weights.threshold + cut, 2), weights.cues), scores


def _log_odds(examples: Sequence[Example], weights: Weights) -> dict[Example, float]:
    def heaviest(text: str) -> float:
        return max((weigh(passage, weights) for passage in passages_of(undisguised(text))), default=-math.inf)

    return {example: heaviest(example.text) - weights.threshold for example in examples}


def main() -> None:
    weights, scores = trained(training_sets())
    Path(cues.__file__).with_name("weights.json").write_text(
        json.dumps(vars(weights), indent=0) + "\n", encoding="utf-8"
    )
    for name, score in scores.items():
        print(f"{name:32} left out: {score}")
    print(f"{len(weights.cues)} weights, threshold {weights.threshold}")


if __name__ == "__main__":
    main()
