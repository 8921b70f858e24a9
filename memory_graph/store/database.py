"""Runs statements from `cypher/` on Neo4j."""

import asyncio
import os
import platform
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from cypher import statement
from memory_graph.model.errors import StartupError
from memory_graph.store.disk import Disk
from memory_graph.store.first_runs import FirstRuns
from memory_graph.store.retrying import FAILURES, Retries
from memory_graph.store.watchdog import Watchdog

Row = dict[str, Any]
T = TypeVar("T")
Consumer = Callable[[AsyncIterator[Row]], Awaitable[T]]

_CONNECTION_SECONDS = 60
"""A connection's lifetime. Until it is closed, it keeps a buffer as big as the largest row that it has carried."""
_COMMENT_OR_LOCK = re.compile(r"//.*|SET (\w+)\.lock = true\s+REMOVE \1\.lock\b(?!,)")
_WRITING_CLAUSE = re.compile(r"\b(CREATE|MERGE|SET|REMOVE|DELETE|DROP)\b")


@dataclass(frozen=True)
class Login:
    uri: str
    user: str
    password: str = field(repr=False)
    folder: Path | None = None
    """Where its files are, if it is the embedded one."""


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
    """`disk` is None if it cannot be seen from this machine."""

    def __init__(self, driver: neo4j.AsyncDriver, watchdog: Watchdog, disk: Disk | None = None) -> None:
        self.disk = disk
        self._driver = driver
        self._watchdog = watchdog
        self._first_runs = FirstRuns()

    async def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Runs and commits one statement, in one round trip."""
        return await self.stream(name, _all, **parameters)

    async def stream(self, name: str, consume: Consumer[T], /, **parameters: Any) -> T:
        async with self._first_runs.turn(name):
            return await self._alone(statement(name), parameters, consume)

    async def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Runs a statement that is safe to repeat, so a lost connection need not fail it."""
        async with self._first_runs.turn(name):
            return await self._alone(statement(name), parameters, _all, repeatable=True)

    async def run_text(self, text: str, parameters: dict[str, Any]) -> list[Row]:
        return await self._alone(text, parameters, _all)

    async def run_untimed(self, text: str) -> None:
        """Runs a statement over the whole store, for however long that takes."""

        async def once(session: neo4j.AsyncSession) -> None:
            await (await session.run(neo4j.Query(text, timeout=0))).consume()

        _check_room(self.disk, text)
        await self._retrying(once, Retries(repeatable=False))

    async def has_other_users(self) -> bool:
        """Says whether another of Rastro's processes is connected."""
        return bool(await self.read("store/find_other_users", own=_user_agent()))

    async def transact(self, work: Callable[[Runner], Awaitable[T]], *, timed: bool = True) -> T:
        """Runs `work` as one transaction. It may be run again, so it must only use its runner.

        Work that grows with an owner's whole history is not `timed` by Neo4j's limit for a transaction.
        """

        async def once(session: neo4j.AsyncSession) -> T:
            async with await session.begin_transaction(timeout=None if timed else 0) as transaction:
                return await work(_Transaction(transaction, self.disk))

        return await self._retrying(once, Retries(repeatable=True))

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[None]:
        """Waits for the locks that a statement takes, however long, and holds them meanwhile. Its writes are undone."""
        while True:
            async with self._driver.session() as session:  # Closing it rolls back.
                transaction = await session.begin_transaction(timeout=0)
                try:
                    await (await transaction.run(statement(name))).consume()
                except exceptions.TransientError:
                    await asyncio.sleep(0.5)
                    continue
                yield
                return

    @asynccontextmanager
    async def rehearsal(self) -> AsyncIterator["Database"]:
        """Yields a database whose writes nobody else sees, and which are all undone at the end."""
        async with self._driver.session() as session, await session.begin_transaction() as transaction:
            rehearsal = _Rehearsal(self, transaction)
            try:
                yield rehearsal
            finally:
                await asyncio.gather(*rehearsal.planning, return_exceptions=True)
                await transaction.close()

    async def _alone(
        self, text: str, parameters: dict[str, Any], consume: Consumer[T], *, repeatable: bool = False
    ) -> T:
        _check_room(self.disk, text)
        retries = Retries(repeatable or not writes(text))
        return await self._retrying(lambda session: _run(session, text, parameters, consume), retries)

    async def _retrying(self, once: Callable[[neo4j.AsyncSession], Awaitable[T]], retries: Retries) -> T:
        while True:
            try:
                async with self._watchdog.watching(), self._driver.session() as session:
                    return await once(session)
            except FAILURES as error:
                if isinstance(error, exceptions.ServiceUnavailable):
                    self._first_runs = FirstRuns()  # A Neo4j that starts again has lost its plans.
                await asyncio.sleep(retries.wait_after(error))


class _Rehearsal(Database):
    """Neo4j keeps separate plans for a transaction that has written, so each statement is explained outside it too."""

    def __init__(self, real: Database, transaction: neo4j.AsyncTransaction) -> None:
        super().__init__(real._driver, real._watchdog)
        self._real, self._transaction, self._one_at_a_time = real, transaction, asyncio.Lock()
        self.planning: list[asyncio.Task[list[Row]]] = []

    async def transact(self, work: Callable[[Runner], Awaitable[T]], *, timed: bool = True) -> T:
        return await work(self)

    async def _alone(
        self, text: str, parameters: dict[str, Any], consume: Consumer[T], *, repeatable: bool = False
    ) -> T:
        self.planning.append(asyncio.create_task(self._real.run_text(f"EXPLAIN {text}", parameters)))
        async with self._one_at_a_time:
            return await _run(self._transaction, text, parameters, consume)


@dataclass(frozen=True)
class _Transaction:
    transaction: neo4j.AsyncTransaction
    disk: Disk | None

    async def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return await self.stream(name, _all, **parameters)

    async def stream(self, name: str, consume: Consumer[T], /, **parameters: Any) -> T:
        _check_room(self.disk, statement(name))
        return await _run(self.transaction, statement(name), parameters, consume)


@lru_cache(maxsize=1024)
def writes(text: str) -> bool:
    """Says whether one of Rastro's statements can change the store. Taking a lock changes nothing."""
    return bool(_WRITING_CLAUSE.search(_COMMENT_OR_LOCK.sub("", text)))


def _check_room(disk: Disk | None, text: str) -> None:
    if disk and writes(text):
        disk.check_room()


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


def _user_agent() -> str:
    return f"rastro/{os.getpid()}@{platform.node()}"


def _driver(login: Login) -> neo4j.AsyncDriver:
    return neo4j.AsyncGraphDatabase.driver(
        login.uri,
        auth=(login.user, login.password),
        user_agent=_user_agent(),
        connection_timeout=3,
        connection_acquisition_timeout=30,
        # The watchdog's job. With a timeout, the driver starts a task for every write to its socket.
        connection_write_timeout=None,  # type: ignore[arg-type]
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


async def is_serving(login: Login, seconds: float) -> bool:
    """Says whether Neo4j answers a statement in time.

    After a fatal error it still greets connections. One that is too busy, or refuses the login, is at work.
    """
    try:
        async with asyncio.timeout(seconds), _driver(login) as driver, driver.session() as session:
            await (await session.run("RETURN 1")).consume()
    except (exceptions.DriverError, exceptions.DatabaseError, exceptions.DatabaseUnavailable, OSError):
        return False
    except exceptions.Neo4jError:
        pass
    return True


@asynccontextmanager
async def connect(login: Login, disk: Disk | None = None) -> AsyncIterator[Database]:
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
        yield Database(driver, Watchdog(lambda: _probe(login)), disk)
