"""Which address and key a call gets. A key goes only to the provider that it was configured for."""

import os
from enum import Enum
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import SecretStr

from memory_graph.llm.library import load_litellm
from memory_graph.settings import RULES, Settings


class Purpose(Enum):
    """What a call is for. Each value is how the names of its settings begin."""

    CHAT = "RASTRO_MODEL"
    BACKGROUND = "RASTRO_EXTRACTION"
    EMBEDDING = "RASTRO_EMBEDDING"


class _Endpoint(NamedTuple):
    purpose: Purpose
    model: str | None
    """The model that it was configured for."""
    address: str | None
    key: SecretStr | None

    def serves(self, model: str) -> bool:
        # With no model to say whose the key is, it can go only to the address that was given with it.
        return provider_of(model) == provider_of(self.model) if self.model else bool(self.address)


@lru_cache(maxsize=256)
def provider_of(model: str) -> str | None:
    """Returns the provider to which LiteLLM sends this model's calls, or None if it knows of none."""
    litellm = load_litellm()
    try:
        provider = str(litellm.get_llm_provider(model)[1])
    except litellm.BadRequestError:
        return None
    return "ollama" if provider == "ollama_chat" else provider


def speaks_openai(provider: str | None) -> bool:
    """Whether its requests have OpenAI's shape, so that LiteLLM passes their parts on as they are."""
    others = "openai", "azure", "mistral", "openrouter"
    return provider in others or provider in load_litellm().openai_compatible_providers


def access_to(model: str, purpose: Purpose, settings: Settings) -> dict[str, str]:
    """Returns LiteLLM's `api_base` and `api_key`. Without them it uses the provider's usual ones."""
    endpoint = _endpoint_for(purpose, settings)
    if not endpoint.serves(model):
        return {}
    key = endpoint.key.get_secret_value() if endpoint.key else None
    if endpoint.address and provider_of(model) == "openai":  # Its client wants a key, if the server does not.
        usual = os.environ.get("OPENAI_API_KEY") if endpoint.purpose == Purpose.CHAT else None
        key = key or usual or "none"
    return {name: value for name, value in (("api_base", endpoint.address), ("api_key", key)) if value}


def setting_for(what: Literal["KEY", "BASE"], model: str, purpose: Purpose, settings: Settings) -> str:
    """Names the setting in which to correct this call's key or address."""
    endpoint = _endpoint_for(purpose, settings)
    if endpoint.serves(model):
        return f"{endpoint.purpose.value}_API_{what}"
    usual = f"{provider_of(model)}'s usual variables"
    return usual if purpose == Purpose.CHAT else f"{purpose.value}_API_{what}, or {usual}"


def _endpoint_for(purpose: Purpose, settings: Settings) -> _Endpoint:
    """Returns the purpose's own address and key if it has either, and otherwise the chat model's."""
    extractor = None if settings.extraction_model == RULES else settings.extraction_model
    embedder = settings.embedding_model if purpose == Purpose.EMBEDDING else None
    own = {
        Purpose.BACKGROUND: _Endpoint(
            purpose, extractor or settings.model, settings.extraction_api_base, settings.extraction_api_key
        ),
        Purpose.EMBEDDING: _Endpoint(
            purpose, embedder, settings.embedding_api_base, settings.embedding_api_key
        ),
    }.get(purpose)
    if own and (own.address or own.key):
        is_the_chat_model = own.model == settings.model
        return own._replace(address=own.address or settings.model_api_base) if is_the_chat_model else own
    if settings.extraction_api_base or settings.extraction_api_key:
        extractor = None  # The chat model's settings are not meant for it.
    owner = settings.model or extractor or (None if settings.model_api_base else embedder)
    return _Endpoint(Purpose.CHAT, owner, settings.model_api_base, settings.model_api_key)
