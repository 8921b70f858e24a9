"""A scripted model behind each provider's API, so that LiteLLM really runs. It is as strict as real ones."""

import json
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.dialects import dialect_at
from tests.support.provider_rules import any_provider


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
    signature: str | None = None
    """With which Claude or Gemini signs its `reasoning_content`."""
    error: dict | None = None
    """The body of an error, in place of the usual one around `text`."""


class ScriptedModel:
    """Serves the models `chat` and `extractor`. The latter's calls for derived text are filed under `writer`.

    A reply is text, a dict, a Reply, or a function of the request. Requests are filed in OpenAI's format,
    and one that breaks the `rules` gets a 400.
    """

    def __init__(self):
        self.requests = defaultdict(list)
        self.rules = any_provider
        self.refusals = []
        self.usual = {"chat": "Noted.", "extractor": {"facts": []}, "writer": write_anything}
        self._scripts = defaultdict(deque)
        self._in_order = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"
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
        with self._in_order:  # A request that a test has seen filed gets its reply before any later one.
            self.requests[name].append(request)
            if "messages" in request and (broken := next(self.rules(request), None)):
                self.refusals.append(broken)
                return Reply(broken, status=400)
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
        dialect = dialect_at(self.path)
        request = dialect.read(self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        request["authorization"] = self.headers.get("Authorization")
        reply = self.server.model.reply_to(request)
        if reply.gate:
            reply.gate.wait(60)
        with suppress(ConnectionError):  # The caller gave up, or was killed.
            if reply.status != 200:
                self._send_json(reply, reply.error or dialect.error(reply.text or "No.", reply.status))
            elif "messages" not in request:
                self._send_json(reply, json.loads(reply.text))
            elif request.get("stream"):
                self._stream(reply, dialect)
            else:
                self._send_json(reply, dialect.whole(reply))

    def _stream(self, reply, dialect):
        events = list(dialect.events(reply))
        self._send(reply, dialect.STREAM, b"".join(events[:2]))
        if reply.midway:
            reply.midway.wait(60)
        fault = b'data: {"error": {"message": "Overloaded."}}\n\n'
        self.wfile.write(fault if reply.breaks_off else b"".join(events[2:]))

    def _send_json(self, reply, body):
        self._send(reply, "application/json", json.dumps(body).encode())

    def _send(self, reply, content_type, body):
        self.send_response(reply.status)
        for name, value in {"Content-Type": content_type, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
