"""Which address and key a call gets. A key goes only to the provider that it was configured for."""

import os
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from pydantic import SecretStr

from memory_graph.llm.library import load_litellm
from memory_graph.settings import RULES, Settings


class Purpose(Enum):
    CHAT = auto()
    BACKGROUND = auto()
    EMBEDDING = auto()


class _Endpoint(NamedTuple):
    model: str | None
    """The model that it was configured for."""
    address: str | None
    key: SecretStr | None


@lru_cache(maxsize=256)
def provider_of(model: str) -> str | None:
    """Returns the provider to which LiteLLM sends this model's calls, or None if it knows of none."""
    litellm = load_litellm()
    try:
        return str(litellm.get_llm_provider(model)[1])
    except litellm.BadRequestError:
        return None


def access_to(model: str, purpose: Purpose, settings: Settings) -> dict[str, str]:
    """Returns LiteLLM's `api_base` and `api_key`. Without them it uses the provider's usual ones."""
    owner, address, secret = _endpoint_for(purpose, settings)
    provider = provider_of(model)
    # With no model to say whose the key is, it can go only to the address that was given with it.
    if not (provider == provider_of(owner) if owner else address):
        return {}
    key = secret.get_secret_value() if secret else None
    if address and provider == "openai":  # Its client wants a key even for a server that does not.
        key = key or os.environ.get("OPENAI_API_KEY") or "none"
    return {name: value for name, value in (("api_base", address), ("api_key", key)) if value}


def _endpoint_for(purpose: Purpose, settings: Settings) -> _Endpoint:
    """Returns the purpose's own address and key if it has either, and otherwise the chat model's."""
    extractor = None if settings.extraction_model == RULES else settings.extraction_model
    embedder = settings.embedding_model if purpose == Purpose.EMBEDDING else None
    own = {
        Purpose.BACKGROUND: _Endpoint(
            extractor or settings.model, settings.extraction_api_base, settings.extraction_api_key
        ),
        Purpose.EMBEDDING: _Endpoint(embedder, settings.embedding_api_base, settings.embedding_api_key),
    }.get(purpose)
    if own and (own.address or own.key):
        return own
    owner = settings.model or extractor or (None if settings.model_api_base else embedder)
    return _Endpoint(owner, settings.model_api_base, settings.model_api_key)
