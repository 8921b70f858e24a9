"""Starts the embedded Neo4j again when it dies or hangs."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from threading import Event, Thread
from time import monotonic

from memory_graph.model.errors import DiskFull, StartupError
from memory_graph.store.database import Login, is_serving
from memory_graph.store.embedded.process import Jvm
from memory_graph.store.embedded.torn_log import TornLog

log = logging.getLogger(__name__)

Start = Callable[[Event], AbstractContextManager[Jvm]]
"""Runs a Neo4j that answers for the length of a block. It abandons the start if the event is set."""

_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Patience:
    waits: Sequence[float] = (1, 2, 4, 8, 16)
    """The seconds before each start in a row."""
    steady_seconds: float = 60
    """A Neo4j that lasted this long had come back, so the waits begin anew."""
    probe_seconds: float = 5
    """The time between probes, and the time that each may take."""
    failed_probes: int = 6
    """So many in a row mean that it hangs. They are counted, not timed, so a machine that slept is not blamed."""


@dataclass
class Supervisor:
    on_giving_up: Callable[[], object]
    """Called on the supervisor's thread. It should end the `watching` block, which then raises the cause."""
    patience: Patience = field(default_factory=Patience)
    trouble: str | None = field(default=None, init=False)
    """What happened to Neo4j, for as long as it is not back."""
    failure: StartupError | None = field(default=None, init=False)
    """Why it will not be started again."""
    _stopping: Event = field(default_factory=Event, init=False)

    @contextmanager
    def watching(self, jvm: Jvm, login: Login, start: Start) -> Iterator[None]:
        thread = Thread(target=self._supervise, args=(jvm, login, start), name="neo4j-supervisor")
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()
            if self.failure:
                raise self.failure

    def _supervise(self, jvm: Jvm, login: Login, start: Start) -> None:
        try:
            self._keep_running(jvm, login, start)
        except Exception as error:
            self.failure = StartupError(
                f"{self.trouble or 'Neo4j was lost.'} It could not be brought back. {error}"
            )
            self.on_giving_up()

    def _keep_running(self, jvm: Jvm, login: Login, start: Start) -> None:
        waits, since = iter(self.patience.waits), monotonic()
        with ExitStack() as replacement:
            while trouble := self._wait_for_trouble(jvm, login):
                self.trouble = trouble
                jvm.kill()  # Its log holds every commit, and one that hangs would not stop in good order.
                replacement.close()
                if monotonic() - since > self.patience.steady_seconds:
                    waits = iter(self.patience.waits)
                cause = jvm.failure("It keeps failing soon after it starts.")
                log.error("%s Starting it again.", trouble)
                if (started := self._start_again(start, replacement, waits, cause)) is None:
                    return
                jvm, since, self.trouble = started, monotonic(), None
                log.warning("Neo4j is back.")

    def _wait_for_trouble(self, jvm: Jvm, login: Login) -> str | None:
        """Returns what went wrong, or None once Rastro is stopping."""
        seconds, failed = self.patience.probe_seconds, 0
        next_probe = monotonic() + seconds
        while not self._stopping.wait(_POLL_SECONDS):
            if (code := jvm.process.poll()) is not None:
                return f"Neo4j stopped (exit code {code})."
            if monotonic() >= next_probe:
                failed = 0 if asyncio.run(is_serving(login, seconds)) else failed + 1
                next_probe = monotonic() + seconds
            if failed == self.patience.failed_probes:
                return "Neo4j stopped answering."
        return None

    def _start_again(
        self, start: Start, stack: ExitStack, waits: Iterator[float], cause: Exception
    ) -> Jvm | None:
        """Returns the new JVM, or None once Rastro is stopping. When the waits run out it raises the last cause."""
        for wait in waits:
            try:
                return self._start_when_there_is_room(start, stack, wait)
            except TornLog:
                raise
            except (StartupError, OSError) as error:
                if self._stopping.is_set():
                    return None
                cause = error
                log.error("Neo4j did not start. %s", str(error).partition("\n")[0])
        raise cause

    def _start_when_there_is_room(self, start: Start, stack: ExitStack, wait: float) -> Jvm | None:
        """A full disk uses up no attempt: someone may clear it at any time."""
        while not self._stopping.wait(wait):
            try:
                return stack.enter_context(start(self._stopping))
            except DiskFull:
                if self.trouble != (trouble := "Neo4j is stopped until its disk has room."):
                    self.trouble = trouble
                    log.error("%s", trouble)
        return None
