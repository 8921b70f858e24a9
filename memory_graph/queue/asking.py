"""Asks a model for a structured reply, and treats what comes back as input."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from memory_graph.metering import new_usage, record_usage, tokens_of
from memory_graph.model.calls import Completion
from memory_graph.model.errors import ModelError, RateLimited
from memory_graph.model.usage import TokenCounts
from memory_graph.model.vocabulary import UsagePurpose
from memory_graph.queue.lanes import Attempt
from memory_graph.text.tokens import count_tokens
from memory_graph.text.unicode import well_formed_json

Reply = TypeVar("Reply", bound=BaseModel)

_MOST_STARTS = 20
_LONGEST_REPAIRED = 20_000  # Repair takes more than linear time. A longer reply is asked for again.
_RESTS = 10  # With no Retry-After, a 429 is worth so many of the shortest waits.


async def ask(attempt: Attempt, model: str, instructions: str, data: Any, reply: type[Reply]) -> Reply:
    """Returns the model's reply, parsed."""
    models = attempt.services.models
    if (rest := models.resting_until.get(model, 0) - time.monotonic()) > 0:
        raise RateLimited(f"The model {model} is over its rate limit (429).", retry_after=rest)
    try:
        completion = await models.complete_as_json(model, instructions, data, reply.model_json_schema())
    except RateLimited as error:
        # Every job waits, or a queue of thousands would each ask once more.
        error.retry_after = (
            max(error.retry_after or 0, 0) or _RESTS * attempt.services.settings.job_retry_seconds
        )
        models.resting_until[model] = time.monotonic() + error.retry_after
        raise
    attempt.tokens_used += completion.tokens
    attempt.services.metrics.tokens.labels("background").inc(completion.tokens)
    attempt.services.metrics.background_reply_tokens.inc(completion.reply_tokens)
    await _meter(attempt, model, tokens_of(completion, count_tokens(f"{instructions}{data}")))
    return reply_in(completion, model, reply)


async def _meter(attempt: Attempt, model: str, tokens: TokenCounts) -> None:
    """Records the call at once, since it was paid for however the job ends."""
    services, job = attempt.services, attempt.job
    await record_usage(
        services, new_usage(services, UsagePurpose.BACKGROUND, job, job.subject_id, model, tokens)
    )


def reply_in(completion: Completion, model: str, reply: type[Reply]) -> Reply:
    """Returns the parsed reply, or raises a ModelError that says why there is none."""
    if (parsed := parse_reply(completion.text, reply)) is not None:
        return parsed
    if completion.cut_off_by_reasoning:
        fault = "was cut off by its reasoning. Raise RASTRO_JOB_REASONING_TOKENS"
    elif completion.cut_off:
        fault = "was cut off. Raise RASTRO_JOB_OUTPUT_TOKENS"
    elif completion.refusal or completion.finish_reason == "content_filter":
        fault = "was a refusal, or was stopped by the provider's filter"
    else:
        fault = "was not the JSON that was asked for"
    raise ModelError(f"The reply of the model {model} {fault}.")


def parse_reply(text: str, reply: type[Reply]) -> Reply | None:
    """Finds the object among greetings and code fences. One that was cut off is never completed."""
    for found in _objects(text.rpartition("</think>")[2]):
        if isinstance(found, dict) and found.keys() & reply.model_fields.keys():
            with suppress(ValidationError):
                return reply.model_validate(well_formed_json(found))
    return None


def _objects(text: str) -> Iterator[Any]:
    decoder, start = json.JSONDecoder(strict=False), text.find("{")
    whole = text[start : text.rfind("}") + 1]
    balanced = start >= 0 and text.count("{") == text.count("}") and whole.count("[") == whole.count("]")
    if not balanced:
        # Only the outermost object counts, or a finished piece of an unfinished reply would pass for it.
        with suppress(ValueError, RecursionError):
            yield decoder.raw_decode(text, max(start, 0))[0]
        return
    for _ in range(_MOST_STARTS):
        end = start + 1
        with suppress(ValueError, RecursionError):
            found, end = decoder.raw_decode(text, start)
            yield found
        if (start := text.find("{", end)) < 0:
            break
    if len(whole) <= _LONGEST_REPAIRED:
        from json_repair import repair_json

        with suppress(ValueError, RecursionError):  # Trailing commas, single quotes and the like.
            yield repair_json(whole, return_objects=True)
