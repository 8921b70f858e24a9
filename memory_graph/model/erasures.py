"""The record of an erasure. It says what went, when and by whom, and once finished holds none of the text."""

from collections.abc import Iterable

from memory_graph.model.base import Moment, Record, Value

ERASED = "[erased]"
"""Stands for a text that went whole."""
MASK = "█"
"""Stands for each character that went from a text, so that spans into the rest still hold."""

MOST_LISTED = 1000


class Tally(Value):
    """What an erasure changes."""

    session_count: int = 0
    message_count: int = 0
    memory_count: int = 0
    derived_count: int = 0
    part_count: int = 0
    note_count: int = 0
    reference_count: int = 0
    also_erased_ids: tuple[str, ...] = ()
    paraphrase_ids: tuple[str, ...] = ()

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        total = vars(cls())
        for tally in tallies:
            total = {name: value + getattr(tally, name) for name, value in total.items()}
        return cls(**{name: v[:MOST_LISTED] if isinstance(v, tuple) else v for name, v in total.items()})


class Erasure(Record, Tally):
    subject_id: str
    at: Moment
    author: str
    seal: bytes = b""
    due_at: Moment | None = None
    """While it is unfinished, when another process may take it over."""
    also_redact: tuple[str, ...] | None = None
    """The phrases that the builder named, kept only until it has finished."""

    @property
    def unfinished(self) -> bool:
        return self.due_at is not None
