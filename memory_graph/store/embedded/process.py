"""The server's JVM: starting it, watching it and stopping it, also when an earlier Rastro left it behind."""

import json
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import psutil

from memory_graph.data_folder import write_privately
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.embedded.installation import Installation, home_argument

RECORD = "process.json"
POLL_SECONDS = 0.05
STOP_SECONDS = 120
STALL_SECONDS = 120
IDLE_PROCESSOR_SECONDS = 1.0
"""More than the timers of a JVM that is stuck use in STALL_SECONDS."""
ORDERLY_EXIT_CODES = (0, 128 + signal.SIGTERM)
LOG_LINES_SHOWN = 12
# Linux derives a process's start time from the boot time, which moves when the clock is corrected.
CLOCK_SLACK_SECONDS = 60


class PortTaken(StartupError):
    """Something took the port between Rastro's choosing it and Neo4j's binding it."""


@dataclass(frozen=True)
class Jvm:
    process: subprocess.Popen[bytes]
    log: Path

    def wait_until_started(self, abandon: Event) -> None:
        """Waits until Neo4j's log says that it has started, for as long as the process lives and works.

        Recovery after a crash can take minutes. The port is not tried, since someone else's server might
        answer there.
        """
        worked, last_progress = 0.0, time.monotonic()
        try:
            while " Started." not in self._output():
                if (code := self.process.poll()) is not None:
                    raise self.failure(f"Neo4j stopped while starting (exit code {code}).")
                if (so_far := self._processor_seconds()) > worked + IDLE_PROCESSOR_SECONDS:
                    worked, last_progress = so_far, time.monotonic()
                if time.monotonic() - last_progress > STALL_SECONDS:
                    raise self.failure(f"Neo4j did nothing for {STALL_SECONDS} s while starting.")
                if abandon.wait(POLL_SECONDS):
                    raise StartupError("Neo4j's start was abandoned.")
        except BaseException:
            self.kill()  # A starting Neo4j has no orderly stop to wait for.
            raise

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> bool:
        """End the JVM, and say whether it exited in good order."""
        try:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(STOP_SECONDS)
        finally:
            # It is still alive only if it hangs or Ctrl-C came again. The next start recovers every commit.
            self.kill()
        return self.process.returncode in ORDERLY_EXIT_CODES

    def failure(self, summary: str) -> StartupError:
        output = self._output()
        # Java's stack frames would crowd out the lines that say what went wrong.
        lines = [line for line in output.splitlines() if line.strip() and not line.startswith("\t")]
        ending = "".join(f"\n  {line}" for line in lines[-LOG_LINES_SHOWN:])
        kind = PortTaken if "Address already in use" in output else StartupError
        return kind(f"{summary} Its log, {self.log}, ends:{ending}\nThere is more in debug.log, beside it.")

    def _processor_seconds(self) -> float:
        with suppress(psutil.Error):
            return sum(psutil.Process(self.process.pid).cpu_times()[:2])
        return 0.0

    def _output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")


@contextmanager
def running_jvm(installation: Installation, options: Sequence[str]) -> Iterator[Jvm]:
    home = installation.home
    log = home / "logs" / "console.log"
    log.parent.mkdir(exist_ok=True)
    with log.open("wb") as output:
        process = subprocess.Popen(
            installation.server_command(options),
            cwd=home,
            env=installation.environment(),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            # Ctrl-C reaches the terminal's whole process group, and Rastro needs Neo4j while it drains.
            start_new_session=True,
        )
    jvm = Jvm(process, log)
    try:
        record = {"pid": process.pid, "created": psutil.Process(process.pid).create_time()}
        write_privately(home / RECORD, json.dumps(record))
        yield jvm
    finally:
        jvm.stop()
        (home / RECORD).unlink(missing_ok=True)


def stop_leftover(home: Path, progress: Progress) -> None:
    """Stop the JVM of a Rastro that was killed. Only the holder of the data folder may call this."""
    if leftover := running_process(home):
        with progress("Stopping the Neo4j that an earlier run left behind", None):
            for stop in (leftover.terminate, leftover.kill):
                with suppress(psutil.NoSuchProcess):
                    stop()
                    _wait_for_end(leftover)
    (home / RECORD).unlink(missing_ok=True)


def running_process(home: Path) -> psutil.Process | None:
    """Returns the JVM that the home's record names, if its start time and arguments match too.

    A pid alone proves nothing: the system reuses them, and a copied folder brings its record along.
    """
    try:
        record = json.loads((home / RECORD).read_text(encoding="utf-8"))
        process = psutil.Process(record["pid"])
        same_start = abs(process.create_time() - record["created"]) < CLOCK_SLACK_SECONDS
        return process if same_start and home_argument(home) in process.cmdline() else None
    except (OSError, ValueError, KeyError, TypeError, psutil.Error):
        return None


def _wait_for_end(process: psutil.Process) -> None:
    # In a container with no init nobody reaps an orphan, so `process.wait` would never return.
    deadline = time.monotonic() + STOP_SECONDS
    while not _has_ended(process) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)


def _has_ended(process: psutil.Process) -> bool:
    # Linux calls it a zombie once its first thread has ended. Its port and its locks are held until the last has.
    return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
