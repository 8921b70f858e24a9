"""Downloads into the cache folder, which every Rastro on the machine shares."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress

# A conda environment cannot be moved into place, so a mark says that it is whole.
_COMPLETE = "complete"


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


def install_from_conda_forge(package: str, prefix: Path) -> None:
    """Replace `prefix` with a conda environment that holds `package`. The caller is its sole downloader."""
    from rattler import Gateway, VirtualPackage, install, solve

    packages = prefix.with_name(f"{prefix.name}-packages")

    async def solve_and_install() -> None:
        records = await solve(
            ["conda-forge"],
            [package],
            gateway=Gateway(cache_dir=packages),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(records, prefix, cache_dir=packages, show_progress=False)

    shutil.rmtree(prefix, ignore_errors=True)
    asyncio.run(solve_and_install())
    shutil.rmtree(packages, ignore_errors=True)
    (prefix / _COMPLETE).touch()


def is_installed(prefix: Path) -> bool:
    """Whether `install_from_conda_forge` came to its end there."""
    return (prefix / _COMPLETE).exists()
