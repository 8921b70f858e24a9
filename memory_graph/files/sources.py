"""Finds what there is to read at a path: the file itself, or each part of ChatGPT's zip."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from memory_graph.model.errors import FileError

_CONVERSATIONS = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    name: str
    size: int
    open_bytes: Callable[[], IO[bytes]]


@contextmanager
def sources_in(path: Path) -> Iterator[list[Source]]:
    try:
        if path.exists() and not path.is_file():
            raise FileError(None, f"{path} is not a file. Name the file itself; a pipe cannot be read twice.")
        with path.open("rb") as data:
            is_zip = data.read(4) == b"PK\x03\x04"
        if not is_zip:
            yield [Source(path.name, path.stat().st_size, lambda: path.open("rb"))]
            return
        with zipfile.ZipFile(path) as archive:
            yield _conversations_in(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise FileError(None, f"{path.name} is damaged or cut short ({error}). Download it again.") from None
    except OSError as error:
        raise FileError(None, f"Cannot read {path}: {error.strerror}.") from error


def _conversations_in(archive: zipfile.ZipFile) -> list[Source]:
    members = [each for each in archive.infolist() if _CONVERSATIONS.fullmatch(each.filename)]
    if "xl/workbook.xml" in archive.namelist():
        raise FileError(None, "This is an Excel workbook. Save its sheet as CSV, and import that.")
    if not members or any(each.flag_bits & 1 for each in members):
        raise FileError(
            None, "This zip has no conversations.json that can be read. Unpack it, and name the file."
        )
    members.sort(key=lambda each: each.filename)
    return [Source(each.filename, each.file_size, partial(archive.open, each)) for each in members]
