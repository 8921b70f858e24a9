"""What one call to a language model used."""

from typing import NamedTuple

from memory_graph.model.base import Moment, Record
from memory_graph.model.vocabulary import UsagePurpose


class TokenCounts(NamedTuple):
    prompt_tokens: int
    """All of them, those that were read from a cache or written to one included."""
    reply_tokens: int
    """Reasoning included."""
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    estimated: bool = False
    """Rastro counted them itself, since nobody reported them."""


class Usage(Record):
    owner_id: str
    turn_id: str | None = None
    at: Moment
    purpose: UsagePurpose
    model: str | None = None
    prompt_tokens: int
    reply_tokens: int
    cached_tokens: int
    cache_write_tokens: int
    estimated: bool
    cost_usd: float | None = None
    """At the prices that were listed then. None if the model had none."""
