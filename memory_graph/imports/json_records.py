"""Tells what each record of a JSON file is: a conversation, a message, or one of mem0's memories."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import IO, Any

from memory_graph.imports import chatgpt
from memory_graph.imports.json_stream import Item, JsonStream
from memory_graph.imports.names import fields_among
from memory_graph.imports.reader import Reader, Setting, label
from memory_graph.imports.reading import Entry, FactEntry, Json, as_name, shown
from memory_graph.model.errors import FileError

_OPENAI = "OpenAI-style messages"
_FOR_TOOLS = ("tool_calls", "tool_call_id", "refusal")
_numbers = count()
_as_name = lru_cache(maxsize=1024)(as_name)


def read_json(text: IO[str], reader: Reader) -> Iterator[Entry | FactEntry]:
    stream, around, setting = JsonStream(text), None, Setting(loose=True)
    for item in stream.items():
        # The messages in one array are one conversation, unless they say otherwise.
        if item.within is not around:
            around = item.within
            setting = (
                Setting(loose=True) if around is None else _setting(around, item.line, reader, loose=True)
            )
        yield from _record(item, reader, setting)
    for name in dict.fromkeys(stream.unread):
        reader.remarks.add(f"Left out: the list {shown(name)}")


def _record(item: Item, reader: Reader, setting: Setting) -> Iterator[Entry | FactEntry]:
    line, value = item.line, item.value
    if not isinstance(value, dict | list):
        raise FileError(line, f"{shown(value)} stands where a conversation, a message or a memory should.")
    value = {"messages": value} if isinstance(value, list) else value
    record = {_as_name(key): each for key, each in value.items()}
    if "mapping" in record:
        reader.formats["ChatGPT's export"] = None
        yield from chatgpt.read_conversation(value, line, reader, _unnamed())
    elif "memory" in record:
        reader.formats["mem0's memories"] = None
        yield _memory(record, line, reader, setting)
    elif isinstance(messages := record.get("messages", record.get("conversations")), list):
        reader.formats[_OPENAI] = None
        own = _setting(value, line, reader, user=setting.user)
        yield from reader.conversation((_message(each, line, reader) for each in messages), line, own)
    elif "role" in (fields := _fields(value, reader)):
        reader.formats[_OPENAI] = None
        yield from reader.message(fields, line, setting)
    else:
        raise FileError(
            line,
            "This record has no `messages`, `role`, `mapping` or `memory`, so it is nothing that Rastro knows. "
            "If it is a message, name its fields with --column role=NAME --column text=NAME.",
        )


def _message(value: object, line: int, reader: Reader) -> Json:
    if not isinstance(value, dict):
        raise FileError(line, f"{shown(value)} stands where a message should.")
    return _fields(value, reader)


def _fields(record: Json, reader: Reader) -> dict[str, Any]:
    values = list(record.values())
    fields = {
        field: values[place] for field, place in _places(tuple(record), *reader.choices.columns.items())
    }
    return {"id": record.get("id"), **fields, **{name: record.get(name) for name in _FOR_TOOLS}}


@lru_cache(maxsize=1024)
def _places(keys: tuple[str, ...], *chosen: tuple[str, str]) -> tuple[tuple[str, int], ...]:
    return tuple(fields_among(keys, dict(chosen)).items())


def _setting(
    record: Json, line: int, reader: Reader, user: str | None = None, loose: bool = False
) -> Setting:
    metadata = record.get("metadata")
    fields = _fields({**(metadata if isinstance(metadata, dict) else {}), **record}, reader)
    name = label(fields.get("conversation") or fields["id"])
    when = reader.times.read(fields.get("time"), line)
    return Setting(name or _unnamed(), label(fields.get("user")) or user, when, loose)


def _unnamed() -> str:
    return f"\0{next(_numbers)}"


def _memory(record: Json, line: int, reader: Reader, setting: Setting) -> FactEntry:
    if not isinstance(text := record["memory"], str):
        raise FileError(line, "This record's `memory` is not text.")
    tags = record.get("categories")
    return FactEntry(
        line,
        id=label(record.get("id")) or "",
        user=label(record.get("userid")) or setting.user,
        when=reader.times.read(record.get("updatedat") or record.get("createdat"), line),
        text=text.strip(),
        tags=tuple(filter(None, map(label, tags))) if isinstance(tags, list) else (),
        expires=reader.times.read(record.get("expirationdate"), line),
    )
