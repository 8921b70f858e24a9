"""Calls to language and embedding models."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from memory_graph.llm import negotiation, ollama
from memory_graph.llm.attachments import can_send, kind_refused
from memory_graph.llm.caching import cache_marks
from memory_graph.llm.endpoints import Purpose, access_to, provider_of
from memory_graph.llm.failures import explain
from memory_graph.llm.library import load_litellm
from memory_graph.llm.negotiation import OptionChoices, negotiate
from memory_graph.llm.options import as_arguments, check_option_names
from memory_graph.llm.replies import read_stream, read_whole
from memory_graph.model.attachments import Attachment
from memory_graph.model.calls import Completion, OnDelta
from memory_graph.model.errors import AttachmentRefused, ModelError
from memory_graph.model.vectors import Vectors
from memory_graph.model.vocabulary import Role
from memory_graph.settings import Settings

Messages = list[dict[str, Any]]

_EMBEDDING_BATCH = 96


class Models:
    """Makes the calls, and remembers for the life of the process what each model has refused."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._windows: dict[str, int] = {}
        self._accepted: dict[tuple[str, Purpose], OptionChoices] = {}
        self._refused_kinds: defaultdict[str, set[str]] = defaultdict(set)
        self.rate_limited_until: dict[str, float] = {}
        """By model and the monotonic clock: when background calls may resume after a 429."""

    async def warm_up(self) -> Any:
        """Returns LiteLLM, which is loaded in a thread the first time."""
        return load_litellm() if load_litellm.cache_info().currsize else await asyncio.to_thread(load_litellm)

    async def check_options(self, names: Collection[str]) -> None:
        """Refuses an option that no caller may set."""
        if names:
            await self.warm_up()
            check_option_names(names)

    async def takes(self, model: str, attachment: Attachment, role: Role) -> bool:
        """Whether the model is sent this attachment, in a message with this role."""
        await self.warm_up()
        return attachment.kind not in self._refused_kinds[model] and can_send(model, attachment, role)

    async def complete(
        self,
        model: str,
        messages: Messages,
        options: Mapping[str, Any],
        *,
        purpose: Purpose = Purpose.CHAT,
        on_delta: OnDelta | None = None,
    ) -> Completion:
        """Calls the model once, with no retry. With `on_delta` the reply is streamed to it as it comes."""
        litellm = await self.warm_up()
        request = as_arguments(model, {name: value for name, value in options.items() if value is not None})
        request |= cache_marks(model, messages) | self._access(model, purpose)
        request |= {
            "messages": _with_prefix_mark(model, messages),
            "drop_params": True,
            "_skip_mcp_handler": True,
        }
        if provider_of(model) == "ollama":
            request = ollama.fitted(request, self._windows.get(model, 0))
        with self._explaining(model, request, purpose):
            call = read_stream(litellm, request, on_delta) if on_delta else read_whole(litellm, request)
            completion = await call
        if "num_ctx" not in options:
            self._windows[model] = max(self._windows.get(model, 0), request.get("num_ctx", 0))
        return completion

    async def complete_as_json(
        self, model: str, instructions: str, data: Any, schema: Mapping[str, Any], *, is_retry: bool = False
    ) -> Completion:
        """Makes a background call, held as closely to the schema as the model allows.

        `data` goes as JSON, so that what people said cannot pass for the instructions. A retry goes at the
        model's own temperature, since at 0 it would repeat an unusable reply.
        """
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": json.dumps(data, ensure_ascii=False)},
        ]
        fixed = {"temperature": None} if is_retry else {}
        return await self._negotiated(
            model, messages, Purpose.BACKGROUND, negotiation.FOR_JSON, schema, fixed
        )

    async def complete_again(self, model: str, messages: Messages, tools: Any) -> Completion:
        """Replays a prompt, at temperature 0 if the model allows it."""
        return await self._negotiated(
            model, messages, Purpose.CHAT, negotiation.FOR_REPLAY, {}, {"tools": tools}
        )

    async def embed(self, model: str, texts: Sequence[str]) -> Vectors:
        litellm = await self.warm_up()
        rows: list[list[float]] = []
        for start in range(0, len(texts), _EMBEDDING_BATCH):
            batch = list(texts[start : start + _EMBEDDING_BATCH])
            request = {"input": batch, **self._access(model, Purpose.EMBEDDING)}
            with self._explaining(model, request, Purpose.EMBEDDING):
                response = await litellm.aembedding(**request)
            rows += [row["embedding"] for row in sorted(response.data, key=lambda row: row["index"])]
        if len(rows) != len(texts):
            raise ModelError(f"The model {model} returned {len(rows)} vectors for {len(texts)} texts.")
        vectors = np.array(rows, np.float32)
        unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return unit

    async def _negotiated(
        self,
        model: str,
        messages: Messages,
        purpose: Purpose,
        preferred: OptionChoices,
        schema: Mapping[str, Any],
        fixed: Mapping[str, Any],
    ) -> Completion:
        """Calls with the options that the model accepts, and remembers them. `fixed` overrides them."""

        async def call(choices: OptionChoices) -> Completion:
            options = choices.options(
                schema, self._settings.job_output_tokens, self._settings.job_reasoning_tokens
            )
            return await self.complete(model, messages, {**options, **fixed}, purpose=purpose)

        key = model, purpose
        self._accepted[key], completion = await negotiate(self._accepted.get(key, preferred), call)
        return completion

    def _access(self, model: str, purpose: Purpose) -> dict[str, Any]:
        if provider_of(model) == "ollama":
            ollama.list_in_litellm(model)
        call = {"model": model, "timeout": self._settings.model_timeout_seconds, "max_retries": 0}
        return call | access_to(model, purpose, self._settings)

    @contextmanager
    def _explaining(self, model: str, request: Mapping[str, Any], purpose: Purpose) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # LiteLLM's exceptions share no narrower base.
            failure = explain(error, model, request, purpose, self._settings)
            if kind := kind_refused(failure.reason, request.get("messages", ())):
                self._refused_kinds[model].add(kind)
                raise AttachmentRefused(str(failure), status=failure.status) from None
            raise failure from None


def _with_prefix_mark(model: str, messages: Messages) -> Messages:
    """Marks a final assistant message as the start of the reply, for the providers that refuse one otherwise."""
    if messages[-1]["role"] == "assistant" and provider_of(model) in ("mistral", "deepseek"):
        return [*messages[:-1], messages[-1] | {"prefix": True}]
    return messages


@dataclass(frozen=True)
class RemoteEmbedder:
    name: str
    models: Models

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return await self.models.embed(self.name, texts)
