"""Taking turns at a download into the cache folder, which every Rastro on the machine shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress


@contextmanager
def sole_downloader(target: Path, what: str, progress: Progress) -> Iterator[None]:
    """Wait until no other process is writing `target`. It may be complete by then, so look again."""
    lock = FileLock(target.with_name(f"{target.name}.lock"))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            with progress(f"Waiting for another Rastro to download {what}", None):
                lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise StartupError(
            f"Cannot save {what} in {target.parent}: {error.strerror or error}. "
            "Make that folder writable and free some space, or set XDG_CACHE_HOME to another."
        ) from error
