"""A whole Rastro in one process: data folder, database, jobs and server, stopped in order on Ctrl-C."""

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from threading import Thread
from types import FrameType
from urllib.parse import quote

import uvicorn
from pydantic import SecretStr

from graph_api.app import backend, create_app
from graph_api.cli.listening import listen, url_of
from graph_api.cli.terminal import out, progress
from memory_graph.data_folder import DataFolder, RunningServer, default_data_dir
from memory_graph.errors import StartupError
from memory_graph.opening import load_embedder
from memory_graph.recall.embedding import Embedder
from memory_graph.services import Services
from memory_graph.settings import Settings
from memory_graph.store.database import Login
from memory_graph.store.embedded import embedded_neo4j

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

Task = Callable[[Services], Awaitable[None]]


@dataclass(frozen=True)
class _Parts:
    settings: Settings
    folder: DataFolder
    listener: socket.socket | None
    login: Login
    embedder: Embedder

    def secret(self, name: str) -> str:
        return _reveal(getattr(self.settings, name)) or self.folder.secret(name)


def run(settings: Settings, *, first: Task | None = None, serve: bool = True) -> None:
    """Starts everything, does `first`, and then serves until it is told to stop."""
    _prepare_process()
    folder = DataFolder(settings.data_dir or default_data_dir())
    with ExitStack() as stack:
        stack.enter_context(folder.claim())
        listener = stack.enter_context(listen(settings.host, settings.port)) if serve else None
        embedder = _load_meanwhile(settings)
        login = stack.enter_context(_neo4j(settings, folder))
        # Whatever ends the run, a second Ctrl-C must not leave Neo4j half stopped.
        stack.callback(_on_stop_signal, signal.SIG_IGN)
        parts = _Parts(settings, folder, listener, login, embedder.result())
        _until_stopped(_run_server(parts, first))


def run_worker(settings: Settings) -> None:
    """A worker holds no data folder. It only reads one, for whatever the settings leave out."""
    _prepare_process()
    if not settings.redis_url:
        raise StartupError(
            "A worker takes its jobs from Redis. Set RASTRO_REDIS_URL, for it and for the server."
        )
    folder = DataFolder(settings.data_dir or default_data_dir())
    if settings.neo4j_uri:
        login = _external(settings, settings.neo4j_uri)
    elif server := folder.running():
        login = Login(
            server.neo4j_uri,
            server.neo4j_user,
            _reveal(settings.neo4j_password) or folder.secret("neo4j_password"),
        )
    else:
        raise StartupError(f"No server is running on {folder.path}. Start one, or set RASTRO_NEO4J_URI.")
    _until_stopped(_work(_Parts(settings, folder, None, login, load_embedder(settings, progress))))


def _prepare_process() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    _on_stop_signal(signal.default_int_handler)


def _until_stopped(work: Coroutine[None, None, None]) -> None:
    async def cancellable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        _on_stop_signal(lambda *_: loop.call_soon_threadsafe(task.cancel))
        await work

    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        try:
            runner.run(cancellable())
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


async def _run_server(parts: _Parts, first: Task | None) -> None:
    async with backend(parts.settings, parts.login, parts.embedder, parts.secret("trace_key")) as services:
        if first:
            await first(services)
        if parts.listener:
            await _serve(parts, parts.listener, services)


async def _work(parts: _Parts) -> None:
    async with backend(
        parts.settings, parts.login, parts.embedder, parts.secret("trace_key"), as_worker=True
    ):
        out.print("The worker is ready. Press Ctrl-C to stop.")
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own would raise the signal again afterwards, in the middle of Rastro's shutdown."""
        _on_stop_signal(self.handle_exit)
        yield


async def _serve(parts: _Parts, listener: socket.socket, services: Services) -> None:
    admin_key, url = parts.secret("admin_key"), url_of(listener)
    app = create_app(services, admin_key)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        timeout_graceful_shutdown=10,
    )
    if parts.settings.model:
        services.detach(services.models.warm_up())
    parts.folder.publish(RunningServer(os.getpid(), url, parts.login.uri, parts.login.user))
    # A key that the operator chose is theirs to hand out, and stays out of logs.
    sign_in = "" if parts.settings.admin_key else f"#key={quote(admin_key, safe='')}"
    engine = (
        parts.settings.extraction_model or parts.settings.model or "rules (set RASTRO_MODEL to use a model)"
    )
    out.print(
        f"\nRastro is ready. Press Ctrl-C to stop.\n"
        f"  Console     {url}/{sign_in}\n"
        f"  GraphiQL    {url}/graphql{sign_in}\n"
        f"  Neo4j       {parts.login.uri} (user {parts.login.user})\n"
        f"  Data        {parts.folder.path}\n"
        f"  Extraction  {engine}",
        soft_wrap=True,
    )
    gc.freeze()  # Otherwise every full collection walks all the objects that imports made.
    gc.set_threshold(20_000)  # A turn makes thousands of objects, and nearly all are freed without it.
    await _Server(config).serve([listener])


@contextmanager
def _neo4j(settings: Settings, folder: DataFolder) -> Iterator[Login]:
    password = _reveal(settings.neo4j_password)
    if settings.neo4j_uri:
        yield _external(settings, settings.neo4j_uri)
        return
    with embedded_neo4j(folder, password=password, bolt_port=settings.bolt_port, progress=progress) as login:
        yield login


def _external(settings: Settings, uri: str) -> Login:
    if (password := _reveal(settings.neo4j_password)) is None:
        raise StartupError("RASTRO_NEO4J_URI is set, so RASTRO_NEO4J_PASSWORD is needed too.")
    return Login(uri, settings.neo4j_user, password)


def _load_meanwhile(settings: Settings) -> Future[Embedder]:
    """On a daemon thread, so that Ctrl-C does not wait for a download."""
    future: Future[Embedder] = Future()

    def load() -> None:
        try:
            future.set_result(load_embedder(settings, progress))
        except Exception as error:
            future.set_exception(error)

    Thread(target=load, daemon=True).start()
    return future


def _on_stop_signal(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in _STOP_SIGNALS:
        with suppress(ValueError):  # Off the main thread, signals are the caller's business.
            signal.signal(number, handler)


def _reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
