"""What an orchestrator and Prometheus ask. The answers hold only totals, so they need no key."""

from fastapi import FastAPI
from fastapi.responses import JSONResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from memory_graph.model.errors import DatabaseUnavailable
from memory_graph.queue.health import read_health
from memory_graph.services import Services


def add_health(app: FastAPI, services: Services) -> None:
    @app.get("/health/live")
    async def live() -> JSONResponse:
        """Says that the process is up. It does not ask Neo4j, which restarting Rastro would not bring back."""
        return JSONResponse({"status": "ok"})

    @app.get("/health")
    @app.get("/health/ready")
    async def ready() -> JSONResponse:
        try:
            return JSONResponse(vars(await read_health(services)))
        except DatabaseUnavailable as error:
            return JSONResponse({"status": "unavailable", "detail": str(error)}, 503)

    @app.get("/metrics")
    async def metrics() -> Response:
        gauges = services.metrics
        try:
            health = await read_health(services)
        except DatabaseUnavailable:
            gauges.database_up.set(0)
        else:
            gauges.database_up.set(1)
            gauges.failed_jobs.set(health.failed_jobs)
            for queue, seconds in health.lag_seconds.items():
                gauges.job_lag.labels(queue).set(seconds)
        return Response(generate_latest(gauges.registry), media_type=CONTENT_TYPE_LATEST)
