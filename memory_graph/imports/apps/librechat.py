"""LibreChat's JSON export of one conversation, as a list of messages or as a tree."""

import re
from collections.abc import Iterator, Sequence

from memory_graph.imports.apps.branches import last_seen
from memory_graph.imports.apps.chatgpt import without_markers
from memory_graph.imports.reader import Reader, Setting, label, unnamed
from memory_graph.imports.reading import Entry, Json
from memory_graph.model.attachments import placeholder

_NOT_SAID = "Left out, as LibreChat's reasoning, tool use and errors"
_THINKING = re.compile(r"\A\s*:::thinking\b.*?:::", re.DOTALL)
# A model writes the marks of a citation as private characters, or spells out their escapes.
_ESCAPED_MARK = re.compile(r"\\u(e20[0-6])")
_CITATION = re.compile(r" ?\ue202turn\d+[a-z]+\d+")


def is_conversation(record: Json) -> bool:
    match record:
        case {"messagesTree": _} | {"messages": [{"isCreatedByUser": _}, *_]}:
            return True
    return False


def read_conversation(conversation: Json, line: int, reader: Reader) -> Iterator[Entry]:
    listed = list(_flattened(conversation.get("messagesTree") or conversation.get("messages") or ()))
    messages = (
        {
            "role": "user" if message["isCreatedByUser"] else "assistant",
            "text": _text(message, line, reader),
            "id": message.get("messageId"),
            "time": message.get("createdAt"),
        }
        for message in last_seen(listed, "messageId", "parentMessageId", None, line, reader)
    )
    # Only some versions name the account, so `--user` stands for all.
    account = reader.choices.user or next((label(each["user"]) for each in listed if each.get("user")), None)
    setting = Setting(label(conversation.get("conversationId")) or unnamed(), account)
    yield from reader.conversation(messages, line, setting)


def _flattened(roots: Sequence[Json]) -> Iterator[Json]:
    waiting = list(reversed(roots))
    while waiting:
        yield (message := waiting.pop())
        children = reversed(message.get("children") or ())
        waiting += [{"parentMessageId": message.get("messageId")} | child for child in children]


def _text(message: Json, line: int, reader: Reader) -> str:
    text = "\n".join(_parts(message, line, reader))
    if not message["isCreatedByUser"]:
        text, thoughts = _THINKING.subn("", text)
        if thoughts:
            reader.remarks.add(_NOT_SAID, line)
        text = _CITATION.sub("", _ESCAPED_MARK.sub(lambda mark: chr(int(mark[1], 16)), text))
    return without_markers(text)


def _parts(message: Json, line: int, reader: Reader) -> Iterator[str]:
    yield from (placeholder(file.get("type") or "") for file in message.get("files") or ())
    whole = {"type": "error" if message.get("error") else "text", "text": message.get("text") or ""}
    for part in message.get("content") or [whole]:
        match part:
            case {"type": "text", "text": str(text) | {"value": str(text)}}:
                yield text
            case _:
                reader.remarks.add(_NOT_SAID, line)
