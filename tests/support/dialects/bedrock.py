"""Bedrock's Converse API."""

import json
import struct
from urllib.parse import unquote
from zlib import crc32

from tests.support.dialects.anthropic import stop_reason
from tests.support.dialects.chat_format import calls_in, messages_of, pieces, system_of

STREAM = "application/vnd.amazon.eventstream"
_USAGE = {"inputTokens": 10, "cacheReadInputTokens": 20, "outputTokens": 12, "totalTokens": 42}


def read(path, body):
    messages = system_of(body.get("system", ()))
    for message in body["messages"]:

        def blocks(kind, message=message):
            return [block[kind] for block in message["content"] if kind in block]

        messages += messages_of(
            message["role"],
            blocks("text"),
            [(use["toolUseId"], use["name"], use["input"]) for use in blocks("toolUse")],
            [
                (result["toolUseId"], "".join(each.get("text", "") for each in result["content"]))
                for result in blocks("toolResult")
            ],
            [each["reasoningText"]["signature"] for each in blocks("reasoningContent")],
            bool(blocks("image") or blocks("document")),
        )
    return {
        "model": unquote(path.split("/")[-2]),
        "messages": messages,
        "stream": path.endswith("-stream"),
        "max_tokens": body.get("inferenceConfig", {}).get("maxTokens"),
        "native": body,
    }


def error(reason, status):
    return {"message": reason}


def whole(reply):
    thought = {"text": reply.more.get("reasoning_content"), "signature": reply.signature or ""}
    blocks = [
        *([{"reasoningContent": {"reasoningText": thought}}] if thought["text"] else []),
        *([{"text": reply.text}] if reply.text else []),
        *(
            {"toolUse": {"toolUseId": id, "name": name, "input": given}}
            for id, name, given in calls_in(reply)
        ),
    ]
    message = {"role": "assistant", "content": blocks}
    return {"output": {"message": message}, "stopReason": stop_reason(reply), "usage": _USAGE}


def events(reply):
    yield _frame("messageStart", role="assistant")
    for index, block in enumerate(whole(reply)["output"]["message"]["content"]):
        match block:
            case {"text": text}:
                deltas = [{"text": piece} for piece in pieces(text)]
            case {"toolUse": {"input": given, **use}}:
                yield _frame("contentBlockStart", contentBlockIndex=index, start={"toolUse": use})
                deltas = [{"toolUse": {"input": piece}} for piece in pieces(json.dumps(given))]
            case {"reasoningContent": {"reasoningText": {"text": text, "signature": signature}}}:
                thoughts = [*({"text": piece} for piece in pieces(text)), {"signature": signature}]
                deltas = [{"reasoningContent": each} for each in thoughts]
        yield from (_frame("contentBlockDelta", contentBlockIndex=index, delta=delta) for delta in deltas)
        yield _frame("contentBlockStop", contentBlockIndex=index)
    yield _frame("messageStop", stopReason=stop_reason(reply))
    yield _frame("metadata", usage=_USAGE)


def _frame(kind, **fields):
    """One message of AWS's binary event stream."""
    named = {":message-type": "event", ":event-type": kind, ":content-type": "application/json"}
    headers = b"".join(
        struct.pack(f">B{len(name)}sBH{len(value)}s", len(name), name.encode(), 7, len(value), value.encode())
        for name, value in named.items()
    )
    payload = json.dumps(fields).encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    message = prelude + struct.pack(">I", crc32(prelude)) + headers + payload
    return message + struct.pack(">I", crc32(message))
