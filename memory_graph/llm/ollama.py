"""Calls to Ollama, which would otherwise cut a prompt to its small default window and say nothing."""

import json
from collections.abc import Mapping
from typing import Any

from memory_graph.llm.library import load_litellm
from memory_graph.text.tokens import count_tokens

_SMALLEST_WINDOW = 8192
_USUAL_REPLY, _LONGEST_REPLY = 2048, 32_000
_IMAGE = 2048
_MARGIN = 1.5  # Numbers and code have more tokens than `count_tokens` allows.


def fitted(request: Mapping[str, Any], last_window: int) -> dict[str, Any]:
    """Returns the request with a window that holds it. Past the model's own, Ollama refuses it.

    The window doubles and never shrinks, because each change has Ollama load the model again.
    """
    window, needed = max(last_window, _SMALLEST_WINDOW), _tokens_for(request)
    while window < needed:
        window *= 2
    # Under `ollama/` LiteLLM would flatten the messages into one text, with no tools.
    model = f"ollama_chat/{request['model'].partition('/')[2]}"
    return {"num_ctx": window, **request, "model": model, "extra_body": {"truncate": False, "shift": False}}


def list_in_litellm(model: str) -> None:
    """Adds the model to LiteLLM's table. Otherwise it asks about it on Ollama's default port, and blocks."""
    load_litellm().model_cost.setdefault(f"ollama/{model.partition('/')[2]}", {"litellm_provider": "ollama"})


def _tokens_for(request: Mapping[str, Any]) -> float:
    contents = [message["content"] for message in request["messages"]]
    parts = [part for each in contents for part in (each if isinstance(each, list) else [{"text": each}])]
    beside = [request.get("tools"), *(message | {"content": ""} for message in request["messages"])]
    text = "".join([json.dumps(beside, ensure_ascii=False), *(part.get("text", "") for part in parts)])
    reply: int = request.get("max_completion_tokens") or request.get("max_tokens") or _USUAL_REPLY
    images = sum("text" not in part for part in parts)
    return count_tokens(text) * _MARGIN + images * _IMAGE + min(reply, _LONGEST_REPLY)
