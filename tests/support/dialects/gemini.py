"""Gemini's generateContent."""

import re

from tests.support.dialects.chat_format import calls_in, event, messages_of, pieces, system_of

STREAM = "text/event-stream"
_USAGE = {
    "promptTokenCount": 30,
    "cachedContentTokenCount": 20,
    "candidatesTokenCount": 7,
    "thoughtsTokenCount": 5,
    "totalTokenCount": 42,
}


def read(path, body):
    messages = system_of(body.get("system_instruction", {}).get("parts", ()))
    for content in body["contents"]:

        def parts(*kinds, content=content):
            said = (part for part in content["parts"] if not part.get("thought"))
            return [part[kind] for part in said for kind in kinds if kind in part]

        # A call is known by its function's name.
        messages += messages_of(
            "assistant" if content.get("role") == "model" else "user",
            parts("text"),
            [(call["name"], call["name"], call["args"]) for call in parts("function_call", "functionCall")],
            [
                (each["name"], each["response"].get("content"))
                for each in parts("function_response", "functionResponse")
            ],
            parts("thoughtSignature"),
            bool(parts("inline_data", "file_data")),
        )
    return {
        "model": re.search(r"models/([^:]+):", path)[1],
        "messages": messages,
        "stream": ":stream" in path,
        "max_tokens": body.get("generationConfig", {}).get("max_output_tokens"),
        "native": body,
    }


def error(reason, status):
    return {"error": {"code": status, "message": reason, "status": "INVALID_ARGUMENT"}}


def whole(reply):
    return _response(_parts(reply, lambda text: [text] if text else []), reply)


def events(reply):
    *first, last = _parts(reply, pieces) or [{"text": ""}]
    yield from (event({"candidates": [{"content": {"role": "model", "parts": [part]}}]}) for part in first)
    yield event(_response([last], reply))


def _parts(reply, split):
    calls = [{"functionCall": {"name": name, "args": given}} for _, name, given in calls_in(reply)]
    if calls and reply.signature:
        calls[0]["thoughtSignature"] = reply.signature
    thoughts = [{"text": text, "thought": True} for text in split(reply.more.get("reasoning_content"))]
    return [*thoughts, *({"text": text} for text in split(reply.text)), *calls]


def _response(parts, reply):
    finish = "MAX_TOKENS" if reply.finish_reason == "length" else "STOP"
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish, "index": 0}
    return {"candidates": [candidate], "usageMetadata": _USAGE}
