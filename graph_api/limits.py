"""How much one key may ask of a server: the size of a request, their rate, and open subscriptions."""

import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from starlette.requests import Request

from graph_api.request_errors import RequestError
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.keys import ApiKey
from memory_graph.model.vocabulary import KeyRole
from memory_graph.settings import Settings

_MINUTE = 60
_MOST_TRACKED = 10_000
_QUICK_TO_CHECK = 1000
_DEEPEST_LIST = 4  # As in `input.messages[0].toolCalls`. Anything deeper is a JSON value's own.


def limit_for(key: ApiKey, settings: Settings, usual: str, for_end_users: str) -> tuple[str, int]:
    """Returns the name and the value of whichever of two settings holds for this key."""
    name = for_end_users if key.role == KeyRole.END_USER else usual
    return name, getattr(settings, name)


def too_large(problem: str, setting: str, limit: int, remedy: str) -> RequestError:
    message = f"{problem}, and the limit is {limit:,}. {remedy}, or raise RASTRO_{setting.upper()}."
    return RequestError(413, "TOO_LARGE", message)


async def read_body(request: Request, key: ApiKey, settings: Settings) -> bytes:
    """Reads a request's body, or refuses it at the key's limit, so that none costs more memory than that."""
    setting, limit = limit_for(key, settings, "max_body_bytes", "max_end_user_body_bytes")
    body = bytearray()
    async for chunk in stream_body(request, setting, limit):
        body += chunk
    return bytes(body)


async def stream_body(request: Request, setting: str, limit: int) -> AsyncIterator[bytes]:
    """Yields a request's body as it arrives, and refuses it as soon as it is known to be over the limit."""
    refusal = too_large("The request's body has too many bytes", setting, limit, "Send less at once")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > limit:
            raise refusal
        yield chunk


def without_long_lists(
    variables: dict[str, Any], settings: Settings
) -> tuple[dict[str, Any], Refusal | None]:
    """Empties each list that is too long, among a mutation's variables, and gives the refusal.

    Checking thousands of items against the schema would hold up the server, only for a resolver to count them.
    """
    longest, refusals = max(settings.max_import_messages, _QUICK_TO_CHECK), []

    def shortened(name: str, value: Any, depth: int = 1) -> Any:
        if depth > _DEEPEST_LIST or not isinstance(value, list | dict):
            return value
        if isinstance(value, dict):
            return {field: shortened(field, each, depth + 1) for field, each in value.items()}
        if len(value) <= longest:
            return [shortened(name, each, depth + 1) for each in value]
        problem = f"`{name}` has {len(value):,} items"
        remedy = "Split it into sessions" if name == "messages" else "Send fewer at once"
        error = too_large(problem, "max_import_messages", settings.max_import_messages, remedy)
        refusals.append(Refusal(ErrorCode.TOO_LARGE, error.message, name))
        return []

    kept = {name: shortened(name, value) for name, value in variables.items()}
    return kept, next(iter(refusals), None)


class RateLimiter:
    """Counts each key's requests and open subscriptions.

    A user's END_USER tokens count as one, or minting more would lift the limits.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._paid_off_at: dict[str, float] = {}
        self._open: Counter[str] = Counter()

    def take_request(self, key: ApiKey) -> None:
        """Counts one request, or refuses it.

        Each adds to a debt that time pays off, and a minute's worth may be owed.
        """
        setting, limit = limit_for(key, self._settings, "requests_per_minute", "end_user_requests_per_minute")
        now, holder = time.monotonic(), key.user_id or key.id
        paid_off_at = max(self._paid_off_at.get(holder, now), now) + _MINUTE / limit
        if (wait := paid_off_at - now - _MINUTE) > 1e-6:
            message = f"This key is limited to {limit:,} requests a minute. Wait, or raise RASTRO_{setting.upper()}."
            raise RequestError(429, "RATE_LIMITED", message, {"Retry-After": str(math.ceil(wait))})
        if len(self._paid_off_at) >= _MOST_TRACKED and holder not in self._paid_off_at:
            self._paid_off_at = {each: at for each, at in self._paid_off_at.items() if at > now}
        self._paid_off_at[holder] = paid_off_at

    @contextmanager
    def subscription(self, key: ApiKey) -> Iterator[None]:
        holder, limit = key.user_id or key.id, self._settings.max_subscriptions
        if self._open[holder] >= limit:
            raise too_large("This key has too many subscriptions open", "max_subscriptions", limit, "End one")
        self._open[holder] += 1
        try:
            yield
        finally:
            self._open[holder] -= 1
            if not self._open[holder]:
                del self._open[holder]
