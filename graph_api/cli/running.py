"""A whole Rastro in one process: data folder, database, jobs and server, stopped in order on Ctrl-C."""

import asyncio
import os
import signal
import socket
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

import uvicorn
from prometheus_client import start_http_server

from graph_api.app import backend, server_config
from graph_api.cli.background import in_background
from graph_api.cli.connecting import folder_of, own_database, running_database, secret
from graph_api.cli.listening import listen, url_of
from graph_api.cli.siblings import Sibling, running
from graph_api.cli.signals import on_stop_signal
from graph_api.cli.terminal import out, progress
from graph_api.cli.tuning import tuned
from graph_api.logs import start_logging
from graph_api.rehearsal import rehearse
from graph_api.shared_metrics import SharedMetrics
from memory_graph.data_folder import DataFolder, RunningServer
from memory_graph.embedding.embedders import Embedder
from memory_graph.model.errors import StartupError
from memory_graph.progress import silent
from memory_graph.runtime.opening import load_embedder
from memory_graph.services import Services
from memory_graph.settings import Settings
from memory_graph.store.database import Login
from memory_graph.store.embedded import Supervisor

Task = Callable[[Services], Awaitable[str | None]]
"""Work to do before serving. It may return the page of the console that the printed link is to open."""


@dataclass(frozen=True)
class _Resources:
    settings: Settings
    folder: DataFolder
    listener: socket.socket | None
    login: Login
    embedder: Embedder
    supervisor: Supervisor | None = None

    def secret(self, name: str) -> str:
        return secret(self.settings, name)

    def backend(self, *, as_worker: bool = False) -> AbstractAsyncContextManager[Services]:
        trace_key = self.secret("trace_key")
        return backend(self.settings, self.login, self.embedder, trace_key, as_worker=as_worker)


def run(settings: Settings, *, first: Task | None = None, serve: bool = True) -> None:
    """Starts everything, does `first`, and then serves until it is told to stop or its Neo4j cannot come back."""
    _prepare_process(settings)
    folder = folder_of(settings)
    with ExitStack() as stack:
        stack.enter_context(folder.claim())
        listener = stack.enter_context(listen(settings.host, settings.port)) if serve else None
        embedder = in_background(partial(load_embedder, settings, progress))
        supervisor = Supervisor(on_giving_up=lambda: os.kill(os.getpid(), signal.SIGTERM))
        login = stack.enter_context(own_database(settings, supervisor))
        # Whatever ends the run, a second Ctrl-C must not leave Neo4j half stopped.
        stack.callback(on_stop_signal, signal.SIG_IGN)
        resources = _Resources(settings, folder, listener, login, embedder.result(), supervisor)
        _until_stopped(_run_server(resources, first))


def run_sibling() -> None:
    """Serves beside the process that started this one, until that lets go of it."""
    sibling = Sibling.of_this_process()
    settings, listener = sibling.settings, socket.socket(fileno=sibling.socket_descriptor)
    _prepare_process(settings)

    async def serve(resources: _Resources) -> None:
        async with resources.backend() as services:
            await _serve(resources, listener, services, sibling.number, sibling.say_ready)

    with suppress(KeyboardInterrupt):
        embedder = load_embedder(settings, silent)
        _until_stopped(serve(_Resources(settings, folder_of(settings), listener, sibling.login, embedder)))


def run_worker(settings: Settings, metrics_port: int | None) -> None:
    """Runs jobs from Redis until it is told to stop.

    A worker holds no data folder. It only reads one, for whatever the settings leave out.
    """
    _prepare_process(settings)
    if not settings.redis_url:
        raise StartupError(
            "A worker takes its jobs from Redis. Set RASTRO_REDIS_URL, for it and for the server."
        )
    folder = folder_of(settings)
    if (login := running_database(settings)) is None:
        raise StartupError(f"No server is running on {folder.path}. Start one, or set RASTRO_NEO4J_URI.")
    _until_stopped(
        _work(_Resources(settings, folder, None, login, load_embedder(settings, progress)), metrics_port)
    )


def _prepare_process(settings: Settings) -> None:
    start_logging(settings)
    on_stop_signal(signal.default_int_handler)


def _until_stopped(work: Coroutine[None, None, None]) -> None:
    async def cancellable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        on_stop_signal(lambda *_: loop.call_soon_threadsafe(task.cancel))
        await work

    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        try:
            runner.run(cancellable())
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


async def _run_server(resources: _Resources, first: Task | None) -> None:
    async with resources.backend() as services:
        page = await first(services) if first else None
        if resources.listener:
            announce = partial(_announce, resources, url_of(resources.listener), page or "/")
            await _serve(resources, resources.listener, services, 1, announce)


async def _work(resources: _Resources, metrics_port: int | None) -> None:
    async with resources.backend(as_worker=True) as services:
        if metrics_port is not None:
            # Tried first for its plain words about a port in use.
            listen(resources.settings.host, metrics_port).close()
            start_http_server(metrics_port, resources.settings.host, services.metrics.registry)
        out.print("The worker is ready. Press Ctrl-C to stop.")
        with suppress(asyncio.CancelledError):
            async with tuned():
                await asyncio.Event().wait()


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Stops the server on a signal.

        Uvicorn's own handler would raise the signal again afterwards, in the middle of Rastro's shutdown.
        """
        on_stop_signal(self.handle_exit)
        yield


async def _serve(
    resources: _Resources, listener: socket.socket, services: Services, number: int, ready: Callable[[], None]
) -> None:
    """Serves as the worker with this number. The first has the others started."""
    settings, shared = resources.settings, None
    if settings.workers > 1:
        shared = SharedMetrics(
            services.metrics.registry, resources.folder.path / "metrics", number, settings.workers
        )
    config = server_config(services, resources.secret("admin_key"), resources.supervisor, shared)
    others = range(2, settings.workers + 1) if number == 1 else ()
    if settings.warm_up:
        await rehearse(services)
    if settings.model:
        services.detach(services.models.warm_up())
    async with (
        running([Sibling(each, settings, resources.login, listener.fileno()) for each in others]),
        tuned(),
    ):
        publishing = shared and asyncio.create_task(shared.keep_published())
        ready()
        await _Server(config).serve([listener])
        if publishing:
            publishing.cancel()


def _announce(resources: _Resources, url: str, page: str) -> None:
    settings, login, folder = resources.settings, resources.login, resources.folder
    folder.publish(RunningServer(os.getpid(), url, login.uri, login.user))
    # A key that the operator chose is theirs to hand out, and stays out of logs.
    sign_in = "" if settings.admin_key else f"#key={quote(resources.secret('admin_key'), safe='')}"
    engine = settings.extraction_model or settings.model or "rules (set RASTRO_MODEL to use a model)"
    out.print(
        f"\nRastro is ready. Press Ctrl-C to stop.\n"
        f"  Console     {url}{page}{sign_in}\n"
        f"  GraphiQL    {url}/graphql{sign_in}\n"
        f"  OpenAI API  {url}/v1\n"
        f"  MCP         {url}/mcp\n"
        f"  Neo4j       {login.uri} (user {login.user})\n"
        f"  Data        {folder.path}\n"
        f"  Extraction  {engine}",
        soft_wrap=True,
    )
