"""Text files as people's editors save them."""

import codecs
from pathlib import Path

from memory_graph.errors import StartupError


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise StartupError(f"{path} is not a text file that Rastro can read. Save it as UTF-8.")
