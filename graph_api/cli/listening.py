"""The server's socket, taken before anything slow starts so that a port in use is told at once."""

import errno
import os
import socket

from memory_graph.model.errors import StartupError


def listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
    except (OSError, UnicodeError) as error:
        raise StartupError(f"Cannot listen on {host}: {error}. Check --host or RASTRO_HOST.") from error
    try:
        if os.name == "posix":  # On Windows this would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        # Only a listening socket keeps others out. Early callers wait in its queue until Rastro is ready.
        listener.listen(2048)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            remedy = "Stop what is using it, or choose another with --port or RASTRO_PORT."
            raise StartupError(f"Port {port} on {host} is already in use. {remedy}") from error
        raise StartupError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port."
        ) from error
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
