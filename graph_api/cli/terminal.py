"""Output and progress bars. Stored text is printed as text, never as markup or control codes."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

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
    """Shows a step's progress: as a bar on a terminal, and as one line anywhere else."""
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


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*(Column(Text(printable(each)), overflow="fold") for each in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text("" if value is None else printable(str(value))) for value in row))
    # A pipe has no width, and an id that was folded to fit one could not be used.
    (out if out.is_terminal else Console(width=10_000)).print(table)


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
