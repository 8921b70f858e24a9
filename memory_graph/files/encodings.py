"""Text files as people's editors save them."""

import codecs
import io
from pathlib import Path
from typing import IO

from memory_graph.model.errors import StartupError

_CHUNK = 1 << 20


class MixedEncodings(ValueError):
    def __init__(self, line: int) -> None:
        self.line = line


def encoding_of(data: IO[bytes]) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. It may read to the end."""
    chunk = data.read(_CHUNK)
    if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in chunk[:2]:
        return "utf-16-be" if chunk[0] == 0 else "utf-16-le"
    decoder, lines, only_ascii = codecs.getincrementaldecoder("utf-8")(), 1, True
    try:
        while chunk:
            only_ascii &= decoder.decode(chunk).isascii()
            lines += chunk.count(b"\n")
            chunk = data.read(_CHUNK)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        if only_ascii and before.isascii():
            return "cp1252"
        raise MixedEncodings(lines + before.count(b"\n")) from None
    return "utf-8-sig"


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(io.BytesIO(data))).read()
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError:
        raise StartupError(f"{path} is not a text file that Rastro can read. Save it as UTF-8.") from None
