"""A caller's options, such as `temperature` or `top_k`: which are allowed, and how each reaches the provider."""

import inspect
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from memory_graph.llm.endpoints import provider_of
from memory_graph.llm.library import listing_of, load_litellm
from memory_graph.model.checks import invalid

# Providers' own names for the model and the prompt, which would replace those that the manifest records.
_OF_THE_PROMPT = {"models", "model_id", "prompt", "input", "contents", "system", "chat_template", "template"}
# What LiteLLM's code reads, and none of its lists has.
_UNLISTED = set(
    """extra_body extra_query additional_drop_params callbacks success_callback failure_callback original_function
    json_mode function_name functions_unsupported_model enforce_validation""".split()
)
_OWN_PREFIXES = "_", "litellm", "aws_", "vertex_", "mock_"
# LiteLLM would hand these to providers that refuse them, and makes Gemini's priority tier of `auto`.
_ONLY_OPENAIS = {"service_tier", "prompt_cache_key", "prompt_cache_retention", "prediction"}


def check_option_names(names: Iterable[str]) -> None:
    """Refuses an option that would steer LiteLLM, such as `api_base`, or replace the model or the prompt."""
    is_litellms = load_litellm().types.utils.is_litellm_owned_kwarg
    for name in names:
        if name in _reserved() or name.startswith(_OWN_PREFIXES) or is_litellms(name):
            raise invalid(name[:100], f"`{name[:100]}` cannot be set through Rastro.")


def as_arguments(model: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Returns LiteLLM's arguments for the options.

    Wherever it can, one that LiteLLM does not translate goes in `extra_body`, which steers nothing.
    """
    provider = provider_of(model)
    if provider not in ("openai", "azure"):
        options = {name: value for name, value in options.items() if name not in _ONLY_OPENAIS}
    translated = _translated(model, provider)
    arguments = {name: value for name, value in options.items() if name in translated}
    others = {name: value for name, value in options.items() if name not in translated}
    if not others:
        return arguments
    check_option_names(others)
    if provider in ("bedrock", "ollama"):  # Only LiteLLM's arguments reach the place where these have theirs.
        return arguments | others
    is_gemini = provider in ("gemini", "vertex_ai") and "claude" not in model
    return arguments | {"extra_body": {"generationConfig": others} if is_gemini else others}


def _translated(model: str, provider: str | None) -> frozenset[str]:
    if provider in ("openai", "azure") and not listing_of(model):
        # LiteLLM drops these for a name that it does not know, such as a deployment's or a local model's.
        return _standard() - {"reasoning_effort", "verbosity", "thinking"}
    return _standard() | ({"safety_settings"} if provider in ("gemini", "vertex_ai") else set())


@cache
def _standard() -> frozenset[str]:
    """Returns the options that LiteLLM translates for each provider."""
    lists = load_litellm().constants
    return frozenset(set(lists.OPENAI_CHAT_COMPLETION_PARAMS) - lists.OPENAI_CHAT_COMPLETION_TRANSPORT_PARAMS)


@cache
def _reserved() -> frozenset[str]:
    litellm = load_litellm()
    from litellm.litellm_core_utils.get_litellm_params import SUPPLEMENTAL_KWARGS_KEYS, get_litellm_params
    from litellm.types.router import GenericLiteLLMParams

    functions = litellm.completion, litellm.acompletion, get_litellm_params
    litellms = {
        *(name for function in functions for name in inspect.signature(function).parameters),
        *litellm.OPENAI_CHAT_COMPLETION_PARAMS,
        *GenericLiteLLMParams.model_fields,
        *SUPPLEMENTAL_KWARGS_KEYS,
        *litellm.types.utils.CallTypes.__members__,
        *litellm.utils.LITELLM_ONLY_PARAMS,
        *litellm.utils.VECTOR_STORE_ROUTING_PARAMS,
    }
    rastros = {"tools", "stream", "stream_options"}
    return frozenset(litellms - _standard() | rastros | _OF_THE_PROMPT | _UNLISTED)
