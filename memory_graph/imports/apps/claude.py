"""Claude's `conversations.json`, in which a message is a list of content blocks."""

from collections.abc import Iterator

from memory_graph.imports.apps.branches import last_seen
from memory_graph.imports.reader import Reader, Setting, label, unnamed
from memory_graph.imports.reading import Entry, Json
from memory_graph.model.attachments import placeholder

_SPOKEN = ("text", "voice_note")


def read_conversation(conversation: Json, line: int, reader: Reader) -> Iterator[Entry]:
    account = label((conversation.get("account") or {}).get("uuid"))
    began = reader.times.read(conversation.get("created_at"), line)
    leaf = conversation.get("current_leaf_message_uuid")
    branch = last_seen(conversation["chat_messages"], "uuid", "parent_message_uuid", leaf, line, reader)
    messages = (
        {
            "role": message["sender"],
            "text": "\n".join(_parts(message, line, reader)),
            "id": message.get("uuid"),
            "time": message.get("created_at"),
        }
        for message in branch
    )
    setting = Setting(label(conversation.get("uuid")) or unnamed(), account, began)
    yield from reader.conversation(messages, line, setting)


def _parts(message: Json, line: int, reader: Reader) -> Iterator[str]:
    files = (*(message.get("attachments") or ()), *(message.get("files") or ()))
    yield from {file.get("file_name"): placeholder(file.get("file_type") or "") for file in files}.values()
    # Beside blocks, `text` runs the thinking together with the answer, and has a notice for each tool.
    for block in message.get("content") or [{"type": "text", "text": message.get("text")}]:
        if block["type"] not in _SPOKEN:
            reader.remarks.add("Left out, as Claude's thinking and tool use", line)
        elif text := (block.get("text") or "").strip():
            yield text
