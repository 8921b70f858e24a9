"""A query, and what the ranking reads in it."""

from dataclasses import dataclass
from datetime import datetime

from memory_graph.recall.embedding import Vectors


@dataclass(frozen=True)
class Query:
    text: str
    vectors: Vectors
    """One row for each passage of the text."""
    now: datetime
    """In the user's time zone."""
    context: Vectors | None = None
    """The running session's previous messages, oldest first. Used only if the text is a short follow-up."""
    context_text: str = ""
