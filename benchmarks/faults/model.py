"""An OpenAI-compatible model that repeats every marker it is given, notes each prompt, and fails when told to."""

import json
import random
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from typing import Any

from benchmarks.faults.ledger import Prompt, markers_in, reply_to

_FAULTS = ("500", "429", "hangs up", "says nothing")
_HOLD_SECONDS = 60
_DIMENSIONS = 256


class Model(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.prompts: list[Prompt] = []
        self.extractions = 0
        self.faults: Iterator[str] | None = None
        self.faults_served = 0
        self._hold: tuple[threading.Event, threading.Event] | None = None

    @contextmanager
    def failing(self) -> Iterator[None]:
        """Fails every completion during the block, in each way in turn."""
        self.faults = cycle(_FAULTS)
        try:
            yield
        finally:
            self.faults = None

    @contextmanager
    def holding_a_job(self) -> Iterator[threading.Event]:
        """Keeps the next extraction waiting until the block ends. The event is set once one is."""
        self._hold = held, released = threading.Event(), threading.Event()
        try:
            yield held
        finally:
            self._hold = None
            released.set()

    def answer(self, request: dict[str, Any]) -> str:
        last = request["messages"][-1]["content"]
        if request["model"] == "chat":
            return reply_to(markers_in(last)[-1])
        data = json.loads(last)
        if "material" in data:
            text = " ".join(f"Loves {marker}." for marker in dict.fromkeys(markers_in(last))) or "Chatted."
            return json.dumps(dict.fromkeys(("prose", "trajectory", "portrait", "digest"), text))
        self.extractions += 1
        if (hold := self._hold) and not hold[0].is_set():
            hold[0].set()
            hold[1].wait(_HOLD_SECONDS)
        said = markers_in(data["sentences"][0]["text"])
        return json.dumps({"facts": [{"text": f"Loves {marker}.", "sentences": [1]} for marker in said]})


def _vector(text: str) -> list[float]:
    """Sums a random direction for each word.

    To a real model all made-up words mean much the same, so deleting one fact would take back its neighbours.
    """
    words = [random.Random(word) for word in re.findall(r"\w+", text.lower()) or [""]]
    return [sum(word.gauss() for word in words) for _ in range(_DIMENSIONS)]


class _Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        with suppress(ConnectionError, json.JSONDecodeError):  # The caller was killed.
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path.endswith("/embeddings"):
                self._embed(request["input"])
                return
            self.server.prompts.append(Prompt.of(request["messages"], for_a_turn=request["model"] == "chat"))
            if faults := self.server.faults:
                self._fail(next(faults))
            else:
                self._complete(self.server.answer(request))

    def _embed(self, texts: list[str]) -> None:
        data = [
            {"object": "embedding", "index": i, "embedding": _vector(text)} for i, text in enumerate(texts)
        ]
        usage = {"prompt_tokens": 0, "total_tokens": 0}
        self._send(200, {"object": "list", "model": "", "data": data, "usage": usage})

    def _fail(self, fault: str) -> None:
        self.server.faults_served += 1
        if fault == "says nothing":
            self._complete("")
        elif fault != "hangs up":
            self._send(int(fault), {"error": {"message": "Not now."}})

    def _complete(self, text: str) -> None:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        self._send(
            200, {"id": "0", "object": "chat.completion", "created": 1, "model": "", "choices": [choice]}
        )

    def _send(self, status: int, body: object) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def running_model() -> Iterator[Model]:
    with Model() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            model.shutdown()
