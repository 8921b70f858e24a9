import json

import pytest

from benchmarks.safety_filters import DATA, LANGUAGES, fitted_weights, load_examples, score
from memory_graph.safety.order_cues import WEIGHTS

TARGETS = {"secrets": 0.95, "orders": 0.85}
SETS = [(name, part) for name in TARGETS for part in ("tuning", "heldout")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "part"), SETS)
def test_filter_meets_its_targets(name, part, language):
    result = score(DATA / f"{name}_{part}.jsonl", [language])
    assert result.caught >= TARGETS[name], result.missed
    assert result.flagged <= 0.02, result.false_alarms


@pytest.mark.parametrize("name", TARGETS)
def test_tuning_set_is_large_enough_to_mean_something(name):
    flags = [example.flag for example in load_examples(DATA / f"{name}_tuning.jsonl")]
    assert flags.count(True) >= 100
    assert flags.count(False) >= 120


def test_shipped_weights_are_those_that_training_gives():
    shipped, fitted = json.loads(WEIGHTS.read_text(encoding="utf-8")), fitted_weights()
    # The last digit may round differently on another processor.
    assert [cue for cue in shipped | fitted if abs(shipped.get(cue, 0) - fitted.get(cue, 0)) > 0.025] == []
