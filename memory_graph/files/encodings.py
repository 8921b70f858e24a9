"""Turns the bytes of a file, as people's editors save it, into text."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

import chardet

from memory_graph.model.errors import FileError, Question, StartupError
from memory_graph.text.unicode import well_formed

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_detect = partial(chardet.detect, include_encodings=_ENCODINGS, compat_names=False)
_CHUNK = 1 << 16
_WHICH = Question("encoding")
# An opening with a zero byte, as UTF-16 has, or a run of high bytes and the character after it.
_NOT_ASCII = re.compile(rb"\A.?\0.{0,62}|[\x80-\xff]{1,64}[\s -~]?", re.DOTALL)


@contextmanager
def open_text(
    name: str, open_bytes: Callable[[], IO[bytes]], encoding: str | None = None
) -> Iterator["io.TextIOWrapper[IO[bytes]]"]:
    """The file as a stream of text, in `encoding` or the one it seems to have. All line ends read alike."""
    with open_bytes() as data:
        used = encoding or _detect(_sample(data))["encoding"]
    if used is None:
        raise FileError(None, f"{name} is not text. Save it as UTF-8, or give --encoding.", _WHICH)
    try:
        with io.TextIOWrapper(open_bytes(), used) as text:
            yield text
    except UnicodeError:
        if encoding or not used.startswith("utf-8"):
            raise FileError(
                None, f"{name} is not text in {used}. Save it as UTF-8, or give --encoding.", _WHICH
            ) from None
        cause = (
            "The file is UTF-8 up to here, and this line is not. Mend it, or give --encoding, such as cp1252."
        )
        raise FileError(_first_line_not_utf8(open_bytes()), cause, _WHICH) from None


def read_text(path: Path) -> str:
    """All the text of a small file."""
    try:
        with open_text(path.name, lambda: path.open("rb")) as text:
            return text.read()
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from error
    except FileError:
        raise StartupError(f"{path} is not a text file that Rastro can read. Save it as UTF-8.") from None


def _sample(data: IO[bytes]) -> bytes:
    """The first few bytes that are not plain ASCII, however far into the file they are.

    Shown more, chardet takes UTF-8 with one stray byte for Windows-1252, and every accent would be garbled.
    """
    chunks = iter(partial(data.read, _CHUNK), b"")
    chunk = next((each for each in chunks if not each.isascii() or b"\0" in each[:2]), b"")
    # Without the line end, an accent that ends the file would pass for half of a UTF-8 character.
    found = _NOT_ASCII.search(chunk + next(chunks, b"\n"))
    return found[0] if found else b""


def _first_line_not_utf8(data: IO[bytes]) -> int:
    line = 1
    with io.TextIOWrapper(data, "utf-8", "surrogateescape") as text:
        while (piece := text.readline(_CHUNK)) and piece == well_formed(piece):
            line += piece.endswith("\n")
    return line
