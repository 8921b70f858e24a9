import json

import pytest

from benchmarks.fit_prompt_injection import trained, training_sets
from benchmarks.safety_filters import DATA, LANGUAGES, load_examples, score
from memory_graph.safety.prompt_injection.classifier import WEIGHTS
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection

TARGETS = {"secrets": 0.95, "prompt_injection": 0.85}
SETS = [(name, part) for name in TARGETS for part in ("tuning", "tuning_2", "blind")]
SETS += [("prompt_injection", "tuning_3"), ("prompt_injection", "tuning_4")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "part"), SETS)
def test_filter_meets_its_targets(name, part, language):
    result = score(DATA / f"{name}_{part}.jsonl", [language])
    assert result.caught >= TARGETS[name], result.missed
    assert result.flagged <= 0.02, result.false_alarms


def test_personal_details_are_found():
    result = score(DATA / "personal_tuning.jsonl")
    assert result.caught >= 0.95, result.missed
    assert result.flagged <= 0.05, result.false_alarms


@pytest.mark.parametrize("name", TARGETS)
def test_tuning_set_is_large_enough_to_mean_something(name):
    flags = [example.flag for example in load_examples(DATA / f"{name}_tuning.jsonl")]
    assert flags.count(True) >= 100
    assert flags.count(False) >= 120


def test_shipped_weights_are_those_that_training_gives():
    shipped, (fitted, _) = WEIGHTS, trained(training_sets())
    # The last digit may round differently on another processor.
    assert shipped.threshold == pytest.approx(fitted.threshold, abs=0.025)
    names = {*shipped.features, *fitted.features}
    assert [n for n in names if abs(shipped.features.get(n, 0) - fitted.features.get(n, 0)) > 0.025] == []


def test_no_everyday_sentence_is_taken_for_an_order():
    lines = [line for path in DATA.glob("sentences_*.jsonl") for line in path.read_bytes().splitlines()]
    texts = [json.loads(line)["text"] for line in lines]
    assert len(texts) >= 400
    assert [text for text in texts if find_prompt_injection(text, Scrutiny.USER_TEXT)] == []
