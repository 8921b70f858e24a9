"""A task of the schedule rests after it fails."""

from contextlib import suppress
from types import SimpleNamespace

import pytest

from memory_graph.model.errors import DatabaseUnavailable
from memory_graph.runtime.setbacks import Setbacks


@pytest.mark.parametrize(
    ("error", "rests"), [(RuntimeError, [15, 30, 60]), (DatabaseUnavailable, [15, 15, 15])]
)
def test_a_rest_doubles_with_each_failure_but_not_in_an_outage(monkeypatch, error, rests):
    now = 0
    monkeypatch.setattr("memory_graph.runtime.setbacks.time", SimpleNamespace(monotonic=lambda: now))
    setbacks = Setbacks(sweep_seconds=1)
    for seconds in rests:
        with suppress(DatabaseUnavailable), setbacks.contain("resume erasures"):
            raise error("Failed.")
        now += seconds - 1
        assert setbacks.resting() == ["resume erasures"]
        now += 1
        assert setbacks.resting() == []
