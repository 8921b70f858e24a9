"""When the supervisor starts Neo4j again, and when it gives up. A sleeping process stands for the JVM."""

import subprocess
import time
from contextlib import contextmanager
from itertools import pairwise
from threading import Event

import pytest

from memory_graph.model.errors import DiskFull, StartupError
from memory_graph.store.embedded import Supervisor, process, supervisor
from memory_graph.store.embedded.process import Jvm
from memory_graph.store.embedded.supervisor import Patience
from memory_graph.store.embedded.torn_log import TornLog
from tests.support.api import eventually

WAITS = (0.01, 0.03, 0.09)


class Starts:
    """Each start raises the next of `failures`, while there is one."""

    def __init__(self, log):
        self.failures, self.times, self.jvms, self.log = [], [], [], log
        self.gave_up = Event()

    @contextmanager
    def __call__(self, abandon):
        self.times.append(time.monotonic())
        if self.failures:
            raise self.failures.pop(0)
        jvm = Jvm(subprocess.Popen(["sleep", "600"]), self.log)
        try:
            self.jvms.append(jvm)
            if len(self.jvms) > 1:
                jvm.wait_until_started(abandon)
            yield jvm
        finally:
            jvm.kill()

    @contextmanager
    def supervised(self, *failures, **patience):
        watcher = Supervisor(self.gave_up.set, Patience(WAITS, probe_seconds=600, **patience))
        with self(None) as jvm, watcher.watching(jvm, None, self):
            self.failures += failures
            yield watcher

    def kill_and_wait(self, watcher):
        count = len(self.jvms)
        self.jvms[-1].process.kill()
        eventually(lambda: self.gave_up.is_set() or (len(self.jvms) > count and not watcher.trouble))


@pytest.fixture
def starts(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "_POLL_SECONDS", 0.01)
    (log := tmp_path / "console.log").write_text("INFO Started.\n")
    return Starts(log)


def kill(starts, *failures, times=1, **patience):
    with starts.supervised(*failures, **patience) as watcher:
        for _ in range(times):
            starts.kill_and_wait(watcher)


def test_the_waits_grow_and_the_last_cause_is_raised(starts):
    with pytest.raises(StartupError) as raised:
        kill(starts, StartupError("First."), OSError("Second."), StartupError("The port is taken."))

    assert (
        str(raised.value) == "Neo4j stopped (exit code -9). It could not be brought back. The port is taken."
    )
    assert starts.gave_up.is_set()
    gaps = [later - earlier for earlier, later in pairwise(starts.times)]
    assert all(gap >= wait for gap, wait in zip(gaps, WAITS, strict=True))


def test_one_that_keeps_dying_soon_after_it_starts_is_given_up(starts):
    with pytest.raises(StartupError, match="keeps failing soon after it starts"):
        kill(starts, times=len(WAITS) + 1)


def test_one_that_ran_steadily_in_between_is_always_started_again_and_stopped_at_the_end(starts):
    kill(starts, times=len(WAITS) + 1, steady_seconds=0)

    assert [jvm.process.poll() for jvm in starts.jvms] == [-9] * (len(WAITS) + 2)


def test_a_torn_log_is_not_tried_again(starts):
    with pytest.raises(StartupError, match="It is torn"):
        kill(starts, TornLog("It is torn."))


def test_a_full_disk_is_waited_out(starts):
    kill(starts, *[DiskFull()] * (len(WAITS) + 2))

    assert (len(starts.jvms), starts.gave_up.is_set()) == (2, False)


def test_stopping_does_not_wait_for_a_start_under_way(starts):
    starts.log.write_text("INFO Recovering.\n")
    with starts.supervised():
        starts.jvms[0].process.kill()
        eventually(lambda: len(starts.jvms) == 2)

    assert (starts.jvms[1].process.poll(), starts.gave_up.is_set()) == (-9, False)


def test_a_start_that_hangs_counts_as_failed(starts, monkeypatch):
    monkeypatch.setattr(process, "STALL_SECONDS", 0.1)
    starts.log.write_text("INFO Recovering.\n")

    with pytest.raises(StartupError, match=r"did nothing for 0\.1 s while starting"):
        kill(starts)
