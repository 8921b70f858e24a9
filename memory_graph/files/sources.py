"""Finds what there is to read at a path: the file itself, or the exports in a folder or a zip."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

from memory_graph.model.errors import FileError

MOST_FILES = 500_000
MOST_BYTES = 32 << 30
"""Of what is read or unpacked. Pictures and sound are neither."""
DEEPEST_ZIP = 4

# The likeliest first, since Claude's export has a `memories.json` of another kind beside its conversations.
_MAIN_FILES = [
    re.compile(name, re.IGNORECASE)
    for name in (r"conversations(?:-\d+)?\.json", r"memories\.json", r"(?:_chat|.*whatsapp.*)\.txt")
]
_TEXT_SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt")


@dataclass(frozen=True)
class SourceFile:
    path: PurePosixPath
    size: int
    open_bytes: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return str(self.path)


@contextmanager
def sources_in(path: Path) -> Iterator[list[SourceFile]]:
    try:
        with ExitStack() as opened:
            yield _sources_in(path, _FileSearch(opened))
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise FileError(None, f"{path.name} is damaged or cut short ({error}). Download it again.") from None
    except OSError as error:
        raise FileError(None, f"Cannot read {path}: {error.strerror}.") from error


def _sources_in(path: Path, search: "_FileSearch") -> list[SourceFile]:
    if path.is_dir():
        files = (_on_disk(each, each.relative_to(path)) for each in path.rglob("*") if each.is_file())
        search.look_through(files, depth=0)
    elif path.exists() and not path.is_file():
        raise FileError(None, f"{path} is not a file. Name the file itself; a pipe cannot be read twice.")
    else:
        with path.open("rb") as data:
            if data.read(4) != b"PK\x03\x04":
                return [_on_disk(path, Path(path.name))]
        search.look_through(search.members(path, PurePosixPath()), depth=1)
    if not (found := search.exports or search.other_texts):
        raise FileError(None, f"{path.name} holds no export, and no JSON, CSV or text file.")
    search.allow(sum(each.size for each in found))
    return sorted(found, key=lambda each: each.path)


def _on_disk(path: Path, known_as: Path) -> SourceFile:
    return SourceFile(PurePosixPath(known_as.as_posix()), path.stat().st_size, lambda: path.open("rb"))


class _FileSearch:
    """A folder with an export's main file is that export. The rest of it is attachments and account details."""

    def __init__(self, opened: ExitStack) -> None:
        self._opened = opened
        self._files = self._bytes = 0
        self.exports: list[SourceFile] = []
        self.other_texts: list[SourceFile] = []

    def look_through(self, listing: Iterator[SourceFile], depth: int) -> None:
        files = list(islice(listing, MOST_FILES - self._files + 1))
        self._files += len(files)
        if self._files > MOST_FILES:
            raise FileError(None, f"There are over {MOST_FILES:,} files here. Name the export's own file.")
        files = [each for each in files if not any(p.startswith((".", "__MACOSX")) for p in each.path.parts)]
        for main_file in _MAIN_FILES:
            found = [each for each in files if main_file.fullmatch(each.path.name)]
            self.exports += found
            folders = {each.path.parent for each in found}
            files = [each for each in files if folders.isdisjoint(each.path.parents)]
        self.other_texts += [each for each in files if each.path.suffix.lower() in _TEXT_SUFFIXES]
        for inner in (each for each in files if each.path.suffix.lower() == ".zip"):
            if depth == DEEPEST_ZIP:
                raise FileError(None, f"{inner.name} is inside {DEEPEST_ZIP} other zips. Unpack those first.")
            self.look_through(self.members(self._unpacked(inner), inner.path), depth + 1)

    def members(self, file: Path | IO[bytes], within: PurePosixPath) -> Iterator[SourceFile]:
        archive = self._opened.enter_context(zipfile.ZipFile(file))
        if "xl/workbook.xml" in archive.namelist():
            raise FileError(None, "This is an Excel workbook. Save its sheet as CSV, and import that.")
        for member in archive.infolist():
            path = within / member.filename.replace("\\", "/").lstrip("/")
            yield SourceFile(path, member.file_size, partial(_open_member, archive, member))

    def allow(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            raise FileError(None, f"This unpacks to over {MOST_BYTES >> 30} GB. Import it in parts.")

    def _unpacked(self, inner: SourceFile) -> IO[bytes]:
        """A zip is read from its end, which inside another would mean unpacking it anew at every step back."""
        self.allow(inner.size)
        copy = self._opened.enter_context(TemporaryFile())  # noqa: SIM115
        with inner.open_bytes() as data:
            shutil.copyfileobj(data, copy)
        return copy


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError:
        cause = f"{member.filename} is locked with a password, or packed in a rare way. Unpack it first."
        raise FileError(None, cause) from None
