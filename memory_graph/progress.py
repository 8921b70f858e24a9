"""How slow first-run work reports to whoever is watching."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
"""Reports that so many more units are done. Safe to call from any thread."""

Progress = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Opens a task, given its description and its total units (None when unknown)."""


@contextmanager
def silent(description: str, total: int | None) -> Iterator[Advance]:
    yield lambda units: None
