"""Turns a failed call into an error with the provider's own code and reason, and what to do about it."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from memory_graph.llm.endpoints import Purpose, provider_of, setting_for
from memory_graph.llm.library import load_litellm
from memory_graph.llm.redaction import redacted
from memory_graph.model.errors import ModelError, PromptTooLong, QuotaExhausted, RateLimited
from memory_graph.settings import Settings
from memory_graph.text.retry_after import retry_after
from memory_graph.text.unicode import well_formed

_NOT_RETRYABLE = {400, 401, 402, 403, 404, 413, 422}
_TOO_LONG = re.compile(
    r"(?:prompt|input|request)(?: is)? too (?:long|large)|reduce the length|maximum model length"
    r"|(?:exceed|maximum|longer than|greater than).{0,40}context.(?:length|window|size|limit)|context.length.exceeded",
    re.IGNORECASE,
)
_OUT_OF_CREDIT = re.compile(
    r"insufficient_quota|billing_|credit balance|credits are depleted|usage limits|spend(?:ing)?.(?:cap|limit)",
    re.IGNORECASE,
)
_OUT_FOR_THE_DAY = re.compile(r"per ?day|limit: 0\b", re.IGNORECASE)
_NO_KEY = re.compile(r"api.key|missing credentials|locate credentials", re.IGNORECASE)
_OF_A_SCHEMA = re.compile("schema|properties|tool|function", re.IGNORECASE)
_RETRY_DELAY = re.compile(r'"retryDelay": *"(\d+(?:\.\d+)?)s"')
_LITELLMS_PREFIX = re.compile(r"^(?:[\w.]*(?:Error|Exception)\w*(?::| -| )\s*)+")
_CODE = re.compile(r"[A-Za-z][\w.-]{0,60}")
_HOW_TO_SHORTEN = {
    Purpose.CHAT: "Send less, or lower RASTRO_PROMPT_TOKEN_BUDGET.",
    Purpose.BACKGROUND: "Lower RASTRO_JOB_INPUT_TOKENS.",
    Purpose.EMBEDDING: "Choose another RASTRO_EMBEDDING_MODEL.",
}


class _ProviderError(NamedTuple):
    """What the provider answered or, if it never did, what LiteLLM says."""

    status: int | None
    code: str | None
    reason: str
    body: str
    wait: float | None
    """From the header Retry-After."""

    @property
    def words(self) -> str:
        return f"{self.code} {self.reason}"

    @property
    def words_on_the_account(self) -> str:
        """Leaves out a reason about the caller's tools or schema, which may name `billing_address` or `api_key`."""
        return (
            f"{self.code}" if self.status in (400, 422) and _OF_A_SCHEMA.search(self.reason) else self.words
        )


def explain(
    error: Exception, model: str, request: Mapping[str, Any], purpose: Purpose, settings: Settings
) -> ModelError:
    """Returns the ModelError for what LiteLLM raised, with no key or prompt text in it."""
    litellm = load_litellm()
    if isinstance(error, TimeoutError | litellm.Timeout):
        limit = f"{settings.model_timeout_seconds:g} s. Try again, or raise RASTRO_MODEL_TIMEOUT_SECONDS"
        return ModelError(f"The model {model} did not answer in {limit}.")
    if provider_of(model) is None:
        advice = "Write it as provider/model, such as openai/gpt-4o-mini."
        return ModelError(f"The model {model} names no provider. {advice}", retryable=False, status=400)
    key, address = (setting_for(what, model, purpose, settings) for what in ("KEY", "BASE"))
    if any(isinstance(cause, OSError) for cause in _causes(error)):
        advice = f"Check that it is running, and check {address}."
        return ModelError(f"The model {model} could not be reached. {advice}")

    said = _provider_error(error)
    status, words = said.status, said.words
    kind: type[ModelError]
    if _is_out_of_quota(said):
        kind, fault, advice = QuotaExhausted, "has no quota left", "Check the account's plan and billing."
    elif status == 429 and "too large" not in words:
        kind, fault, advice = RateLimited, "is over its rate limit", "Try again shortly."
    elif status == 413 or isinstance(error, litellm.ContextWindowExceededError) or _TOO_LONG.search(words):
        kind, fault, advice = PromptTooLong, "cannot take so long a prompt", _HOW_TO_SHORTEN[purpose]
    elif status in (401, 403) or _NO_KEY.search(said.words_on_the_account):
        kind, fault, advice, status = ModelError, "refused the key", f"Check {key}.", 401
    elif status == 404:
        kind, fault, advice = ModelError, "was not found", f"Check its name, and {address}."
    elif status in _NOT_RETRYABLE:
        kind, fault, advice = ModelError, "refused the request", ""
    else:
        kind, fault, advice = ModelError, "failed", "Try again."
    reason = redacted(well_formed(said.reason), request).rstrip(". ")
    label = " ".join(str(each) for each in (said.status, said.code) if each) or type(error).__name__
    delay = _RETRY_DELAY.search(said.body)
    return kind(
        f"The model {model} {fault} ({label}){': ' if reason else ''}{reason}. {advice}".rstrip(),
        retryable=status not in _NOT_RETRYABLE and kind not in (QuotaExhausted, PromptTooLong),
        retry_after=float(delay[1]) if delay else said.wait,
        status=status,
        code=said.code,
        reason=reason,
    )


def _is_out_of_quota(said: _ProviderError) -> bool:
    """Whether the credit or quota is used up. A daily limit counts, unless the provider's header says when it eases."""
    if said.status == 429 and said.wait is None and _OUT_FOR_THE_DAY.search(said.body):
        return True
    return said.status == 402 or (
        said.status in (400, 429) and bool(_OUT_OF_CREDIT.search(said.words_on_the_account))
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(20):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _provider_error(error: Exception) -> _ProviderError:
    """Reads the earliest cause that has a status, as LiteLLM rewrites both the status and the text."""
    answers = [each for each in _causes(error) if isinstance(getattr(each, "status_code", None), int)]
    first: Any = answers[-1] if answers else error
    sent = getattr(first, "body", None)
    body = json.dumps(sent) if isinstance(sent, dict) else str(getattr(first, "message", first))
    code, reason = None, _LITELLMS_PREFIX.sub("", body).partition("\n")[0]
    if (start := body.find("{")) >= 0:
        with suppress(ValueError, RecursionError):
            code, reason = _code_and_reason(json.JSONDecoder().raw_decode(body, start)[0]) or (code, reason)
    wait = retry_after(getattr(error, "litellm_response_headers", None) or {}, datetime.now(UTC))
    return _ProviderError(getattr(first, "status_code", None), code, reason, body, wait)


def _code_and_reason(body: object) -> tuple[str | None, str] | None:
    """Reads the body of any provider's error."""
    match body:
        case {"error": dict(inner)} | {"message": dict(inner)}:
            return _code_and_reason(inner)
        case {"detail": [{"loc": list(place), "msg": str(reason)}, *_]}:
            return None, f"{'.'.join(map(str, place))}: {reason}"
        case (
            {"message": str(reason), **rest}
            | {"error": str(reason), **rest}
            | {"detail": str(reason), **rest}
        ):
            codes = (rest.get(name) for name in ("code", "status", "type"))
            return next(
                (code for code in codes if isinstance(code, str) and _CODE.fullmatch(code)), None
            ), reason
    return None
