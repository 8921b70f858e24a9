"""The web application: GraphQL, the pages and the health check."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import FastAPI
from fastapi.responses import JSONResponse
from fastapi.telemetry import TelemetryConfig
from starlette.routing import Route, WebSocketRoute

from graph_api.endpoint import Endpoint
from graph_api.exports import add_exports
from graph_api.pages import add_pages
from jobs.broker import open_brokers
from jobs.worker import working
from memory_graph.background.health import read_health
from memory_graph.errors import DatabaseUnavailable
from memory_graph.opening import open_services
from memory_graph.recall.embedding import Embedder
from memory_graph.services import Clock, Services, system_clock
from memory_graph.settings import Settings
from memory_graph.store.database import Login

_NO_TELEMETRY: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}


def create_app(services: Services, admin_key: str) -> FastAPI:
    app = FastAPI(title="Rastro", docs_url=None, redoc_url=None, openapi_url=None, telemetry=_NO_TELEMETRY)
    endpoint = Endpoint(services, admin_key)
    app.router.routes += [Route("/graphql", endpoint, methods=["POST"]), WebSocketRoute("/graphql", endpoint)]

    @app.get("/health")
    async def health() -> JSONResponse:
        try:
            return JSONResponse(vars(await read_health(services)))
        except DatabaseUnavailable as error:
            return JSONResponse({"status": "unavailable", "detail": str(error)}, 503)

    add_exports(app, services, admin_key)
    add_pages(app)
    return app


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
    """The services behind an app or a worker. With no Redis to send them to, a server runs its own jobs."""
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
