"""Ollama's own API."""

import json

from tests.support.dialects.chat_format import calls_in, messages_of, pieces

STREAM = "application/x-ndjson"


def read(path, body):
    if "messages" not in body:
        return body
    messages = []
    for each in body["messages"]:
        if each["role"] == "tool":
            messages.append(each)
        else:
            calls = [(call["id"], *call["function"].values()) for call in each.get("tool_calls", ())]
            messages += messages_of(each["role"], [each["content"]], calls, has_media=each.get("images"))
    return body | {"messages": messages, "max_tokens": body["options"].get("num_predict"), "native": body}


def error(reason, status):
    return {"error": reason}


def whole(reply):
    message = {"content": reply.text or "", **_thought(reply), **_calls(reply)}
    counts = {"prompt_eval_count": 30, "eval_count": 12}
    return _line(message) | {"done": True, "done_reason": reply.finish_reason, **counts}


def events(reply):
    messages = [_thought(reply), *({"content": piece} for piece in pieces(reply.text)), _calls(reply)]
    lines = [*map(_line, filter(None, messages)), whole(reply) | {"message": _line({})["message"]}]
    return (f"{json.dumps(line)}\n".encode() for line in lines)


def _line(message):
    return {"model": "scripted", "message": {"role": "assistant", "content": "", **message}, "done": False}


def _thought(reply):
    return {"thinking": reply.more["reasoning_content"]} if "reasoning_content" in reply.more else {}


def _calls(reply):
    calls = [{"function": {"name": name, "arguments": given}} for _, name, given in calls_in(reply)]
    return {"tool_calls": calls} if calls else {}
