"""Spares a Neo4j that has just started from planning one statement for many callers at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress


class FirstRuns:
    """Lets a statement's first caller outside a transaction go alone, so that the others find its plan cached.

    Planning can take seconds. The first caller may also be waiting for a lock that the others do not need, so
    their patience has an end.
    """

    def __init__(self, patience_seconds: float = 5) -> None:
        self._patience = patience_seconds
        self._over: dict[str, asyncio.Event] = {}

    @asynccontextmanager
    async def turn(self, name: str) -> AsyncIterator[None]:
        if over := self._over.get(name):
            if not over.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(over.wait(), self._patience)
            yield
            return
        self._over[name] = over = asyncio.Event()
        try:
            yield
        finally:
            over.set()
