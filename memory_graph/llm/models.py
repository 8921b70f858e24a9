"""Calls to language and embedding models."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import numpy as np

from memory_graph.llm.endpoints import Purpose, access_to
from memory_graph.llm.library import load_litellm
from memory_graph.llm.replies import read_completion, read_stream
from memory_graph.model.attachments import Attachment
from memory_graph.model.calls import Completion, OnDelta
from memory_graph.model.errors import ModelError, PromptTooLong, RateLimited
from memory_graph.model.vectors import Vectors
from memory_graph.settings import Settings

_HOPELESS = {400, 401, 403, 404, 413, 422}
_EMBEDDING_BATCH = 96


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.resting_until: dict[str, float] = {}
        """By model and the monotonic clock: when background calls may resume after a 429."""

    async def warm_up(self) -> Any:
        return load_litellm() if load_litellm.cache_info().currsize else await asyncio.to_thread(load_litellm)

    async def complete(
        self,
        model: str,
        messages: list[dict[str, Any]],
        options: Mapping[str, Any],
        *,
        purpose: Purpose = Purpose.CHAT,
        on_delta: OnDelta | None = None,
    ) -> Completion:
        """Calls the model once, with no retry. With `on_delta` the reply is streamed to it as it comes."""
        litellm = await self.warm_up()
        request = {name: value for name, value in options.items() if value is not None}
        request |= {"messages": messages, "drop_params": True, **self._access(model, purpose)}
        with self._explaining(model):
            async with asyncio.timeout(self._settings.model_timeout_seconds):
                if on_delta:
                    return read_completion(await read_stream(litellm, request, on_delta))
                return read_completion(await litellm.acompletion(**request))

    async def takes(self, model: str, attachment: Attachment) -> bool:
        """Whether the model is sent this attachment. LiteLLM would fetch one that is only an address."""
        return attachment.inline

    async def json_format(self, model: str, schema: dict[str, Any]) -> dict[str, Any]:
        """The `response_format` that holds this model closest to the schema. Local servers take schemas."""
        litellm = await self.warm_up()
        if "api_base" in self._access(model, Purpose.BACKGROUND) or litellm.supports_response_schema(model):
            return {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        return {"type": "json_object"}

    async def embed(self, model: str, texts: Sequence[str]) -> Vectors:
        litellm = await self.warm_up()
        rows: list[list[float]] = []
        for start in range(0, len(texts), _EMBEDDING_BATCH):
            batch = list(texts[start : start + _EMBEDDING_BATCH])
            with self._explaining(model):
                response = await litellm.aembedding(input=batch, **self._access(model, Purpose.EMBEDDING))
            rows += [row["embedding"] for row in sorted(response.data, key=lambda row: row["index"])]
        if len(rows) != len(texts):
            raise ModelError(f"The model {model} returned {len(rows)} vectors for {len(texts)} texts.")
        vectors = np.array(rows, np.float32)
        unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return unit

    def _access(self, model: str, purpose: Purpose) -> dict[str, Any]:
        call = {"model": model, "timeout": self._settings.model_timeout_seconds, "max_retries": 0}
        return call | access_to(model, purpose, self._settings)

    @contextmanager
    def _explaining(self, model: str) -> Iterator[None]:
        try:
            yield
        except ModelError:
            raise
        except Exception as error:  # LiteLLM's exceptions share no narrower base.
            status = getattr(error, "status_code", None)
            too_long = type(error).__name__ == "ContextWindowExceededError"
            raise (RateLimited if status == 429 else PromptTooLong if too_long else ModelError)(
                f"The model {model} {self._fault(error, status)}",
                retryable=status not in _HOPELESS,
                retry_after=_retry_after(error),
                status=status,
            ) from None

    def _fault(self, error: Exception, status: int | None) -> str:
        """Says what went wrong in Rastro's own words, because providers quote the prompt and the key in theirs."""
        name, said = type(error).__name__, str(error)
        if isinstance(error, TimeoutError) or name == "Timeout":
            limit = self._settings.model_timeout_seconds
            return f"did not answer in {limit:g} s. Try again, or raise RASTRO_MODEL_TIMEOUT_SECONDS."
        if name == "ContextWindowExceededError":
            return "has a smaller window than this prompt. Send less, or lower RASTRO_PROMPT_TOKEN_BUDGET."
        if "LLM Provider NOT provided" in said:
            return "names no provider. Write it as provider/model, such as openai/gpt-4o-mini."
        if status in (401, 403) or "Missing credentials" in said:
            return "refused the key. Check RASTRO_MODEL_API_KEY."
        if name == "APIConnectionError" or "Connection error" in said:
            return "could not be reached. Check that it is running, and check RASTRO_MODEL_API_BASE."
        if status == 404:
            return "was not found (404). Check its name and RASTRO_MODEL_API_BASE."
        if status == 429:
            return "is over its rate limit (429). Try again shortly."
        if status in _HOPELESS:
            return f"refused the request ({status}). Check its name, and see the provider's log."
        return f"failed ({status or name}). Try again."


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return float(value)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    return None


@dataclass(frozen=True)
class RemoteEmbedder:
    name: str
    models: Models

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return await self.models.embed(self.name, texts)
