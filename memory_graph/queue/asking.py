"""Asks a model for a structured reply, and treats what comes back as input."""

import time
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel

from memory_graph.llm.finding_json import json_in
from memory_graph.llm.fitting_json import fields_in, validated
from memory_graph.metering import new_usage, record_usage, tokens_of
from memory_graph.model.calls import Completion
from memory_graph.model.errors import ModelError, RateLimited
from memory_graph.model.usage import TokenCounts
from memory_graph.model.vocabulary import Rejection, UsagePurpose
from memory_graph.queue.lanes import Attempt
from memory_graph.text.tokens import count_tokens

Reply = TypeVar("Reply", bound=BaseModel)

_RATE_LIMIT_WAITS = 10  # A 429 with no Retry-After pauses jobs for so many times RASTRO_JOB_RETRY_SECONDS.


async def ask(attempt: Attempt, model: str, instructions: str, data: Any, reply: type[Reply]) -> Reply:
    """Calls the model, records the cost, and returns its parsed reply."""
    models, job = attempt.services.models, attempt.job
    if (wait := models.rate_limited_until.get(model, 0) - time.monotonic()) > 0:
        raise RateLimited(f"The model {model} is over its rate limit (429).", retry_after=wait)
    try:
        completion = await models.complete_as_json(
            model, instructions, data, reply.model_json_schema(), is_retry=job.attempts - job.excused > 1
        )
    except RateLimited as error:
        # Every job waits, or a queue of thousands would each ask once more.
        error.retry_after = (
            max(error.retry_after or 0, 0) or _RATE_LIMIT_WAITS * attempt.services.settings.job_retry_seconds
        )
        models.rate_limited_until[model] = time.monotonic() + error.retry_after
        raise
    attempt.tokens_used += completion.tokens
    attempt.services.metrics.tokens.labels("background").inc(completion.tokens)
    attempt.services.metrics.background_reply_tokens.inc(completion.reply_tokens)
    await _meter(attempt, model, tokens_of(completion, count_tokens(f"{instructions}{data}")))
    return reply_in(completion, model, reply, attempt.rejections)


async def _meter(attempt: Attempt, model: str, tokens: TokenCounts) -> None:
    """Records the call at once, since it was paid for however the job ends."""
    services, job = attempt.services, attempt.job
    await record_usage(
        services, new_usage(services, UsagePurpose.BACKGROUND, job, job.subject_id, model, tokens)
    )


def reply_in(
    completion: Completion, model: str, reply: type[Reply], rejections: list[Rejection] | None = None
) -> Reply:
    """Returns the parsed reply, or raises a ModelError that says why there is none."""
    filtered = completion.finish_reason == "content_filter"
    parsed = parse_reply(completion.text, reply, rejections, cut_off=completion.cut_off or filtered)
    if parsed is not None:
        return parsed
    if completion.cut_off_by_reasoning:
        fault = "was cut off by its reasoning. Raise RASTRO_JOB_REASONING_TOKENS"
    elif completion.cut_off:
        fault = "was cut off. Raise RASTRO_JOB_OUTPUT_TOKENS or, for a small window, lower RASTRO_JOB_INPUT_TOKENS"
    elif completion.refusal or filtered:
        fault = "was a refusal, or was stopped by the provider's filter"
    elif not completion.text.strip():
        fault = "was empty, where JSON was asked for"
    else:
        fault = "was not the JSON that was asked for"
    raise ModelError(f"The reply of the model {model} {fault}.")


def parse_reply(
    text: str, reply: type[Reply], rejections: list[Rejection] | None = None, *, cut_off: bool = False
) -> Reply | None:
    """Returns the one answer in the text, or None. Each malformed part that is left out adds to `rejections`.

    JSON on lines of its own goes before JSON within a sentence, which may be an example or a quotation.
    Of two different answers neither is taken, since a wrong guess would go unnoticed.
    """
    with suppress(RecursionError):
        found = [
            (fields, stands_alone)
            for value, stands_alone in json_in(text, cut_off)
            if (fields := fields_in(value, reply, stands_alone)) is not None
        ]
        answers = [fields for fields, stands_alone in found if stands_alone] or [
            fields for fields, _ in found
        ]
        if answers and all(each == answers[0] for each in answers):
            parsed, left_out = validated(answers[0], reply)
            if parsed is not None and rejections is not None:
                rejections += [Rejection.MALFORMED] * left_out
            return parsed
    return None
