"""A backup is one zip file: the database, the keys that go with it, and the number of its format.

The database is Neo4j's own dump if it was stopped, and otherwise a copy of the graph that was read over Bolt.
"""

import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from memory_graph.model.errors import DiskFull, StartupError
from memory_graph.store.database import Database
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.migrations import FORMAT

KEYS = ("admin_key", "trace_key")
DUMP = "neo4j.dump"
GRAPH = "graph.jsonl.gz"

_CONTENTS = "rastro-backup.json"


@dataclass(frozen=True)
class Backup:
    archive: zipfile.ZipFile
    format: int
    keys: Mapping[str, str]

    @property
    def is_dump(self) -> bool:
        return DUMP in self.archive.namelist()


@contextmanager
def writing_backup(file: Path, keys: Mapping[str, str]) -> Iterator[tuple[zipfile.ZipFile, Path]]:
    """Yields the archive to add the database to, and a scratch folder. `file` appears only once it is whole."""
    with (
        _explaining(f"write {file}"),
        tempfile.TemporaryDirectory(dir=file.parent, prefix=".rastro-") as scratch,
    ):
        draft = Path(scratch) / "draft"
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w") as archive:
            contents = {"format": FORMAT, "created_at": datetime.now(UTC).isoformat(), "keys": dict(keys)}
            yield archive, Path(scratch).resolve()
            # Last, since a zip is closed in good order even after an error.
            archive.writestr(_CONTENTS, json.dumps(contents, indent=2))
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


@contextmanager
def reading_backup(file: Path) -> Iterator[Backup]:
    """Yields the backup, once all of it has been checked."""
    damaged = StartupError(
        f"{file} is not a whole backup from `rastro backup`. Copy it again. Nothing was changed."
    )
    with _explaining(f"restore {file}"), file.open("rb") as packed:
        try:
            archive = zipfile.ZipFile(packed)
            contents = json.loads(archive.read(_CONTENTS))
            if contents["format"] > FORMAT:
                raise StartupError(
                    f"This backup has format {contents['format']}, and this Rastro reads up to {FORMAT}. "
                    "Upgrade Rastro. Nothing was changed."
                )
            keys = {name: str(contents["keys"][name]) for name in KEYS}
            if archive.testzip() or {DUMP, GRAPH}.isdisjoint(archive.namelist()):
                raise damaged
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
            raise damaged from None
        yield Backup(archive, contents["format"], keys)


async def note_backup(database: Database, began: datetime) -> None:
    """Records that a backup is whole, for the metric of its age. A full disk does not fail the backup."""
    with suppress(DiskFull):
        async with using_the_reserve():
            await database.run("backup/note_backup", at=began)


@contextmanager
def _explaining(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StartupError(
            f"Cannot {action}: {error.strerror}. Check the path, and that the disk has room."
        ) from error
