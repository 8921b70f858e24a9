import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Receiver(ThreadingHTTPServer):
    """A webhook's address. It answers with each of `statuses` in turn, and then with `usual`."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://localhost:{self.server_port}/hook?token=hush"
        self.calls, self.statuses, self.usual = [], [], 204
        self.answer_headers = {"location": "/elsewhere"}
        self.answering = threading.Event()
        self.answering.set()

    @property
    def types(self):
        return [json.loads(body)["type"] for _, body in self.calls]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server
        body = self.rfile.read(int(self.headers["content-length"]))
        status = receiver.statuses.pop(0) if receiver.statuses else receiver.usual
        receiver.calls.append((dict(self.headers) | {"path": self.path}, body))
        receiver.answering.wait()
        self.send_response(status)
        for name, value in receiver.answer_headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def listen():
    receivers = []

    def start():
        receivers.append(Receiver())
        threading.Thread(target=receivers[-1].serve_forever, args=(0.02,), daemon=True).start()
        return receivers[-1]

    yield start
    for receiver in receivers:
        receiver.answering.set()
        receiver.shutdown()
        receiver.server_close()
