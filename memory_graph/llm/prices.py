"""Prices from the table that is bundled with LiteLLM.

The file is read without importing LiteLLM. A server that calls no model need not load it, and its own calculator
would ask some providers about a model's name, which here may be any that a caller reports.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from memory_graph.model.usage import TokenCounts

Listing = Mapping[str, Any]

_TABLE = "litellm/model_prices_and_context_window_backup.json"
_MOST_PREFIXES = 4
_PROMPT, _REPLY = "input_cost_per_token", "output_cost_per_token"
_CACHED, _CACHE_WRITE = "cache_read_input_token_cost", "cache_creation_input_token_cost"
_RATE = re.compile(rf"({_PROMPT}|{_REPLY}|{_CACHED}|{_CACHE_WRITE})(?:_above_(\d+)k_tokens)?")


def cost_of(model: str, tokens: TokenCounts) -> float | None:
    """Returns the call's cost in US dollars at standard rates, or None if the table has no price for the model."""
    rates = _rates(_listing_of(model), tokens.prompt_tokens)
    if _PROMPT not in rates or _REPLY not in rates:
        return None
    uncached = max(tokens.prompt_tokens - tokens.cached_tokens - tokens.cache_write_tokens, 0)
    return (
        uncached * rates[_PROMPT]
        + tokens.cached_tokens * rates.get(_CACHED, rates[_PROMPT])
        + tokens.cache_write_tokens * rates.get(_CACHE_WRITE, rates[_PROMPT])
        + tokens.reply_tokens * rates[_REPLY]
    )


def _listing_of(model: str) -> Listing:
    """Returns the model's entry in the table, or an empty one.

    `openai/gpt-5` is found under `gpt-5`, but no other provider's model of that name is. What stands between the
    provider and a listed name is a route or a region, as in `openai/responses/gpt-5`. The longest match counts.
    """
    provider, *path = model.replace("ollama_chat/", "ollama/").split("/", _MOST_PREFIXES)
    if not path:
        return _table().get(model, {})
    for name in ("/".join(path[start:]) for start in range(len(path))):
        if listing := _table().get(f"{provider}/{name}"):
            return listing
        if (listing := _table().get(name, {})) and listing.get("litellm_provider", "").startswith(provider):
            return listing
    return {}


def _rates(listing: Listing, prompt_tokens: int) -> dict[str, float]:
    """Returns the rates for a prompt of this length. A long one may cost more a token, and so may its reply."""
    tiers = [tier for tier in listing.get("tiered_pricing", ()) if tier.get("range", [0])[0] < prompt_tokens]
    listed = [
        (int(rate[2] or 0) * 1000, rate[1], price)
        for name, price in {**listing, **(tiers[-1] if tiers else {})}.items()
        if (rate := _RATE.fullmatch(name)) and isinstance(price, int | float)
    ]
    return {name: price for above, name, price in sorted(listed) if not above or prompt_tokens > above}


@cache
def _table() -> dict[str, Listing]:
    whole = json.loads(Path(str(distribution("litellm").locate_file(_TABLE))).read_text(encoding="utf-8"))
    kept = "litellm_provider", "tiered_pricing"
    return {
        model: {name: value for name, value in listing.items() if name in kept or _RATE.fullmatch(name)}
        for model, listing in whole.items()
    }
