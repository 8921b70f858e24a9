"""Pieces that the dialects share."""

import json


def event(data, name=None):
    return ((f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n").encode()


def pieces(text):
    return [text[i : i + 5] for i in range(0, len(text or ""), 5)]


def calls_in(reply):
    """Each call's id, name and parsed arguments."""
    return [
        (call["id"], call["function"]["name"], json.loads(call["function"]["arguments"]))
        for call in reply.tool_calls
    ]


def messages_of(role, texts, calls=(), results=(), signatures=(), has_media=False):
    """One native message as OpenAI's. `calls` are (id, name, arguments), and `results` are (id, text)."""
    messages = [{"role": "tool", "tool_call_id": id, "content": text} for id, text in results]
    if texts or calls or has_media or not results:
        message = {"role": role, "content": "".join(texts) or ("(media)" if has_media else "")}
        if calls:
            message["tool_calls"] = [
                {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
                for id, name, arguments in calls
            ]
        messages.append(message | ({"signatures": list(signatures)} if signatures else {}))
    return messages


def system_of(blocks):
    texts = [block["text"] for block in blocks if "text" in block]
    return [{"role": "system", "content": text} for text in texts]
