"""Failures in OpenAI's shape, with the statuses by which its clients decide whether to retry."""

import logging
import math
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import JSONResponse, Response

from graph_api.request_errors import EXPECTED, UNEXPECTED_MESSAGE, RequestError
from memory_graph.model.conversations import Turn
from memory_graph.model.errors import (
    ErrorCode,
    ModelError,
    PromptTooLong,
    QuotaExhausted,
    RateLimited,
    Refusal,
    for_the_log,
)

log = logging.getLogger(__name__)

TURN_HEADER = "X-Rastro-Turn-Id"

_TYPES = {403: "permission_error", 429: "rate_limit_error"}
_CODES = {"UNAUTHENTICATED": "invalid_api_key", "RATE_LIMITED": "rate_limit_exceeded"}
_NO_RETRY = {"X-Should-Retry": "false"}


@dataclass(frozen=True)
class Failure:
    status: int
    code: str
    message: str
    param: str | None = None
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if not isinstance(error, EXPECTED):
            log.error("%s", for_the_log(error))
            return cls(500, "internal", UNEXPECTED_MESSAGE)
        expected = RequestError.of(error)
        if isinstance(error, Refusal):
            return _of_a_refusal(error, expected.status)
        return cls(
            expected.status,
            _CODES.get(expected.code, expected.code.lower()),
            expected.message,
            None,
            dict(expected.headers),
        )

    @property
    def body(self) -> dict[str, Any]:
        kind = "server_error" if self.status >= 500 else _TYPES.get(self.status, "invalid_request_error")
        return {"error": {"message": self.message, "type": kind, "param": self.param, "code": self.code}}

    def as_response(self) -> Response:
        return JSONResponse(self.body, self.status, self.headers)


def _of_a_refusal(refusal: Refusal, status: int) -> Failure:
    code, cause = refusal.code.lower(), refusal.__cause__
    headers = {TURN_HEADER: refusal.kept.id} if isinstance(refusal.kept, Turn) else {}
    if not (isinstance(cause, ModelError) and cause.retryable):
        headers |= _NO_RETRY
    if isinstance(cause, QuotaExhausted):
        status, code = 429, "insufficient_quota"
    elif isinstance(cause, RateLimited):
        status, code = 429, _CODES["RATE_LIMITED"]
        headers |= {"Retry-After": str(math.ceil(cause.retry_after))} if cause.retry_after else {}
    elif isinstance(cause, PromptTooLong):
        status, code = 400, "context_length_exceeded"
    elif isinstance(cause, ModelError) and cause.status in (400, 422):
        status, code = 400, cause.code or code
    elif refusal.code == ErrorCode.TOO_LARGE:
        status, code = 400, "string_above_max_length"
    elif (refusal.code, refusal.field) == (ErrorCode.NOT_FOUND, "model"):
        code = "model_not_found"
    elif (refusal.code, refusal.field) == (ErrorCode.NOT_FOUND, "previous_response_id"):
        status, code = 400, "previous_response_not_found"
    return Failure(status, code, refusal.message, refusal.field, headers)
