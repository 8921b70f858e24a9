"""Reads messages in OpenAI's chat format."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from memory_graph.conversations.attachment_parts import read_attachment
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.references import Found
from memory_graph.model.attachments import Attachment, placeholder
from memory_graph.model.calls import REASONING_FIELDS
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import ToolCall
from memory_graph.model.vocabulary import Role
from memory_graph.text.unicode import well_formed

_TEXT_PARTS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}


def text_of(content: object, field: str) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list):
        raise invalid(field, f"`{field}` must be text, or a list of parts.")
    return "\n".join(_text_of_part(part, f"{field}[{i}]") for i, part in enumerate(content))


def _text_of_part(part: object, field: str) -> str:
    match part:
        case str():
            return part
        case {"type": str(kind)} if kind not in _TEXT_PARTS:
            return placeholder(kind)
        case {"type": str(kind), **rest} if isinstance(text := rest.get(_TEXT_PARTS[kind]), str):
            return text
    raise invalid(field, f'`{field}` must be a part such as {{"type": "text", "text": "..."}}.')


def read_message(message: Mapping[str, Any], role: Role, field: str) -> IncomingMessage:
    labels = {name: message.get(name) for name in ("name", "tool_call_id")}
    for name, value in labels.items():
        if not isinstance(value, str | None):
            raise invalid(f"{field}.{name}", f"`{field}.{name}` must be text.")
    calls = message.get("tool_calls") or []
    if not isinstance(calls, list):
        raise invalid(f"{field}.tool_calls", f"`{field}.tool_calls` must be a list.")
    return IncomingMessage(
        role,
        text_of(message.get("content") or message.get("refusal"), f"{field}.content"),
        labels["name"],
        tuple(_call_of(call, f"{field}.tool_calls[{i}]") for i, call in enumerate(calls)),
        labels["tool_call_id"],
        attachments=tuple(_attachments_in(message.get("content"))),
        reasoning=as_reasoning(message),
    )


def as_reasoning(message: Mapping[str, Any]) -> str | None:
    """Returns a message's reasoning as JSON, if it has any."""
    found = {name: message[name] for name in REASONING_FIELDS if message.get(name)}
    return well_formed(json.dumps(found, ensure_ascii=False)) if found else None


def _attachments_in(content: object) -> Iterator[Attachment]:
    for part in content if isinstance(content, list) else ():
        if isinstance(part, dict) and part["type"] not in _TEXT_PARTS:
            yield read_attachment(part)


def _call_of(call: object, field: str) -> ToolCall:
    match call:
        case {"id": str(call_id), "function": {"name": str(name), **rest}}:
            arguments = rest.get("arguments", "{}")
            return ToolCall(call_id, name, arguments if isinstance(arguments, str) else json.dumps(arguments))
    raise invalid(field, f"`{field}` needs an `id`, and a `function` with a `name`.")


def references_in(steps: Sequence[IncomingMessage]) -> list[Found]:
    """Returns the references that tool results list as {"references": [{"name", "kind", "locator"}]}."""
    found = []
    for step in steps:
        with suppress(ValueError, RecursionError):
            match step.role == Role.TOOL and json.loads(step.text):
                case {"references": list(listed)}:
                    found += [reference for each in listed if (reference := _reference_of(each))]
    return found


def _reference_of(listed: object) -> Found | None:
    match listed:
        case {"name": str(name), "kind": str(kind), "locator": str(locator)}:
            return Found(name, kind, locator)
    return None
