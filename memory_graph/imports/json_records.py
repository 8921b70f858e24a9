"""Tells what each record of a JSON file is: a conversation, a message, a memory, or a page of memories."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import IO, Any

from memory_graph.imports.apps import chatgpt, claude, librechat, mem0
from memory_graph.imports.json_stream import LISTS_OF_RECORDS, Item, JsonStream
from memory_graph.imports.names import fields_among
from memory_graph.imports.reader import Reader, Setting, label, unnamed
from memory_graph.imports.reading import Entry, FactEntry, Json, as_name, shown
from memory_graph.model.errors import FileError, Question

_OPENAI = "OpenAI-style messages"
_OPEN_MEMORY = "OpenMemory's export"
_CHAT_APPS: dict[str, tuple[Callable[[Json], bool], Callable[[Json, int, Reader], Iterator[Entry]]]] = {
    "ChatGPT's export": (lambda record: "mapping" in record, chatgpt.read_conversation),
    "Claude's export": (lambda record: "chat_messages" in record, claude.read_conversation),
    "LibreChat's export": (librechat.is_conversation, librechat.read_conversation),
}
_FOR_TOOLS = ("tool_calls", "tool_call_id", "refusal")
_as_name = lru_cache(maxsize=1024)(as_name)


def read_json(text: IO[str], reader: Reader) -> Iterator[Entry | FactEntry]:
    around, setting = None, Setting(loose=True)
    for item in JsonStream(text, partial(_note_envelope, reader)).items():
        # The messages in one array are one conversation, unless they say otherwise.
        if item.within is not around:
            around = item.within
            setting = (
                Setting(loose=True) if around is None else _setting(around, item.line, reader, loose=True)
            )
        yield from _record(item, reader, setting)


def _note_envelope(reader: Reader, envelope: Json) -> None:
    reader.pages.note(envelope)
    for name, value in envelope.items():
        if isinstance(value, list) and value and _OPEN_MEMORY not in reader.formats:
            reader.remarks.add(f"Left out: the list {shown(name)}")


def _record(item: Item, reader: Reader, setting: Setting) -> Iterator[Entry | FactEntry]:
    line, value = item.line, item.value
    among_chats = not reader.formats.keys().isdisjoint(_CHAT_APPS)
    if not isinstance(value, dict | list):
        if not among_chats:
            raise FileError(
                line, f"{shown(value)} stands where a conversation, a message or a memory should."
            )
        value = {}
    if isinstance(value, list):
        value = {"results" if value and _is_memory(value[0]) else "messages": value}
    record = {_as_name(key): each for key, each in value.items()}
    if app := next((name for name, (is_one, _) in _CHAT_APPS.items() if is_one(value)), None):
        yield from _chat(app, value, line, reader)
    elif "memory" in record:
        reader.formats["mem0's memories"] = None
        yield from mem0.read_memory(record, line, reader, setting.user)
    elif isinstance(page := record.get("results"), list) and all(map(_is_memory, page)):
        reader.pages.note(value)
        for each in page:
            yield from _record(Item(line, each), reader, setting)
    elif isinstance(messages := record.get("messages", record.get("conversations")), list):
        reader.formats[_OPENAI] = None
        own = _setting(value, line, reader, user=setting.user)
        yield from reader.conversation((_message(each, line, reader) for each in messages), line, own)
    elif "role" in (fields := _fields(value, reader)):
        reader.formats[_OPENAI] = None
        yield from reader.message(fields, line, setting)
    elif "content" in record and "state" in record:
        reader.formats[_OPEN_MEMORY] = None
        yield from mem0.read_open_memory(record, line, reader, item.within or {})
    elif item.within is None and any(record.get(name) == [] for name in LISTS_OF_RECORDS):
        _note_envelope(reader, value)
    elif among_chats or "createtime" in record or "account" in record:
        _leave_out(value, line, reader, "It has no messages")
    else:
        raise FileError(
            line,
            "This record has no `messages`, `role`, `mapping` or `memory`, so it is nothing that Rastro knows. "
            "If it is a message, name its fields with --column role=NAME --column text=NAME.",
            Question("columns", options=list(value)),
        )


def _is_memory(value: object) -> bool:
    return isinstance(value, dict) and "memory" in value


def _chat(app: str, conversation: Json, line: int, reader: Reader) -> list[Entry]:
    """Nobody can mend a file that an app wrote, so one odd conversation does not refuse the others."""
    reader.formats[app] = None
    _, read_conversation = _CHAT_APPS[app]
    try:
        return list(read_conversation(conversation, line, reader))
    except FileError as error:
        _leave_out(conversation, line, reader, error.cause.partition(". ")[0])
    except (KeyError, TypeError, AttributeError):
        _leave_out(conversation, line, reader, f"It is not laid out as in {app}")
    return []


def _leave_out(conversation: Json, line: int, reader: Reader, cause: str) -> None:
    names = (conversation.get(key) for key in ("title", "name", "id", "uuid", "conversationId"))
    name = next(map(shown, filter(None, names)), "with no name")
    reader.remarks.add(f"Left out, the conversation {name} in line {line:,}. {cause.rstrip('.')}.")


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
    return Setting(name or unnamed(), label(fields.get("user")) or user, when, loose)
