"""A real server on a thread of the test process, so that its clock can be moved."""

import asyncio
import threading
from concurrent.futures import Future
from datetime import UTC, datetime, timedelta

import uvicorn

from graph_api.app import backend, server_config
from graph_api.cli.listening import listen, url_of
from memory_graph.settings import Settings

ADMIN_KEY = "the-admin-key"
TRACE_KEY = "the-trace-key"
QUICK_JOBS = {"job_retry_seconds": 0.02, "sweep_seconds": 0.25, "job_attempts": 3, "add_wait_seconds": 600}
INDEXED_ON_DEMAND = {"search_index_seconds": 3600}
"""So that the graph holds still while a test compares it. A search indexes what it needs."""


class Clock:
    """Runs like the real one, from wherever it is put."""

    def __init__(self):
        self.offset = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.offset

    def advance(self, **how_far):
        self.offset += timedelta(**how_far)


def _run(serving):
    """Runs on the kind of event loop that `rastro serve` uses."""
    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        runner.run(serving)


class _PromptUvicorn(uvicorn.Server):
    """Stops as soon as it is told to. Uvicorn's own loops look ten times a second, which every test would wait for."""

    def __init__(self, config):
        super().__init__(config)
        self.stopping = asyncio.Event()

    async def main_loop(self):
        await self.on_tick(0)
        await self.stopping.wait()

    async def shutdown(self, sockets):
        for each in (*self.servers, *sockets):
            each.close()
        for connection in list(self.server_state.connections):
            connection.shutdown()
        await asyncio.sleep(0.002)
        if self.server_state.connections or self.server_state.tasks:
            await super().shutdown(sockets)


class Server:
    def __init__(self, login, embedder, clock, trace_key=TRACE_KEY, **settings):
        self.settings = Settings(_env_file=None, **{**QUICK_JOBS, **INDEXED_ON_DEMAND, **settings})
        self._listener = listen("127.0.0.1", 0)
        self.url = url_of(self._listener)
        self._ready = Future()
        serving = self._serve(login, embedder, trace_key, clock)
        self._thread = threading.Thread(target=_run, args=(serving,), daemon=True)
        self._thread.start()
        self._ready.result(120)

    async def _serve(self, login, embedder, trace_key, clock):
        self._loop = asyncio.get_running_loop()
        try:
            async with backend(self.settings, login, embedder, trace_key, clock) as self.services:
                self._uvicorn = _PromptUvicorn(server_config(self.services, ADMIN_KEY))
                self._ready.set_result(None)
                await self._uvicorn.serve([self._listener])
        except Exception as error:
            self._listener.close()
            self._ready.set_exception(error)

    def call(self, function, *arguments):
        """Runs a function of the domain on the server's own loop."""
        return asyncio.run_coroutine_threadsafe(function(self.services, *arguments), self._loop).result(120)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._uvicorn.stopping.set)
            self._thread.join(60)
