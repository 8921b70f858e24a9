"""Reads a file of any known format into a spool, and checks that all of it can be stored."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from memory_graph.conversations.incoming import checked_message
from memory_graph.files.encodings import open_text
from memory_graph.files.sources import Source, sources_in
from memory_graph.imports.json_records import read_json
from memory_graph.imports.reader import Reader
from memory_graph.imports.reading import Choices, Entry, FactEntry, Remarks
from memory_graph.imports.spool import Spool
from memory_graph.imports.tables import read_table
from memory_graph.model.checks import optional_label
from memory_graph.model.errors import FileError, Refusal
from memory_graph.progress import Advance, Progress
from memory_graph.settings import Settings

_START = 4096
_JSON_OPENINGS = ('{"', "{'", "{}", "[{", "[[", "[]")


@dataclass(frozen=True)
class Understood:
    formats: list[str]
    spool: Spool
    remarks: Remarks


@contextmanager
def understand(path: Path, choices: Choices, settings: Settings, progress: Progress) -> Iterator[Understood]:
    reader = Reader(choices)
    with closing(Spool()) as spool:
        try:
            with (
                sources_in(path) as sources,
                progress("Reading", sum(each.size for each in sources)) as advance,
            ):
                for source in sources:
                    for entry in _entries(source, reader, advance):
                        for piece in _storable(entry, settings, reader.remarks):
                            spool.add(piece)
                spool.settle(reader.times.order(), choices.user)
        except sqlite3.OperationalError as error:
            cause = f"The temporary folder needs as much room as the file ({error}). Set TMPDIR to another."
            raise FileError(None, cause) from None
        if not spool.count("message") and not spool.count("fact"):
            raise FileError(
                None, " ".join([f"{path.name} has no messages or memories.", *reader.remarks.listed()])
            )
        for line in spool.undated_lines():
            reader.remarks.add("Dated now, since the file gives no time", line)
        yield Understood(list(reader.formats), spool, reader.remarks)


def _entries(source: Source, reader: Reader, advance: Advance) -> Iterator[Entry | FactEntry]:
    with open_text(source.name, source.open_bytes, reader.choices.encoding) as text:
        is_json = "".join(text.read(_START).lstrip("\ufeff").split()).startswith(_JSON_OPENINGS)
        text.seek(0)
        done = 0
        for entry in read_json(text, reader) if is_json else read_table(text, reader):
            yield entry
            if (place := text.buffer.tell()) > done:
                advance(place - done)
                done = place


def _storable(entry: Entry | FactEntry, settings: Settings, remarks: Remarks) -> Iterator[Entry | FactEntry]:
    try:
        optional_label(entry.user, "user")
        if isinstance(entry, FactEntry):
            yield entry
            return
        optional_label(entry.conversation, "conversation")
        pieces = list(_pieces(entry.incoming.text, settings.max_message_chars))
        if len(pieces) > 1:
            remarks.add("Stored as several messages, being over RASTRO_MAX_MESSAGE_CHARS", entry.line)
        for place, text in enumerate(pieces, 1):
            calls = entry.incoming.tool_calls if place == len(pieces) else ()
            incoming = replace(entry.incoming, text=text, tool_calls=calls)
            yield replace(entry, incoming=checked_message(incoming, "message", settings))
    except Refusal as refusal:
        raise FileError(entry.line, refusal.message) from None


def _pieces(text: str, longest: int) -> Iterator[str]:
    """The text in pieces of at most `longest` characters, cut at white space where there is any."""
    start = 0
    while len(text) - start > longest:
        end = (
            max(text.rfind(each, start + longest // 2, start + longest) for each in " \n") + 1
            or start + longest
        )
        if piece := text[start:end].strip():
            yield piece
        start = end
    yield text[start:]
