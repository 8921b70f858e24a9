"""Reads the records of a JSON or JSON Lines file one at a time, each with its line.

Streaming parsers such as ijson give no line numbers, and refuse half an emoji. So this only steps through the
outer arrays and objects, and leaves each record to the standard library.
"""

import json
import re
from collections.abc import Callable, Iterator
from types import MappingProxyType
from typing import IO, Any, NamedTuple

from memory_graph.imports.reading import Json, as_name
from memory_graph.model.errors import FileError
from memory_graph.text.unicode import well_formed_json

_CHUNK = 1 << 20
_LARGEST_RECORD = 128 << 20
_LARGEST_KEPT_WHOLE = 8 << 20
LISTS_OF_RECORDS = ("results", "memories", "conversations", "sessions", "chats", "threads", "data", "items")
_SPACE = re.compile(r"[\s\ufeff]*")
_HALF_AN_EMOJI = re.compile(r"\\u[dD][89a-fA-F]")


class Item(NamedTuple):
    line: int
    value: Any
    within: Json | None = None
    """The fields beside its list: a page's, an export's or a conversation's. Of a huge one, only those before."""


class _TooLarge(Exception):
    pass


class JsonStream:
    def __init__(self, text: IO[str], on_envelope: Callable[[dict[str, Any]], None]) -> None:
        """`on_envelope` is given the other fields of each object that held a list of records."""
        self._text, self._on_envelope = text, on_envelope
        self._decoder = json.JSONDecoder(strict=False)
        self._buffer, self._at, self._line = "", 0, 1
        self._passed = 0

    def items(self) -> Iterator[Item]:
        while opening := self._peek():
            if opening == "{":
                yield from self._object()
            elif opening == "[":
                yield from self._elements({})
            else:
                raise self._fault("A record should begin here, with { or [")

    def _elements(self, within: Json) -> Iterator[Item]:
        for _ in self._members("[", "]"):
            yield Item(self._line, self._value(), within)

    def _object(self) -> Iterator[Item]:
        """The object, or else the records in its lists. They wait for its end, where it may say whose they are."""
        line, start = self._line, self._passed
        fields: dict[str, Any] = {}
        waiting: list[Item] = []
        has_records = False
        for item in self._records_among(fields):
            has_records = True
            waiting.append(item)
            if self._passed - start > _LARGEST_KEPT_WHOLE:
                yield from waiting
                waiting.clear()
        yield from waiting
        if has_records:
            self._on_envelope(fields)
        else:
            yield Item(line, fields)

    def _records_among(self, fields: dict[str, Any]) -> Iterator[Item]:
        """Yields the records in an object's lists, and puts its other members in `fields`."""
        for _ in self._members("{", "}"):
            if not isinstance(key := self._value(), str):
                raise self._fault("A name in double quotes should stand here")
            self._expect(":")
            is_list = self._peek() == "["
            if is_list and as_name(key) in LISTS_OF_RECORDS:
                fields[key] = []
                yield from self._elements(MappingProxyType(fields))
                continue
            try:
                fields[key] = self._value(_LARGEST_KEPT_WHOLE if is_list else None)
            except _TooLarge:
                yield from self._elements(MappingProxyType(fields))

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._expect(",")
        self._expect(closing)

    def _value(self, most: int | None = None) -> Any:
        self._peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
                # A number may go on in the next chunk.
                if end < len(self._buffer) - 2 or not self._read_more():
                    break
            except RecursionError:
                raise self._fault("This record is nested too deeply") from None
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._buffer) - 16 or error.msg.startswith("Unterminated")
                line = self._line + self._buffer.count("\n", self._at, error.pos)
                held = len(self._buffer) - self._at
                if cut_short and most and held > most:
                    raise _TooLarge from None
                if cut_short and held > _LARGEST_RECORD:
                    raise FileError(
                        self._line, f"This record is over {_LARGEST_RECORD >> 20} MB. Split it."
                    ) from None
                if not (cut_short and self._read_more()):
                    raise self._fault(error.msg.removesuffix(" at").removesuffix(" starting"), line) from None
            except ValueError:
                raise self._fault("A number here has too many digits") from None
        if _HALF_AN_EMOJI.search(self._buffer, self._at, end):
            value = well_formed_json(value)
        self._move_to(end)
        return value

    def _peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._move_to(space.end() if space else self._at)
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def _expect(self, mark: str) -> None:
        if (found := self._peek()) != mark:
            raise self._fault(f"Expected {mark!r}" if found else "The file ends in the middle of a record")
        self._at += 1

    def _move_to(self, place: int) -> None:
        self._line += self._buffer.count("\n", self._at, place)
        self._passed += place - self._at
        self._at = place

    def _read_more(self) -> bool:
        if more := self._text.read(max(_CHUNK, len(self._buffer) - self._at)):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _fault(self, cause: str, line: int | None = None) -> FileError:
        return FileError(line or self._line, f"This is not valid JSON. {cause}.")
