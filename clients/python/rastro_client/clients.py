"""The two clients, which differ only in how they wait."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from rastro_client import operations
from rastro_client.errors import RastroError
from rastro_client.operations import Agent
from rastro_client.records import Json, Turn
from rastro_client.requests import Request, Steps, data_of, pause_before_retry

P = ParamSpec("P")
T = TypeVar("T")

Operation = Callable[Concatenate[Agent, P], Steps[T]]

_TIMEOUT = httpx.Timeout(120, connect=10)


def _blocking(operation: Operation[P, T]) -> Callable[Concatenate["Rastro", P], T]:
    @wraps(operation)
    def method(self: "Rastro", /, *arguments: P.args, **options: P.kwargs) -> T:
        return self._run(operation(self._agent, *arguments, **options))

    return method


def _awaitable(operation: Operation[P, T]) -> Callable[Concatenate["AsyncRastro", P], Coroutine[Any, Any, T]]:
    @wraps(operation)
    async def method(self: "AsyncRastro", /, *arguments: P.args, **options: P.kwargs) -> T:
        return await self._run(operation(self._agent, *arguments, **options))

    return method


class _Client:
    def __init__(self, url: str | None, key: str | None, agent: str | None, retries: int) -> None:
        if not (key := (key or os.environ.get("RASTRO_KEY", "")).strip()):
            raise RastroError(
                "UNAUTHENTICATED", "Give `key`, or set RASTRO_KEY. `rastro keys create` makes one."
            )
        url = url or os.environ.get("RASTRO_URL") or "http://127.0.0.1:8000"
        if not url.startswith(("http://", "https://")):
            raise RastroError("INVALID", "`url` must start with http:// or https://.", "url")
        self._endpoint = url.rstrip("/").removesuffix("/graphql") + "/graphql"
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._agent, self._retries = Agent(agent), retries

    def _built(self, http: httpx.Client | httpx.AsyncClient, request: Request) -> httpx.Request:
        return http.build_request("POST", self._endpoint, content=request.body, headers=self._headers)

    def _pause(
        self, request: Request, outcome: httpx.Response | httpx.RequestError, attempt: int
    ) -> float | None:
        return pause_before_retry(request, outcome, attempt) if attempt < self._retries else None


class Rastro(_Client):
    """A blocking client, which threads may share.

    `url` and `key` default to RASTRO_URL and RASTRO_KEY.
    An ADMIN key with several agents needs `agent`, an id or a name.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        agent: str | None = None,
        retries: int = 3,
        http: httpx.Client | None = None,
    ) -> None:
        super().__init__(url, key, agent, retries)
        self._http = http or httpx.Client(timeout=_TIMEOUT)

    add = _blocking(operations.add)
    search = _blocking(operations.search)
    get_all = _blocking(operations.get_all)
    get = _blocking(operations.get)
    update = _blocking(operations.update)
    delete = _blocking(operations.delete)
    history = _blocking(operations.history)
    trace = _blocking(operations.trace)
    graphql = _blocking(operations.graphql)

    @contextmanager
    def turn(self, message: str, *, user_id: str, session_id: str | None = None) -> Iterator[Turn]:
        """A traced turn with your own model. It starts a session, unless given an earlier turn's `session_id`."""
        turn = self._run(operations.prepare_turn(self._agent, message, user_id, session_id))
        yield turn
        self._run(operations.complete_turn(turn))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, steps: Steps[T]) -> T:
        try:
            request = next(steps)
            while True:
                request = steps.send(self._send(request))
        except StopIteration as end:
            result: T = end.value
            return result

    def _send(self, request: Request) -> Json:
        outcome: httpx.Response | httpx.RequestError
        for attempt in count():
            try:
                outcome = self._http.send(self._built(self._http, request))
            except httpx.RequestError as error:
                outcome = error
            if (pause := self._pause(request, outcome, attempt)) is None:
                break
            time.sleep(pause)
        return data_of(outcome)


class AsyncRastro(_Client):
    """`Rastro` for asyncio."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        agent: str | None = None,
        retries: int = 3,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        super().__init__(url, key, agent, retries)
        self._http = http or httpx.AsyncClient(timeout=_TIMEOUT)

    add = _awaitable(operations.add)
    search = _awaitable(operations.search)
    get_all = _awaitable(operations.get_all)
    get = _awaitable(operations.get)
    update = _awaitable(operations.update)
    delete = _awaitable(operations.delete)
    history = _awaitable(operations.history)
    trace = _awaitable(operations.trace)
    graphql = _awaitable(operations.graphql)

    @asynccontextmanager
    async def turn(self, message: str, *, user_id: str, session_id: str | None = None) -> AsyncIterator[Turn]:
        """A traced turn with your own model. It starts a session, unless given an earlier turn's `session_id`."""
        turn = await self._run(operations.prepare_turn(self._agent, message, user_id, session_id))
        yield turn
        await self._run(operations.complete_turn(turn))

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _run(self, steps: Steps[T]) -> T:
        try:
            request = next(steps)
            while True:
                request = steps.send(await self._send(request))
        except StopIteration as end:
            result: T = end.value
            return result

    async def _send(self, request: Request) -> Json:
        outcome: httpx.Response | httpx.RequestError
        for attempt in count():
            try:
                outcome = await self._http.send(self._built(self._http, request))
            except httpx.RequestError as error:
                outcome = error
            if (pause := self._pause(request, outcome, attempt)) is None:
                break
            await asyncio.sleep(pause)
        return data_of(outcome)
