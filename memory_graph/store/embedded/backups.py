"""Dumping a stopped embedded database, and putting a restored one in a data folder's place."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.backup_file import DUMP, Backup
from memory_graph.store.embedded.installation import install
from memory_graph.store.embedded.ports import free_port
from memory_graph.store.embedded.process import stop_leftover

_STAGING = ".restoring-"


def add_dump(folder: DataFolder, archive: zipfile.ZipFile, scratch: Path, progress: Progress) -> None:
    """Adds the folder's database to a backup. The caller holds the folder, and has stopped its Neo4j cleanly."""
    with progress("Dumping the database", None):
        install(folder.neo4j_home, progress).admin("database", "dump", "neo4j", f"--to-path={scratch}")
        archive.write(scratch / DUMP, DUMP)


def load_dump(backup: Backup, staged: DataFolder, progress: Progress) -> None:
    with progress("Loading the database", None):
        backup.archive.extract(DUMP, staged.path)
        installation = install(staged.neo4j_home, progress)
        installation.configure(free_port())
        installation.admin("database", "load", "neo4j", f"--from-path={staged.path}")


@contextmanager
def staging(folder: DataFolder, backup: Backup, progress: Progress, *, replace: bool) -> Iterator[DataFolder]:
    """Yields a scratch data folder that has the backup's keys. The caller holds `folder`."""
    for killed in folder.path.glob(f"{_STAGING}*"):
        stop_leftover(DataFolder(killed).neo4j_home, progress)
        shutil.rmtree(killed)
    if _contents(folder) and not replace:
        raise StartupError(
            f"{folder.path} already holds a database or keys. Restore into another folder with --data-dir, "
            "or add --replace to move them aside."
        )
    with tempfile.TemporaryDirectory(dir=folder.path, prefix=_STAGING) as scratch:
        staged = DataFolder(scratch)
        for name, value in backup.keys.items():
            staged.keep_secret(name, value)
        yield staged


def move_in(staged: DataFolder, folder: DataFolder, progress: Progress) -> Path | None:
    """Gives the folder what was staged, and returns where its earlier contents went. They are never deleted."""
    stop_leftover(folder.neo4j_home, progress)
    aside = None
    if present := _contents(folder):
        aside = Path(tempfile.mkdtemp(dir=folder.path, prefix=f"replaced-{datetime.now(UTC):%Y-%m-%d}-"))
        for each in present:
            each.rename(aside / each.name)
    for each in _contents(staged):
        each.rename(folder.path / each.name)
    return aside


def _contents(folder: DataFolder) -> list[Path]:
    return [each for each in (folder.secrets, folder.neo4j_home) if each.exists()]
