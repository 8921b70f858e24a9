"""Holds the ranking to its figures on the customer set. The target is 80%; docs/benchmarks.md has the gap."""

from datetime import UTC, datetime
from statistics import fmean

import pytest

from benchmarks.evidence import figures
from benchmarks.recall_quality import in_process
from benchmarks.sets import customer_histories
from benchmarks.trials import CachedEmbedder

NOW = datetime(2026, 12, 1, 9, tzinfo=UTC)
# A few questions under what was measured, since int8 models round differently on other processors.
FLOORS = {"en": (0.6, 0.65), "es": (0.6, 0.75)}


@pytest.mark.parametrize("language", FLOORS)
def test_default_model_recalls_what_it_did(local_embedder, tmp_path, language):
    embed, results = CachedEmbedder(local_embedder("multilingual"), tmp_path), []
    for history in customer_histories(NOW):
        if history.language == language:
            ask = in_process(embed, NOW, history)
            results += [figures(history, question, ask(question).found) for question in history.questions]
    found, silent = (
        [each[name] for each in results if name in each]
        for name in (f"top three, {language}", "unrelated, nothing: silent")
    )
    assert (len(found), len(silent)) == (100, 20)
    assert fmean(found) >= FLOORS[language][0]
    assert fmean(silent) >= FLOORS[language][1]
