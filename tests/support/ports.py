"""Ports for programs that start some seconds after their port is chosen."""

import os
import random
import socket
from contextlib import suppress

_FIRST, _EACH_WORKER = 10_000, 500
_START = _FIRST + _EACH_WORKER * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_UNUSED = random.sample(range(_START, _START + _EACH_WORKER), _EACH_WORKER)


def spare_port():
    """Returns a free port from this worker's own range. The system could hand one of its choosing to another worker."""
    while True:
        port = _UNUSED.pop()
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
