"""Output and progress bars. Stored text is printed as text, never as markup or control codes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TimeElapsedColumn

from memory_graph.progress import Advance

out = Console(markup=False, highlight=False, emoji=False)
_err = Console(stderr=True, markup=False, highlight=False, emoji=False)

_bars = Progress(
    SpinnerColumn(),
    "{task.description}",
    BarColumn(),
    TaskProgressColumn(),
    TimeElapsedColumn(),
    console=_err,
    transient=True,
)
_lock = threading.Lock()


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Advance]:
    """A bar on a terminal, and one line anywhere else."""
    if not _err.is_terminal:
        _err.print(f"{description}...", soft_wrap=True)
        yield lambda units: None
        return
    with _lock:
        task = _bars.add_task(description, total=total)
        _bars.start()
    try:
        yield partial(_bars.advance, task)
    finally:
        with _lock:
            _bars.remove_task(task)
            if not _bars.tasks:
                _bars.stop()


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
