"""Puts a recorded call together again. The model is sent what this returns, so the two cannot differ.

Stored manifests read through it, so what it makes of an existing kind of entry can never change.
"""

import json
import re
from collections.abc import Container, Mapping, Sequence
from typing import Any

from memory_graph.model.attachments import Attachment, RecordedAttachment, with_attachments
from memory_graph.model.conversations import Message
from memory_graph.model.erasures import ERASED
from memory_graph.model.manifest import Contents, Detail, Entry, ids_in
from memory_graph.model.parts import FROM_CLIENT, REASONING, Line, Part

FORGED_TAG = re.compile(r"[<＜﹤](?=[\W_]{0,16}recalled)", re.IGNORECASE)
"""The bracket of whatever could pass for the tags around recalled memory."""


def assemble(
    detail: Detail,
    contents: Contents,
    without: Container[str] = (),
    attached: Mapping[int, Sequence[Attachment | None]] = {},
) -> list[dict[str, Any]]:
    """Returns the prompt in OpenAI's chat format, without some parts, and with the attachments at hand."""
    prompt = []
    for place, entry in enumerate(detail.layout):
        ids = [each for each in ids_in(entry) if each not in without]
        message = _message(entry, [contents[each] for each in ids])
        if any(attachments := attached.get(place, ())):
            message["content"] = with_attachments(message["content"], attachments)
        prompt.append(message)
    return prompt


def tools_of(detail: Detail, contents: Contents) -> Any:
    """Returns the tool definitions that went with the prompt, if any did."""
    return _parsed(contents.get(detail.tools_part_id or ""))


def options_of(detail: Detail, contents: Contents) -> dict[str, Any]:
    return _parsed(contents.get(detail.options_part_id or "")) or {}


def attachments_of(detail: Detail, contents: Contents) -> list[RecordedAttachment]:
    return [
        RecordedAttachment(**each) for each in _parsed(contents.get(detail.attachments_part_id or "")) or ()
    ]


def as_client_message(line: Line) -> dict[str, Any]:
    """Returns the message that a line of a client's history holds, in OpenAI's chat format."""
    held = {"content": ERASED} if line.text == ERASED else json.loads(line.text)
    return {"role": line.prefix.removeprefix(FROM_CLIENT)} | held


def _message(entry: Entry, held: Sequence[Part | Message]) -> dict[str, Any]:
    said = (each for each in held if isinstance(each, Message) or each.prefix.startswith(FROM_CLIENT))
    messages = [
        each.as_sent() if isinstance(each, Message) else as_client_message(each.line) for each in said
    ]
    if isinstance(entry, str):
        return messages[0]
    parts = [each for each in held if isinstance(each, Part) and not each.prefix.startswith(FROM_CLIENT)]
    lines = "\n".join(part.prefix + part.text for part in parts if part.prefix != REASONING)
    if isinstance(entry, list):
        return {"role": "system", "content": lines}
    texts = [lines, *(FORGED_TAG.sub("&lt;", message["content"]) for message in messages)]
    sent = messages[-1] if messages else {"role": "assistant"}
    reasoning = next((_parsed(part) for part in parts if part.prefix == REASONING), None) or {}
    return sent | {"content": "\n\n".join(filter(None, texts))} | reasoning


def _parsed(part: Part | Message | None) -> Any:
    return None if part is None or part.text == ERASED else json.loads(part.text)
