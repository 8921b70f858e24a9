"""Work that a command may abandon, such as loading a model while Neo4j starts."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

_THREAD = "abandonable"


def in_background(work: Callable[[], T]) -> Future[T]:
    """Starts it on a daemon thread, so that neither Ctrl-C nor an error waits for a download."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name=_THREAD, daemon=True).start()
    return future


def exit_now_if_abandoned(status: int) -> None:
    """Ends the process if such work is still running.

    Python's own shutdown would end the thread, and inside ONNX Runtime that aborts the process.
    """
    if any(thread.name == _THREAD for thread in threading.enumerate()):
        sys.stdout.flush()
        os._exit(status)
