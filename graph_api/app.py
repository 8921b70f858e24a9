"""The web application, and the services behind it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.telemetry import TelemetryConfig
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, WebSocketRoute

from graph_api.auth import Authenticator
from graph_api.endpoint import Endpoint
from graph_api.exports import add_exports
from graph_api.health import add_health
from graph_api.imports import add_imports
from graph_api.mcp.endpoint import McpEndpoint
from graph_api.observing import ObservingMiddleware
from graph_api.openai_route import add_openai_routes
from graph_api.pages import add_pages
from graph_api.request_errors import EXPECTED, RequestError
from graph_api.shared_metrics import SharedMetrics
from graph_api.sockets import SocketProtocol, Sockets
from jobs.broker import open_brokers
from jobs.worker import working
from memory_graph.embedding.embedders import Embedder
from memory_graph.runtime.opening import open_services
from memory_graph.services import Clock, Services, system_clock
from memory_graph.settings import Settings
from memory_graph.store.database import Login
from memory_graph.store.embedded import Supervisor

_NO_TELEMETRY: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}


def create_app(
    services: Services,
    admin_key: str,
    supervisor: Supervisor | None = None,
    shared: SharedMetrics | None = None,
) -> FastAPI:
    app = FastAPI(title="Rastro", docs_url=None, redoc_url=None, openapi_url=None, telemetry=_NO_TELEMETRY)
    auth = Authenticator(services, admin_key)
    app.router.routes += [
        Route("/graphql", Endpoint(auth), methods=["POST"]),
        Route("/mcp", McpEndpoint(auth)),
        WebSocketRoute("/graphql", Sockets(auth)),
    ]
    add_health(app, services, supervisor, shared)
    add_exports(app, auth)
    add_imports(app, auth)
    add_openai_routes(app, auth)
    add_pages(app)

    for failure in EXPECTED:
        app.add_exception_handler(failure, _explain)
    if origins := services.settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["*"],
        )
    app.add_middleware(ObservingMiddleware, services.metrics)
    return app


async def _explain(_: Request, error: Exception) -> Response:
    assert isinstance(error, EXPECTED)
    return RequestError.of(error).as_response()


def server_config(
    services: Services,
    admin_key: str,
    supervisor: Supervisor | None = None,
    shared: SharedMetrics | None = None,
) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(services, admin_key, supervisor, shared),
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        timeout_graceful_shutdown=10,
        # Longer than httpx (5 s) and most proxies (60 s) reuse an idle connection, or a request could meet its closing.
        timeout_keep_alive=75,
        ws=SocketProtocol,
        # Up to here Rastro itself refuses a message, and can name the setting.
        ws_max_size=4 * services.settings.max_socket_message_bytes,
    )


@asynccontextmanager
async def backend(
    settings: Settings,
    login: Login,
    embedder: Embedder,
    trace_key: str,
    now: Clock = system_clock,
    *,
    as_worker: bool = False,
) -> AsyncIterator[Services]:
    """Opens the services behind an app or a worker.

    With no Redis to send them to, a server runs its own jobs.
    """
    redis_url = settings.redis_url.get_secret_value() if settings.redis_url else None
    async with AsyncExitStack() as stack:
        brokers = stack.enter_context(open_brokers(redis_url))
        services = await stack.enter_async_context(
            open_services(settings, login, embedder, trace_key, brokers.send, now)
        )
        stack.push_async_callback(services.drain, 5)
        if as_worker or not redis_url:
            await stack.enter_async_context(working(brokers, services))
        yield services
