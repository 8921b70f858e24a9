"""A scripted OpenAI-compatible server, so that LiteLLM really runs."""

import json
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    text: str | None = None
    tool_calls: list = field(default_factory=list)
    finish_reason: str = "stop"
    status: int = 200
    headers: dict = field(default_factory=dict)
    gate: threading.Event | None = None
    """The reply is held back until this is set."""
    midway: threading.Event | None = None
    """A stream stops after its first two pieces until this is set."""
    breaks_off: bool = False
    more: dict = field(default_factory=dict)
    """Other fields of the message, such as `refusal` or `reasoning_content`."""


class ScriptedModel:
    """Serves the models `chat` and `extractor`. The latter's calls for derived text are filed under `writer`.

    A reply is text, a dict, a Reply, or a function of the request.
    """

    def __init__(self):
        self.requests = defaultdict(list)
        self.usual = {"chat": "Noted.", "extractor": {"facts": []}, "writer": write_anything}
        self._scripts = defaultdict(deque)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def script(self, name, *replies):
        self._scripts[name].extend(replies)

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def reply_to(self, request):
        name = request["model"]
        if name == "extractor" and "material" in data_of(request):
            name = "writer"
        self.requests[name].append(request)
        reply = self._scripts[name].popleft() if self._scripts[name] else self.usual.get(name, "Noted.")
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, dict):
            reply = json.dumps(reply)
        return Reply(reply) if isinstance(reply, str) else reply


def data_of(request):
    """What a background job gave the model to work on."""
    return json.loads(request["messages"][-1]["content"])


def write_anything(request):
    """Fits a summary, a trajectory, a portrait or a digest, and keeps every word that it is given."""
    data = data_of(request)
    earlier = [text for text in (data["so_far"] or {}).values() if isinstance(text, str)]
    said = [
        each
        for item in data["material"]
        for each in (item.get("messages", [item]) if isinstance(item, dict) else [{"text": item}])
    ]
    return dict.fromkeys(
        ("prose", "trajectory", "portrait", "digest"), " ".join([*earlier, *(each["text"] for each in said)])
    )


def fact(text, *sentences, **more):
    return {"facts": [{"text": text, "sentences": list(sentences or [1]), **more}]}


def tool_call(id, name, arguments="{}"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request["authorization"] = self.headers.get("Authorization")
        reply = self.server.model.reply_to(request)
        if reply.gate:
            reply.gate.wait(60)
        if reply.status != 200:
            self._send(reply, "application/json", json.dumps({"error": {"message": reply.text or "No."}}))
        elif self.path.endswith("/embeddings"):
            self._send(reply, "application/json", reply.text)
        elif request.get("stream"):
            self._stream(reply)
        else:
            message = {
                "role": "assistant",
                "content": reply.text,
                "tool_calls": reply.tool_calls or None,
                **reply.more,
            }
            choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
            self._send(reply, "application/json", json.dumps(_envelope("chat.completion", [choice], _USAGE)))

    def _stream(self, reply):
        events = [f"data: {json.dumps(chunk)}\n\n" for chunk in _chunks(reply)]
        self._send(reply, "text/event-stream", "".join(events[:2]))
        if reply.midway:
            reply.midway.wait(60)
        fault = 'data: {"error": {"message": "Overloaded."}}\n\n'
        with suppress(ConnectionError):
            self.wfile.write(
                (fault if reply.breaks_off else "".join(events[2:]) + "data: [DONE]\n\n").encode()
            )

    def _send(self, reply, content_type, body):
        try:
            self.send_response(reply.status)
            for name, value in {"Content-Type": content_type, **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())
        except ConnectionError:  # The caller gave up, or was killed.
            pass

    def log_message(self, *_):
        pass


_USAGE = {
    "prompt_tokens": 30,
    "completion_tokens": 12,
    "total_tokens": 42,
    "prompt_tokens_details": {"cached_tokens": 20},
    "completion_tokens_details": {"reasoning_tokens": 5},
}


def _envelope(kind, choices, usage=None):
    return {
        "id": "scripted",
        "object": kind,
        "created": 1,
        "model": "scripted",
        "choices": choices,
        "usage": usage,
    }


def _chunks(reply):
    text = reply.text or ""
    deltas = [{"role": "assistant", **reply.more}] if reply.more else []
    deltas += [{"role": "assistant", "content": text[i : i + 5]} for i in range(0, len(text), 5)]
    for index, call in enumerate(reply.tool_calls):
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        deltas.append(
            {"tool_calls": [{"index": index, **call, "function": {"name": name, "arguments": arguments[:1]}}]}
        )
        deltas.append({"tool_calls": [{"index": index, "function": {"arguments": arguments[1:]}}]})
    for delta in deltas:
        yield _envelope("chat.completion.chunk", [{"index": 0, "delta": delta}])
    yield _envelope(
        "chat.completion.chunk", [{"index": 0, "delta": {}, "finish_reason": reply.finish_reason}]
    )
    yield _envelope("chat.completion.chunk", [], _USAGE)
