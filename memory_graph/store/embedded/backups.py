"""A backup is one zip file: Neo4j's own dump, the keys that go with it, and the number of its format."""

import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.embedded.installation import install
from memory_graph.store.embedded.ports import free_port
from memory_graph.store.embedded.process import stop_leftover
from memory_graph.store.migrations import FORMAT

KEYS = ("admin_key", "trace_key")

_CONTENTS = "rastro-backup.json"
_DUMP = "neo4j.dump"


def write_backup(folder: DataFolder, file: Path, keys: Mapping[str, str], progress: Progress) -> None:
    """Writes the folder's database and these keys to `file`.

    The caller holds the folder, and has stopped its Neo4j cleanly, in this release's format.
    """
    with (
        _explaining(f"write {file}"),
        tempfile.TemporaryDirectory(dir=file.parent, prefix=".rastro-") as scratch,
    ):
        with progress("Dumping the database", None):
            installation = install(folder.neo4j_home, progress)
            installation.admin("database", "dump", "neo4j", f"--to-path={Path(scratch).resolve()}")
        draft = Path(scratch) / "draft"
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w") as archive:
            contents = {"format": FORMAT, "created_at": datetime.now(UTC).isoformat(), "keys": dict(keys)}
            archive.writestr(_CONTENTS, json.dumps(contents, indent=2))
            archive.write(Path(scratch) / _DUMP, _DUMP)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def restore_backup(folder: DataFolder, file: Path, *, replace: bool, progress: Progress) -> Path | None:
    """Puts a backup into the folder, and returns where its earlier contents were moved, if it had any.

    They are never deleted. The caller holds the folder.
    """
    present = [each for each in (folder.neo4j_home, folder.secrets) if each.exists()]
    if present and not replace:
        raise StartupError(
            f"{folder.path} already holds a database or keys. Restore into another folder with --data-dir, "
            "or add --replace to move them aside."
        )
    with (
        _explaining(f"restore {file}"),
        tempfile.TemporaryDirectory(dir=folder.path, prefix=".restoring-") as scratch,
    ):
        staged = DataFolder(Path(scratch) / "staged")
        for name, value in _unpack(file, Path(scratch) / _DUMP).items():
            staged.keep_secret(name, value)
        with progress("Loading the database", None):
            installation = install(staged.neo4j_home, progress)
            installation.configure(free_port())
            installation.admin("database", "load", "neo4j", f"--from-path={scratch}")
        stop_leftover(folder.neo4j_home, progress)
        aside = None
        if present:
            aside = Path(tempfile.mkdtemp(dir=folder.path, prefix=f"replaced-{datetime.now(UTC):%Y-%m-%d}-"))
            for each in present:
                each.rename(aside / each.name)
        staged.secrets.rename(folder.secrets)
        staged.neo4j_home.rename(folder.neo4j_home)
    return aside


def _unpack(file: Path, dump: Path) -> dict[str, str]:
    """Writes the dump out, checking it on the way, and returns the keys."""
    try:
        with zipfile.ZipFile(file) as archive:
            contents = json.loads(archive.read(_CONTENTS))
            if contents["format"] > FORMAT:
                raise StartupError(
                    f"This backup has format {contents['format']}, and this Rastro reads up to {FORMAT}. "
                    "Upgrade Rastro. Nothing was changed."
                )
            with archive.open(_DUMP) as packed, dump.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            return {name: str(contents["keys"][name]) for name in KEYS}
    except (zipfile.BadZipFile, EOFError, KeyError, TypeError, ValueError):
        raise StartupError(
            f"{file} is not a whole backup from `rastro backup`. Copy it again. Nothing was changed."
        ) from None


@contextmanager
def _explaining(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StartupError(
            f"Cannot {action}: {error.strerror}. Check the path, and that the disk has room."
        ) from error
