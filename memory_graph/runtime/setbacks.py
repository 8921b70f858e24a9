"""Keeps one failing item of the schedule from holding up the others."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from memory_graph.model.errors import DatabaseUnavailable, for_the_log

log = logging.getLogger(__name__)

_FIRST_REST_IN_SWEEPS = 15
_LONGEST_REST = 3600


class _Rest(NamedTuple):
    seconds: float
    until: float


class Setbacks:
    """The tasks that have failed lately. Each rests, twice as long each time, and so takes no place in a page."""

    def __init__(self, sweep_seconds: float) -> None:
        self._first_rest = sweep_seconds * _FIRST_REST_IN_SWEEPS
        self._rests: dict[str, _Rest] = {}

    def resting(self) -> list[str]:
        now = time.monotonic()
        self._rests = {task: rest for task, rest in self._rests.items() if now < rest.until + _LONGEST_REST}
        return [task for task, rest in self._rests.items() if now < rest.until]

    async def run(self, task: str, step: Callable[[], Awaitable[None]]) -> None:
        """Runs a step that finds its own work, unless it is resting."""
        if task not in self.resting():
            with self.contain(task):
                await step()

    @contextmanager
    def contain(self, task: str) -> Iterator[None]:
        """Logs the block's failure, and goes on unless Neo4j is not answering. `task` reads as "end session_1"."""
        try:
            yield
        except Exception as error:
            outage = isinstance(error, DatabaseUnavailable)
            last = None if outage else self._rests.get(task)
            seconds = min(last.seconds * 2 if last else self._first_rest, _LONGEST_REST)
            self._rests[task] = _Rest(seconds, time.monotonic() + seconds)
            if outage:  # The task rests too, but only briefly, since its lock may be the cause.
                raise
            log.error("Could not %s, and will try again in %.0f s: %s", task, seconds, for_the_log(error))
        else:
            self._rests.pop(task, None)
