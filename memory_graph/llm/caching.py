"""Marks the stable prefix of a prompt for Claude, which caches nothing else."""

from collections.abc import Mapping, Sequence
from typing import Any

from memory_graph.llm.endpoints import provider_of
from memory_graph.llm.library import listing_of


def cache_marks(model: str, messages: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Returns LiteLLM's arguments that mark the system message, the earlier turns and a tool loop's steps.

    The user's latest message gets no mark, since the next turn sends it without its recalled memory.
    """
    if not _needs_marks(model):
        return {}
    latest = max((place for place, each in enumerate(messages) if each["role"] == "user"), default=0)
    places = sorted({0, latest - 1, len(messages) - 1} - {latest, -1})
    return {"cache_control_injection_points": [{"location": "message", "index": place} for place in places]}


def _needs_marks(model: str) -> bool:
    provider, listing = provider_of(model), listing_of(model)
    is_claude = provider == "anthropic" or (provider in ("bedrock", "vertex_ai") and "claude" in model)
    return is_claude and (listing is None or bool(listing.get("supports_prompt_caching")))
