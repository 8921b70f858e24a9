"""The further processes of `rastro serve --workers N`. They share the first one's socket and Neo4j, and nothing else.

Each lasts as long as its standard input is open, so none outlives the first, however that ends.
"""

import asyncio
import logging
import os
import pickle
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from threading import Thread

from memory_graph.model.errors import StartupError
from memory_graph.settings import Settings
from memory_graph.store.database import Login

log = logging.getLogger(__name__)

_READY = b"ready\n"
_RESTART_SECONDS = 1
_STOP_SECONDS = 30
_PROGRAM = "from graph_api.cli.running import run_sibling; run_sibling()"


@dataclass(frozen=True)
class Sibling:
    number: int
    settings: Settings
    login: Login
    socket_descriptor: int

    @staticmethod
    def of_this_process() -> "Sibling":
        """Reads what the first process sent, and has this one told to stop when that lets go of it."""
        sibling: Sibling = pickle.load(sys.stdin.buffer)

        def stop_at_the_end() -> None:
            os.read(sys.stdin.fileno(), 1)
            os.kill(os.getpid(), signal.SIGTERM)

        Thread(target=stop_at_the_end, daemon=True).start()
        return sibling

    def say_ready(self) -> None:
        os.write(sys.stdout.fileno(), _READY)

    @asynccontextmanager
    async def _process(self) -> AsyncIterator[asyncio.subprocess.Process]:
        pipe = asyncio.subprocess.PIPE
        # In a session of its own, so that Ctrl-C reaches only the first process, which stops things in order.
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            *("-P", "-c", _PROGRAM),
            stdin=pipe,
            stdout=pipe,
            pass_fds=[self.socket_descriptor],
            start_new_session=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert process.stdin
        try:
            process.stdin.write(pickle.dumps(self))
            yield process
        finally:
            process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            except TimeoutError:
                process.kill()

    async def keep_running(self, started: asyncio.Future[bool]) -> None:
        """Starts it again whenever it ends, until cancelled. `started` is told whether its first start succeeded."""
        while True:
            async with self._process() as process:
                assert process.stdout
                ready = await process.stdout.readline() == _READY
                if not started.done():
                    started.set_result(ready)
                await process.wait()
            log.error(
                "Worker %d ended with status %s, and is started again.", self.number, process.returncode
            )
            await asyncio.sleep(_RESTART_SECONDS)


@asynccontextmanager
async def running(siblings: Sequence[Sibling]) -> AsyncIterator[None]:
    """Keeps them running for the length of the block, which begins once all are ready."""
    if siblings and os.name != "posix":
        raise StartupError("More than one worker needs Linux or macOS. Leave out --workers.")
    starts = [asyncio.get_running_loop().create_future() for _ in siblings]
    keepers = [
        asyncio.create_task(each.keep_running(start)) for each, start in zip(siblings, starts, strict=True)
    ]
    try:
        if not all(await asyncio.gather(*starts)):
            raise StartupError("A worker could not start. Its reason is above.")
        yield
    finally:
        for keeper in keepers:
            keeper.cancel()
        await asyncio.gather(*keepers, return_exceptions=True)
