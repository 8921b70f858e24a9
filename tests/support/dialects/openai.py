"""Chat completions, as OpenAI, Azure, DeepSeek, Mistral, Groq and vLLM serve them."""

from tests.support.dialects.chat_format import event, pieces

STREAM = "text/event-stream"
_USAGE = {
    "prompt_tokens": 30,
    "completion_tokens": 12,
    "total_tokens": 42,
    "prompt_tokens_details": {"cached_tokens": 20},
    "completion_tokens_details": {"reasoning_tokens": 5},
}


def read(path, body):
    return body


def error(reason, status):
    return {"error": {"message": reason}}


def whole(reply):
    message = {
        "role": "assistant",
        "content": reply.text,
        "tool_calls": reply.tool_calls or None,
        **reply.more,
    }
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    return _envelope("chat.completion", [choice], _USAGE)


def events(reply):
    deltas = [{"role": "assistant", **reply.more}] if reply.more else []
    deltas += [{"role": "assistant", "content": piece} for piece in pieces(reply.text)]
    for index, call in enumerate(reply.tool_calls):
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        deltas.append(
            {"tool_calls": [{"index": index, **call, "function": {"name": name, "arguments": arguments[:1]}}]}
        )
        deltas.append({"tool_calls": [{"index": index, "function": {"arguments": arguments[1:]}}]})
    for delta in deltas:
        yield _chunk([{"index": 0, "delta": delta}])
    yield _chunk([{"index": 0, "delta": {}, "finish_reason": reply.finish_reason}])
    yield _chunk([], _USAGE) + b"data: [DONE]\n\n"


def _chunk(choices, usage=None):
    return event(_envelope("chat.completion.chunk", choices, usage))


def _envelope(kind, choices, usage):
    return {
        "id": "scripted",
        "object": kind,
        "created": 1,
        "model": "scripted",
        "choices": choices,
        "usage": usage,
    }
