"""Choosing the port that Bolt listens on."""

import errno
import socket

from memory_graph.model.errors import StartupError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7687


def choose_port(wanted: int | None) -> int:
    port = USUAL_PORT if wanted is None else wanted
    if not 0 <= port <= 65535:
        raise _unusable(port, "ports go from 1 to 65535")
    try:
        return _bind(port)
    except OSError as error:
        if wanted is None:
            return free_port()
        reason = "it is in use" if error.errno == errno.EADDRINUSE else str(error.strerror)
        raise _unusable(port, reason) from error


def free_port() -> int:
    return _bind(0)


def _bind(port: int) -> int:
    with socket.create_server((LOOPBACK, port)) as probe:
        return int(probe.getsockname()[1])


def _unusable(port: int, reason: str) -> StartupError:
    return StartupError(
        f"The embedded Neo4j cannot listen on port {port}: {reason}. "
        "Set RASTRO_BOLT_PORT to another port, or unset it to let Rastro choose."
    )
