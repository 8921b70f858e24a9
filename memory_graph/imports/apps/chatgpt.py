"""ChatGPT's `conversations.json`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from memory_graph.imports.apps.branches import EDITED_AWAY, active_branch
from memory_graph.imports.reader import Reader, Setting, label, unnamed
from memory_graph.imports.reading import Entry, Json
from memory_graph.model.attachments import placeholder

NOT_TO_REMEMBER = "Left out, as conversations that ChatGPT was told not to remember"
_SPOKEN = ("text", "multimodal_text")
# ChatGPT draws citations, links and cards from markers, whose kind and parts stand between private characters.
_MARKER = re.compile("( ?)\ue200([^\ue200\ue201]*)\ue201")
_BETWEEN_PARTS = "\ue202"
_OTHER_MARKS = re.compile("[\ue200-\ue206]| ?【[^【】†\n]{1,40}†[^【】\n]{0,200}】")


def read_conversation(conversation: Json, line: int, reader: Reader) -> Iterator[Entry]:
    if conversation.get("is_do_not_remember"):
        reader.remarks.add(NOT_TO_REMEMBER, line)
        return
    name = label(conversation.get("conversation_id") or conversation.get("id"))
    setting = Setting(name or unnamed(), None, reader.times.read(conversation.get("create_time"), line))
    yield from reader.conversation(_shown_messages(conversation, line, reader), line, setting)


def _shown_messages(conversation: Json, line: int, reader: Reader) -> Iterator[Json]:
    nodes = conversation["mapping"]
    branch = active_branch(
        {node_id: node.get("parent") for node_id, node in nodes.items()},
        conversation.get("current_node"),
        said_at=lambda node_id: (nodes[node_id].get("message") or {}).get("create_time") or 0,
    )
    for node_id in nodes.keys() - branch:
        if nodes[node_id].get("message"):
            reader.remarks.add(EDITED_AWAY, line)
    for message in filter(None, (nodes[node_id].get("message") for node_id in branch)):
        if _was_shown(message):
            fields = {"role": message["author"]["role"], "text": _text(message), "id": message.get("id")}
            yield fields | {"time": message.get("create_time") or None}
            if _has_documents(message):
                reader.remarks.add("Left out, as files attached to ChatGPT's messages", line)
        else:
            reader.remarks.add("Left out, as ChatGPT's hidden messages, reasoning and tool use", line)


def _was_shown(message: Json) -> bool:
    metadata = message.get("metadata") or {}
    return (
        message["author"]["role"].lower() in ("user", "assistant")
        and message["content"].get("content_type", "text") in _SPOKEN
        and message.get("recipient") in (None, "all")
        and not metadata.get("is_visually_hidden_from_conversation")
        and not metadata.get("is_user_system_message")
    )


def _has_documents(message: Json) -> bool:
    """Whether it has attachments other than pictures, which alone are among its parts."""
    files = (message.get("metadata") or {}).get("attachments") or ()
    return any("image/" not in str(file.get("mime_type") or file.get("mimeType")) for file in files)


def _text(message: Json) -> str:
    """The message's parts as text, with the transcription of any that was spoken."""
    parts = filter(None, message["content"].get("parts") or ())
    texts = [
        p if isinstance(p, str) else p.get("text") or placeholder(p.get("content_type", "")) for p in parts
    ]
    return without_markers("\n".join(texts))


def without_markers(text: str) -> str:
    def plain(marker: re.Match[str]) -> str:
        words = _words_of(*marker[2].split(_BETWEEN_PARTS))
        return words and marker[1] + words

    return _OTHER_MARKS.sub("", _MARKER.sub(plain, text))


def _words_of(kind: str, shown: str = "", *more: str) -> str:
    """What a marker adds to its sentence. A citation or a gallery adds nothing."""
    if kind.endswith("entity"):
        with suppress(ValueError, RecursionError):
            match json.loads(shown):
                case [_, str(name), *_] | [str(name)]:
                    return name
        return shown
    if kind in ("url", "link", "link_title", "video"):
        return f"{shown} ({more[0]})" if more and more[0].startswith("http") else shown
    return ""
