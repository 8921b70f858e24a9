"""One request, how its answer is read, and whether a failure is worth another try."""

import json
import random
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar
from uuid import UUID

import httpx

from rastro_client.errors import RastroError
from rastro_client.records import Json

T = TypeVar("T")

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_PASSING = {502, 503, 504}
_LONGEST_PAUSE = 60


@dataclass(frozen=True)
class Request:
    query: str
    variables: Mapping[str, Any]
    repeatable: bool = True
    """Whether running it twice does no more than running it once."""

    @property
    def body(self) -> str:
        """In ASCII, so that half an emoji goes as an escape and is no error."""
        try:
            return json.dumps({"query": self.query, "variables": self.variables}, default=_as_json)
        except (TypeError, ValueError) as error:
            raise RastroError("INVALID", f"An argument cannot be sent as JSON: {error}.") from error


Steps = Generator[Request, Json, T]
"""An operation with no I/O of its own: it yields requests, and is sent each one's data."""


def pause_before_retry(
    request: Request, outcome: httpx.Response | httpx.RequestError, attempt: int
) -> float | None:
    """Returns the seconds to wait, or None if sending it again is needless or unsafe."""
    pause = float(min(0.25 * 2**attempt, 8) * random.uniform(0.5, 1))
    if isinstance(outcome, httpx.RequestError):
        return pause if request.repeatable or isinstance(outcome, _NEVER_SENT) else None
    if outcome.status_code == httpx.codes.TOO_MANY_REQUESTS:
        asked = outcome.headers.get("Retry-After", "")
        return min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else pause
    error = _error_in(outcome)
    passing = outcome.status_code in _PASSING or (error and error.code == "DATABASE_UNAVAILABLE")
    return pause if passing and request.repeatable else None


def data_of(outcome: httpx.Response | httpx.RequestError) -> Json:
    if isinstance(outcome, httpx.RequestError):
        message = f"No answer from {outcome.request.url}: {outcome!r}. Check that Rastro is running there."
        raise RastroError("UNREACHABLE", message) from outcome
    if error := _error_in(outcome):
        raise error
    return dict(outcome.json()["data"])


def _as_json(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _error_in(response: httpx.Response) -> RastroError | None:
    try:
        answer = response.json()
        if errors := answer.get("errors"):
            details = errors[0].get("extensions", {})
            return RastroError(details.get("code", "INVALID"), errors[0]["message"], details.get("field"))
        if isinstance(answer["data"], dict):
            return None
    except (ValueError, LookupError, AttributeError):
        pass
    message = (
        f"{response.request.url} answered {response.status_code}, and not as Rastro does. Check the URL."
    )
    return RastroError("UNREACHABLE", message)
