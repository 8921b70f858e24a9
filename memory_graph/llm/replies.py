"""Reads what LiteLLM gives back, whole or as a stream."""

import asyncio
from typing import Any

from memory_graph.model.calls import REASONING_FIELDS, Completion, OnDelta
from memory_graph.model.conversations import ToolCall
from memory_graph.text.unicode import well_formed, well_formed_json

_STREAMED = "content", "refusal", "tool_calls", "annotations", *REASONING_FIELDS


async def read_whole(litellm: Any, request: dict[str, Any]) -> Completion:
    async with asyncio.timeout(request["timeout"]):
        return _completion_of(await litellm.acompletion(**request))


async def read_stream(litellm: Any, request: dict[str, Any], on_delta: OnDelta) -> Completion:
    """Makes the call, and passes each piece on as it comes. The timeout is for the wait until the next piece."""
    chunks, halves = [], _SplitEmoji()
    async with asyncio.timeout(request["timeout"]) as limit:
        stream = await litellm.acompletion(**request, stream=True, stream_options={"include_usage": True})
        async for chunk in stream:
            limit.reschedule(asyncio.get_running_loop().time() + request["timeout"])
            chunks.append(chunk)
            delta = _fields_of(chunk.choices[0].delta, _STREAMED) if chunk.choices else {}
            if text := halves.mend(delta.pop("content", "")):
                delta["content"] = text
            if delta:
                on_delta(well_formed_json(delta))
    if halves.held:
        on_delta({"content": well_formed(halves.held)})
    return _completion_of(litellm.stream_chunk_builder(chunks))


def _completion_of(response: Any) -> Completion:
    choice, usage = response.choices[0], getattr(response, "usage", None)
    message = choice.message
    calls = (
        ToolCall(
            *map(well_formed, (call.id or "", call.function.name or "", call.function.arguments or "{}"))
        )
        for call in message.tool_calls or ()
    )
    return Completion(
        text=well_formed(message.content or ""),
        tool_calls=tuple(calls),
        prompt_tokens=getattr(usage, "prompt_tokens", 0),
        reply_tokens=getattr(usage, "completion_tokens", 0),
        finish_reason=choice.finish_reason or "stop",
        refusal=well_formed(getattr(message, "refusal", None) or "") or None,
        reasoning=well_formed_json(_fields_of(message, REASONING_FIELDS)),
        annotations=well_formed_json(getattr(message, "annotations", None) or []),
        cached_tokens=getattr(getattr(usage, "prompt_tokens_details", None), "cached_tokens", 0) or 0,
        cache_write_tokens=getattr(getattr(usage, "prompt_tokens_details", None), "cache_write_tokens", 0)
        or 0,
        reasoning_tokens=getattr(getattr(usage, "completion_tokens_details", None), "reasoning_tokens", 0)
        or 0,
    )


class _SplitEmoji:
    """Holds back half an emoji that ends a piece, since its other half opens the next."""

    held = ""

    def mend(self, text: str) -> str:
        text, self.held = self.held + text, ""
        if text and "\ud800" <= text[-1] <= "\udbff":
            text, self.held = text[:-1], text[-1]
        return text


def _fields_of(message: Any, names: tuple[str, ...]) -> dict[str, Any]:
    """Returns those that have a value, as plain JSON."""
    found = {name: value for name in names if (value := getattr(message, name, None))}
    if "tool_calls" in found:
        found["tool_calls"] = [call.model_dump(exclude_none=True) for call in found["tool_calls"]]
    return found
