"""Has a command that is told to end clear up first, as it does on Ctrl-C."""

import signal
from types import FrameType

_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def end_as_on_ctrl_c() -> None:
    """Ending at once would leave its drafts, and the Neo4j that it started. What `nohup` ignores stays ignored."""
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
