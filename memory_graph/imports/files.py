"""Reads a file of any known format into a spool, and checks that all of it can be stored."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import IO

from memory_graph.conversations.incoming import checked_message
from memory_graph.files.encodings import open_text
from memory_graph.files.sources import SourceFile, sources_in
from memory_graph.imports.apps import chatgpt, whatsapp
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
_FILES_SHOWN = 10
_JSON_OPENINGS = ('{"', "{'", "{}", "[{", "[[", "[]")


@dataclass(frozen=True)
class Contents:
    users: int
    conversations: int
    messages: int
    facts: int
    span: tuple[datetime, datetime] | None
    """The times of the first and the last message."""

    @property
    def size(self) -> int:
        """The units in which an import reports its progress."""
        return self.messages + self.facts


@dataclass(frozen=True)
class Understood:
    formats: list[str]
    spool: Spool
    remarks: Remarks

    def contents(self) -> Contents:
        sizes = {f"{table}s": self.spool.count(table) for table in ("conversation", "message", "fact")}
        return Contents(users=self.spool.user_count(), span=self.spool.span(), **sizes)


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
                    with _naming(source) if source.name != path.name else nullcontext():
                        for entry in _entries(source, reader, advance):
                            for piece in _storable(entry, settings, reader.remarks):
                                spool.add(piece)
                spool.settle(reader.times.order(), choices.user)
        except sqlite3.OperationalError as error:
            cause = f"The temporary folder needs as much room as the file ({error}). Set TMPDIR to another."
            raise FileError(None, cause) from None
        _remark_on(spool, [each.name for each in sources if each.name != path.name], reader)
        if not (spool.count("message") or spool.count("fact") or chatgpt.NOT_TO_REMEMBER in reader.remarks):
            raise FileError(
                None, " ".join([f"{path.name} has no messages or memories.", *reader.remarks.listed()])
            )
        yield Understood(list(reader.formats), spool, reader.remarks)


@contextmanager
def _naming(source: SourceFile) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        raise FileError(error.line, f"{error.cause} The file is {source.name}.", error.question) from None


def _remark_on(spool: Spool, inner_files: list[str], reader: Reader) -> None:
    if inner_files:
        more = len(inner_files) - _FILES_SHOWN
        listed = ", ".join(inner_files[:_FILES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
        reader.remarks.add(f"Only these files in it were read: {listed}")
    for line in spool.lines_to_nobody():
        reader.remarks.add("Left out, as an agent's messages in a thread with no customer", line)
    for line in spool.undated_lines():
        reader.remarks.add("Dated now, since the file gives no time", line)
    if warning := reader.pages.warning(spool.count("fact"), spool.facts_by_user()):
        reader.remarks.add(warning)


def _entries(source: SourceFile, reader: Reader, advance: Advance) -> Iterator[Entry | FactEntry]:
    with open_text(source.name, source.open_bytes, reader.choices.encoding) as text:
        done = 0
        for entry in _read(text, reader):
            yield entry
            if (place := text.buffer.tell()) > done:
                advance(place - done)
                done = place


def _read(text: IO[str], reader: Reader) -> Iterator[Entry | FactEntry]:
    opening = text.read(_START).lstrip("\ufeff")
    text.seek(0)
    if "".join(opening.split()).startswith(_JSON_OPENINGS):
        return read_json(text, reader)
    return (
        whatsapp.read_chat(text, opening, reader) if whatsapp.is_chat(opening) else read_table(text, reader)
    )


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
