"""Runs statements from `cypher/` on Neo4j."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from cypher import statement
from memory_graph.model.errors import DatabaseUnavailable, StartupError
from memory_graph.store.first_runs import FirstRuns
from memory_graph.store.watchdog import Watchdog

log = logging.getLogger(__name__)

Row = dict[str, Any]
T = TypeVar("T")
Consumer = Callable[[AsyncIterator[Row]], Awaitable[T]]

_ATTEMPTS = {"DeadlockDetected": 12, "LockAcquisitionTimeout": 4}
"""How often to try a transaction that one of these errors has undone.

A lock can be held long when Neo4j has just started and must plan every statement.
"""
_CONNECTION_SECONDS = 60
"""A connection's lifetime. Until it is closed, it keeps a buffer as big as the largest row that it has carried."""
_LOST = (
    TimeoutError,
    exceptions.ServiceUnavailable,
    exceptions.SessionExpired,
    exceptions.DatabaseUnavailable,
    exceptions.ConnectionAcquisitionTimeoutError,
)


@dataclass(frozen=True)
class Login:
    uri: str
    user: str
    password: str = field(repr=False)


@dataclass
class RoundTrips:
    count: int = 0


round_trips: ContextVar[RoundTrips | None] = ContextVar("round_trips", default=None)
"""Counts the statements run by the task that sets it, and by the tasks that one starts."""


class Runner(Protocol):
    """The database itself, where each statement commits alone, or one open transaction."""

    async def run(self, name: str, /, **parameters: Any) -> list[Row]: ...

    async def stream(self, name: str, consume: Consumer[T], /, **parameters: Any) -> T:
        """Hands over the rows as they arrive. `consume` may be called again, to start over."""


class Database:
    def __init__(self, driver: neo4j.AsyncDriver, watchdog: Watchdog) -> None:
        self._driver = driver
        self._watchdog = watchdog
        self._first_runs = FirstRuns()

    async def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Runs and commits one statement, in one round trip."""
        return await self.stream(name, _all, **parameters)

    async def stream(self, name: str, consume: Consumer[T], /, **parameters: Any) -> T:
        async with self._first_runs.turn(name):
            return await self._retrying(lambda session: _run(session, statement(name), parameters, consume))

    async def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Runs a statement that is safe to repeat, and repeats it if its connection had died in the pool."""
        try:
            return await self.run(name, **parameters)
        except DatabaseUnavailable:
            return await self.run(name, **parameters)

    async def run_text(self, text: str, parameters: dict[str, Any]) -> list[Row]:
        return await self._retrying(lambda session: _run(session, text, parameters, _all))

    async def transact(self, work: Callable[[Runner], Awaitable[T]]) -> T:
        """Runs `work` as one transaction. It may be run again, so it must only use its runner."""

        async def once(session: neo4j.AsyncSession) -> T:
            async with await session.begin_transaction() as transaction:
                return await work(_Transaction(transaction))

        return await self._retrying(once)

    async def _retrying(self, once: Callable[[neo4j.AsyncSession], Awaitable[T]]) -> T:
        attempt = 0
        while True:
            attempt += 1
            try:
                async with self._watchdog.watching(), self._driver.session() as session:
                    return await once(session)
            except _LOST as error:
                raise DatabaseUnavailable(
                    "Neo4j is not answering. Check that it is running, then send the request again."
                ) from error
            except exceptions.TransientError as error:
                if attempt >= _ATTEMPTS.get((error.code or "").rpartition(".")[2], 1):
                    log.warning("A statement was given up at attempt %d: %s", attempt, error.code)
                    raise DatabaseUnavailable("Neo4j is too busy. Send the request again.") from error
                await asyncio.sleep(random.uniform(0, 0.01 * attempt))


@dataclass(frozen=True)
class _Transaction:
    transaction: neo4j.AsyncTransaction

    async def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return await self.stream(name, _all, **parameters)

    async def stream(self, name: str, consume: Consumer[T], /, **parameters: Any) -> T:
        return await _run(self.transaction, statement(name), parameters, consume)


async def _run(
    on: neo4j.AsyncSession | neo4j.AsyncTransaction,
    text: str,
    parameters: dict[str, Any],
    consume: Consumer[T],
) -> T:
    if tally := round_trips.get():
        tally.count += 1
    result = await on.run(text, parameters)
    # `Record.data()` would copy every nested value; a plain zip is several times quicker.
    keys = result.keys()
    return await consume(dict(zip(keys, tuple.__iter__(record), strict=True)) async for record in result)


async def _all(rows: AsyncIterator[Row]) -> list[Row]:
    return [row async for row in rows]


def blocking_driver(login: Login, **options: Any) -> neo4j.Driver:
    """Returns a driver for code that runs outside an event loop, with its telemetry off."""
    auth = (login.user, login.password)
    return neo4j.GraphDatabase.driver(login.uri, auth=auth, telemetry_disabled=True, **options)


def _driver(login: Login) -> neo4j.AsyncDriver:
    return neo4j.AsyncGraphDatabase.driver(
        login.uri,
        auth=(login.user, login.password),
        connection_timeout=3,
        connection_acquisition_timeout=30,
        max_connection_lifetime=_CONNECTION_SECONDS,
        notifications_min_severity="OFF",
        telemetry_disabled=True,
    )


async def _probe(login: Login) -> bool:
    """Says whether Neo4j greets a new connection. Those in the pool may all be waiting."""
    try:
        async with _driver(login) as driver:
            await driver.verify_connectivity()
    except (exceptions.DriverError, exceptions.Neo4jError, OSError):
        return False
    return True


@asynccontextmanager
async def connect(login: Login) -> AsyncIterator[Database]:
    try:
        driver = _driver(login)
    except (exceptions.ConfigurationError, ValueError) as error:
        raise StartupError(
            "RASTRO_NEO4J_URI is not a Neo4j address. It should look like bolt://host:7687."
        ) from error
    async with driver:
        try:
            await driver.verify_connectivity()
        except exceptions.AuthError as error:
            raise StartupError(
                f"Neo4j at {login.uri} refused the login. Check RASTRO_NEO4J_USER and RASTRO_NEO4J_PASSWORD."
            ) from error
        except (exceptions.DriverError, OSError, ValueError) as error:
            raise StartupError(
                f"Neo4j is not answering at {login.uri}. Start it, correct RASTRO_NEO4J_URI, "
                "or unset it to use the embedded database."
            ) from error
        yield Database(driver, Watchdog(lambda: _probe(login)))
