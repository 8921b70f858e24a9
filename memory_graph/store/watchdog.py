"""Tells a slow statement from a database that has frozen or been cut off, which no socket reports."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

_PATIENCE_SECONDS = 1.0
_PROBE_SECONDS = 4.0


class Watchdog:
    """Times out the waiting statements once the database no longer greets a new connection.

    Until then, a statement may take as long as it likes.
    """

    def __init__(self, probe: Callable[[], Awaitable[bool]]) -> None:
        self._probe = probe
        self._waiting: dict[asyncio.Timeout, float] = {}
        self._patrol: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        """Raises TimeoutError in the block if the database has stopped answering."""
        async with asyncio.timeout(None) as timeout:
            self._waiting[timeout] = asyncio.get_running_loop().time()
            if self._patrol is None or self._patrol.done():
                self._patrol = asyncio.create_task(self._keep_watch())
            try:
                yield
            finally:
                del self._waiting[timeout]

    async def _keep_watch(self) -> None:
        clock = asyncio.get_running_loop().time
        while self._waiting:
            await asyncio.sleep(_PATIENCE_SECONDS / 2)
            slow = [each for each, since in self._waiting.items() if clock() - since > _PATIENCE_SECONDS]
            if slow and not await self._answers():
                for timeout in list(self._waiting):
                    if not timeout.expired():
                        timeout.reschedule(clock())

    async def _answers(self) -> bool:
        """Says whether the probe succeeds in time.

        The wait is counted in turns of the loop, so that a busy Rastro does not blame Neo4j.
        """
        probe = asyncio.ensure_future(self._probe())
        try:
            for _ in range(40):
                await asyncio.wait([probe], timeout=_PROBE_SECONDS / 40)
                if probe.done():
                    return probe.result()
            return False
        finally:
            probe.cancel()
