import pytest

from benchmarks.rule_extractor import DATA, score_file


@pytest.mark.parametrize("name", ["sentences_dev.jsonl", "sentences_heldout.jsonl"])
def test_precision_and_recall_hold_in_each_language(name):
    scores = score_file(DATA / name)
    assert sorted(scores) == ["en", "es"]
    for score in scores.values():
        assert score.precision >= 0.9, score.wrong
        assert score.recall >= 0.7, score.missed
