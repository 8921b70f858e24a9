"""Anthropic's Messages API."""

import json

from tests.support.dialects.chat_format import calls_in, event, messages_of, pieces, system_of

STREAM = "text/event-stream"
_USAGE = {"input_tokens": 10, "cache_read_input_tokens": 20, "output_tokens": 12}
_MESSAGE = {"id": "msg_1", "type": "message", "role": "assistant", "model": "scripted", "usage": _USAGE}


def read(path, body):
    messages = system_of(body.get("system", ()))
    for message in body["messages"]:

        def blocks(kind, message=message):
            return [block for block in _as_blocks(message["content"]) if block["type"] == kind]

        messages += messages_of(
            message["role"],
            [block["text"] for block in blocks("text")],
            [(block["id"], block["name"], block["input"]) for block in blocks("tool_use")],
            [(block["tool_use_id"], _text_of(block["content"])) for block in blocks("tool_result")],
            [block["signature"] for block in blocks("thinking")],
            bool(blocks("image") or blocks("document")),
        )
    return body | {"messages": messages, "native": body}


def _as_blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _text_of(content):
    return "".join(block.get("text", "") for block in _as_blocks(content))


def error(reason, status):
    return {"type": "error", "error": {"type": "invalid_request_error", "message": reason}}


def whole(reply):
    return _MESSAGE | {"content": _blocks(reply), "stop_reason": stop_reason(reply)}


def events(reply):
    def typed(kind, **fields):
        return event({"type": kind, **fields}, kind)

    yield typed("message_start", message=_MESSAGE | {"content": []})
    for index, block in enumerate(_blocks(reply)):
        emptied, deltas = _in_pieces(block)
        yield typed("content_block_start", index=index, content_block=block | emptied)
        yield from (typed("content_block_delta", index=index, delta=delta) for delta in deltas)
        yield typed("content_block_stop", index=index)
    yield typed("message_delta", delta={"stop_reason": stop_reason(reply)}, usage={"output_tokens": 12})
    yield typed("message_stop")


def stop_reason(reply):
    return "max_tokens" if reply.finish_reason == "length" else "tool_use" if reply.tool_calls else "end_turn"


def _blocks(reply):
    thought = reply.more.get("reasoning_content")
    return [
        *([{"type": "thinking", "thinking": thought, "signature": reply.signature or ""}] if thought else []),
        *([{"type": "text", "text": reply.text}] if reply.text else []),
        *(
            {"type": "tool_use", "id": id, "name": name, "input": given}
            for id, name, given in calls_in(reply)
        ),
    ]


def _in_pieces(block):
    """What a block starts with, and the deltas that fill it."""
    if block["type"] == "text":
        return {"text": ""}, [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
    if block["type"] == "tool_use":
        arguments = pieces(json.dumps(block["input"]))
        return {"input": {}}, [{"type": "input_json_delta", "partial_json": piece} for piece in arguments]
    thoughts = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(block["thinking"])]
    signed = {"type": "signature_delta", "signature": block["signature"]}
    return {"thinking": "", "signature": ""}, [*thoughts, signed]
