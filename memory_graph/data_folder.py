"""The folder that holds one Rastro's database and keys, and tells commands where its server is."""

import json
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from memory_graph.model.errors import StartupError

APP_NAME = "rastro"

# `running` takes the lock for an instant to see whether it is free. Both waits outlast that
# instant, so that a glance is never mistaken for a server.
CLAIM_WAIT_SECONDS = 0.5
GLANCE_WAIT_SECONDS = 0.05


def default_data_dir() -> Path:
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def cache_dir() -> Path:
    """Where downloads go. Every data folder shares it, and it can be deleted while Rastro is stopped."""
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


@dataclass(frozen=True)
class RunningServer:
    pid: int
    url: str
    neo4j_uri: str
    neo4j_user: str


class DataFolder:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(os.path.realpath(Path(path).expanduser()))
        self.neo4j_home = self.path / "neo4j"
        self.neo4j_data = self.neo4j_home / "data"
        self.secrets = self.path / "secrets"
        self._lock_file = self.path / "server.lock"
        self._server_file = self.path / "server.json"

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Hold the folder for one server. The system lets go of the lock however the process ends."""
        lock = self._lock()
        with self._explaining_failures():
            self._create()
            try:
                lock.acquire(timeout=CLAIM_WAIT_SECONDS)
            except Timeout:
                raise self._already_claimed() from None
        try:
            with self._explaining_failures():
                self._server_file.unlink(missing_ok=True)
            yield
        finally:
            self._server_file.unlink(missing_ok=True)
            lock.release()

    @property
    def has_database(self) -> bool:
        return (self.neo4j_data / "databases").exists()

    def check_has_database(self) -> None:
        if not self.has_database:
            raise StartupError(
                f"There is no database in {self.path}. Name the data folder with --data-dir, "
                "or make one with `rastro serve`."
            )

    def publish(self, server: RunningServer) -> None:
        """Tell other commands where the server is, until the claim ends."""
        with self._explaining_failures():
            write_privately(self._server_file, json.dumps(asdict(server)))

    def running(self) -> RunningServer | None:
        with self._explaining_failures():
            if not self._server_file.exists():
                return None
            try:
                with self._lock().acquire(timeout=GLANCE_WAIT_SECONDS, poll_interval=0.01):
                    return None
            except Timeout:
                return self._published()

    def secret(self, name: str) -> str:
        """The secret kept under this name, generated the first time it is asked for."""
        file = self.secrets / name
        with self._explaining_failures():
            if not file.exists():
                with self._writing_secrets():
                    if not file.exists():
                        write_privately(file, secrets.token_urlsafe(32))
            value = file.read_text(encoding="utf-8").rstrip("\n")
        if not value:
            # A new trace key would silently disown every trace that the old one sealed.
            raise StartupError(f"{file} is empty. Restore it from a backup, or delete it to get a new one.")
        return value

    def keep_secret(self, name: str, value: str) -> None:
        with self._explaining_failures(), self._writing_secrets():
            write_privately(self.secrets / name, value)

    def _create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _lock(self) -> BaseFileLock:
        return FileLock(self._lock_file, thread_local=False)

    def _writing_secrets(self) -> BaseFileLock:
        self._create()
        self.secrets.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.secrets / ".lock")

    def _published(self) -> RunningServer | None:
        try:
            return RunningServer(**json.loads(self._server_file.read_text(encoding="utf-8")))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def _already_claimed(self) -> StartupError:
        if (server := self._published()) is None:
            return StartupError(
                f"A Rastro server is starting on the data folder {self.path}, or another command is using it. "
                "Try again when that is ready or done."
            )
        return StartupError(
            f"Another Rastro server (pid {server.pid}, at {server.url}) is using the data folder {self.path}. "
            "Use that server, stop it, or choose another folder with --data-dir or RASTRO_DATA_DIR."
        )

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = "it is a file, not a folder" if os.path.isfile(self.path) else error.strerror  # noqa: PTH113
            raise StartupError(
                f"Cannot use the data folder {self.path}: {reason}. "
                "Choose a folder that you can write to with --data-dir or RASTRO_DATA_DIR."
            ) from error


def write_privately(file: Path, text: str) -> None:
    """Replace the file in one step, with one that only its owner can read."""
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as out:
            out.write(text)
            out.flush()
            os.fsync(descriptor)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
