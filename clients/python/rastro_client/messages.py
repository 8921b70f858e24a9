"""Messages in OpenAI's chat format, as `memoryAdd` takes them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rastro_client.errors import RastroError
from rastro_client.records import Json

Message = Mapping[str, Any]

_INSTRUCTIONS = ("system", "developer")
_ROLES = ("user", "assistant", "tool")
_SHAPE = 'A message is such as {"role": "user", "content": "Hello"}. Its content is text, or a list of parts.'
_PLACE = re.compile(r"(?<=messages\.)\d+")


def message_inputs(messages: str | Message | Sequence[Message]) -> dict[int, Json]:
    """Returns the input for each message worth sending, by its place among the caller's."""
    if isinstance(messages, str):
        messages = {"role": "user", "content": messages}
    inputs: dict[int, Json] = {}
    tools: dict[str, str] = {}
    for n, message in enumerate([messages] if isinstance(messages, Mapping) else messages):
        if not _is_a_message(message):
            raise RastroError("INVALID", _SHAPE, f"messages.{n}")
        # Only its call names the tool that gave a result, and the agent trusts tools by name.
        for call in message.get("tool_calls") or ():
            tools[_field(call, "id")] = _field(_field(call, "function"), "name")
        name = tools.get(message.get("tool_call_id", "")) or message.get("name")
        role, text = message["role"], _text_of(message.get("content") or "")
        if role in _ROLES and text.strip():
            inputs[n] = {"role": role.upper(), "text": text, "name": name, "at": message.get("at")}
    return inputs


def renumbered(error: RastroError, places: Sequence[int]) -> RastroError:
    """Returns the error with a message's place among the caller's, since the server counts only those sent."""

    def renumber(text: str) -> str:
        return _PLACE.sub(lambda found: str(places[int(found[0])]), text)

    return RastroError(error.code, renumber(error.message), error.field and renumber(error.field))


def _is_a_message(message: object) -> bool:
    return (
        isinstance(message, Mapping)
        and message.get("role") in (*_ROLES, *_INSTRUCTIONS)
        and ("content" in message or "tool_calls" in message)
        and isinstance(message.get("content"), str | list | tuple | None)
    )


def _text_of(content: str | Sequence[object]) -> str:
    parts = [content] if isinstance(content, str) else content
    texts = (part if isinstance(part, str) else _field(part, "text") for part in parts)
    return "\n".join(filter(None, texts))


def _field(value: object, name: str) -> Any:
    """Returns a field of a dict, or of an SDK's object in its place."""
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
