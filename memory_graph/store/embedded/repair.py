"""Opens a store whose transaction log is torn, by cutting the log at the damage."""

import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.embedded.ports import free_port
from memory_graph.store.embedded.server import embedded_neo4j
from memory_graph.store.embedded.torn_log import CUT_SETTING, TornLog

_CUT_PARTS = "**/corrupted-*/*.zip"
"""Where Neo4j itself keeps what it cuts."""


@dataclass(frozen=True)
class Repair:
    cut_bytes: int
    copy: Path
    """A folder with the logs as they were, and the part that was cut."""


def repair(folder: DataFolder, password: str | None, progress: Progress) -> Repair | None:
    """Returns None, and cuts nothing, if the store opens as it is. The caller holds the folder."""

    def open_and_close(overrides: dict[str, str]) -> None:
        with embedded_neo4j(
            folder, password=password, bolt_port=free_port(), progress=progress, overrides=overrides
        ):
            pass

    try:
        open_and_close({})
    except TornLog:
        copy = _copy_logs(folder)
        open_and_close({CUT_SETTING: "false"})
        return Repair(_gather_cut_parts(folder, copy), copy)
    return None


def _copy_logs(folder: DataFolder) -> Path:
    copy = Path(tempfile.mkdtemp(dir=folder.path, prefix=f"torn-log-{datetime.now(UTC):%Y-%m-%d}-"))
    try:
        shutil.copytree(folder.neo4j_data / "transactions", copy / "transactions")
    except OSError as error:
        shutil.rmtree(copy)
        raise StartupError(
            f"Cannot copy the transaction log into {folder.path}, so nothing was cut. Make room, and try again."
        ) from error
    return copy


def _gather_cut_parts(folder: DataFolder, copy: Path) -> int:
    """Moves them out of the store, where no erasure would reach their text, and returns their size."""
    size = 0
    for part in list(folder.neo4j_data.glob(_CUT_PARTS)):
        with zipfile.ZipFile(part) as archive:
            size += sum(entry.file_size for entry in archive.infolist())
        part.rename(copy / part.name)
    return size
