"""The signals that end a command."""

import signal
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

_ENDING = [signal.SIGTERM]
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As `nohup` leaves it.
    _ENDING.append(signal.SIGHUP)


def on_stop_signal(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in (signal.SIGINT, *_ENDING):
        with suppress(ValueError):  # Off the main thread, signals are the caller's business.
            signal.signal(number, handler)


def end_as_on_ctrl_c() -> None:
    """Has a command clear up first. Ending at once would leave its drafts, and the Neo4j that it started."""
    for number in _ENDING:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _interrupt)


def end_at_once() -> None:
    """Undoes `end_as_on_ctrl_c`."""
    for number in _ENDING:
        if signal.getsignal(number) == _interrupt:
            signal.signal(number, signal.SIG_DFL)


def _interrupt(number: int, frame: FrameType | None) -> None:
    handler = signal.getsignal(signal.SIGINT)  # A running event loop has its own, and a background job none.
    (handler if callable(handler) else signal.default_int_handler)(number, frame)
