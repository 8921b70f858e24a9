"""Turns a request's input items into messages in OpenAI's chat format."""

from collections.abc import Mapping, Sequence

from graph_api.openai_route.answering import Json
from graph_api.openai_route.responses import ids
from graph_api.openai_route.responses.ids import ItemId
from graph_api.openai_route.responses.requests import unsupported
from graph_api.request_errors import RequestError
from memory_graph.conversations.openai_format import text_of
from memory_graph.conversations.past_replies import PastReply, ReplyAddress
from memory_graph.model.checks import invalid

Replies = Mapping[ReplyAddress, PastReply]

_ITEM_TYPES = "message, function_call, function_call_output, reasoning or item_reference"


def replies_named_in(items: Sequence[Json]) -> set[ReplyAddress]:
    """Returns the stored replies that these items stand for, wholly or in part."""
    return {found.reply for item in items if (found := _stored_id(item))}


def as_messages(items: Sequence[Json], replies: Replies) -> list[tuple[str, Json]]:
    """Returns each message with the name of its first item. The assistant's items in a row make one message."""
    named: list[tuple[str, Json]] = []
    for i, item in enumerate(items):
        message = _as_message(item, f"input[{i}]", replies)
        if named and named[-1][1].get("role") == message.get("role") == "assistant":
            _merge(named[-1][1], message)
        else:
            named.append((f"input[{i}]", message))
    return named


def _type_of(item: Json) -> object:
    return item.get("type") or ("item_reference" if "id" in item and "role" not in item else "message")


def _stored_id(item: Json) -> ItemId | None:
    match _type_of(item):
        case "item_reference":
            return ItemId.parse(item.get("id"))
        case "reasoning":
            return ItemId.parse(item.get("encrypted_content")) or ItemId.parse(item.get("id"))
    return None


def _as_message(item: Json, field: str, replies: Replies) -> Json:
    stored_id = _stored_id(item)
    stored = replies.get(stored_id.reply) if stored_id else None
    match kind := _type_of(item):
        case "message" if item.get("role") == "assistant":
            return _assistant(content=text_of(item.get("content"), f"{field}.content"))
        case "message":
            return {"role": item.get("role"), "content": _content(item.get("content"), f"{field}.content")}
        case "function_call":
            return _assistant(tool_calls=[_call(item, field)])
        case "function_call_output":
            output = _content(item.get("output"), f"{field}.output")
            return {"role": "tool", "tool_call_id": item.get("call_id"), "content": output}
        case "reasoning":
            return _assistant(**(stored.reasoning if stored else _reasoning(item)))
        case "item_reference":
            if stored_id and stored and (referred := _referred_to(stored_id, stored)):
                return referred
            raise RequestError(404, "ITEM_NOT_FOUND", f"`{field}.id` names no item of this agent and user.")
    raise unsupported(f"{field}.type", f"items of the type {kind}", f"Send a {_ITEM_TYPES}.")


def _referred_to(item_id: ItemId, stored: PastReply) -> Json | None:
    reply = stored.message.as_sent()
    match item_id.kind:
        case ids.MESSAGE:  # A reply's text is stored as one, however many items it was streamed in.
            return _assistant(content="" if item_id.number else reply["content"])
        case ids.CALL if item_id.number < len(calls := reply.get("tool_calls", ())):
            return _assistant(tool_calls=[calls[item_id.number]])
        case ids.REASONING:
            return _assistant(**stored.reasoning)
    return None


def _assistant(**fields: object) -> Json:
    return {"role": "assistant", "content": "", "tool_calls": [], **fields}


def _merge(message: Json, following: Json) -> None:
    calls = message["tool_calls"]
    calls += following["tool_calls"]
    text = "\n\n".join(filter(None, (message["content"], following["content"])))
    message |= following | {"content": text, "tool_calls": calls}


def _call(item: Json, field: str) -> Json:
    match item:
        case {"call_id": str(call_id), "name": str(name)}:
            return {"id": call_id, "function": {"name": name, "arguments": item.get("arguments", "{}")}}
    raise invalid(field, f"`{field}` needs a `call_id` and a `name`.")


def _reasoning(item: Json) -> Json:
    """Returns the text of reasoning that Rastro does not hold."""
    parts = item.get("content") or item.get("summary")
    texts = [part.get("text") for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []
    return {"reasoning_content": "\n\n".join(text for text in texts if isinstance(text, str))}


def _content(content: object, field: str) -> object:
    if not isinstance(content, list):
        return text_of(content, field)
    return [_part(part, f"{field}[{i}]") for i, part in enumerate(content)]


def _part(part: object, field: str) -> object:
    match part:
        case {"type": "input_image", "image_url": str(url), **rest}:
            detail = {"detail": rest["detail"]} if rest.get("detail") else {}
            return {"type": "image_url", "image_url": {"url": url, **detail}}
        case {"type": "input_file", "file_data": str(data), **rest}:
            name = {"filename": rest["filename"]} if rest.get("filename") else {}
            return {"type": "file", "file": {"file_data": data, **name}}
        case {"type": "input_file", "file_id": str(file_id)}:
            return {"type": "file", "file": {"file_id": file_id}}
        case {"type": "input_image"}:
            raise unsupported(field, "an image by its `file_id`", "Send it as `image_url`.")
        case {"type": "input_file"}:
            raise unsupported(field, "a file by its `file_url`", "Send it as `file_data`.")
    return part
