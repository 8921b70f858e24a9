"""What an orchestrator and Prometheus ask. The answers hold only totals, so they need no key."""

from fastapi import FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from graph_api.shared_metrics import SharedMetrics
from memory_graph.metrics import InstallationMetrics
from memory_graph.model.errors import DatabaseUnavailable
from memory_graph.queue.health import read_health
from memory_graph.services import Services
from memory_graph.store.disk import MEGABYTE
from memory_graph.store.embedded import Supervisor


def add_health(
    app: FastAPI, services: Services, supervisor: Supervisor | None, shared: SharedMetrics | None
) -> None:
    gauges = InstallationMetrics()

    @app.get("/health/live")
    async def live() -> JSONResponse:
        """Fails only if restarting Rastro could help, so it does not ask an external Neo4j."""
        if supervisor and supervisor.failure:
            return JSONResponse({"status": "failed", "detail": supervisor.trouble}, 503)
        if supervisor and (trouble := supervisor.trouble):
            return JSONResponse({"status": "recovering", "detail": trouble})
        return JSONResponse({"status": "ok"})

    @app.get("/health")
    @app.get("/health/ready")
    async def ready() -> JSONResponse:
        """A full disk leaves it ready, since reads and erasures must still reach this server."""
        disk = services.database.disk
        room = disk and {"free_megabytes": disk.free_bytes // MEGABYTE, "full": disk.is_full}
        try:
            health = await read_health(services)
        except DatabaseUnavailable as error:
            return JSONResponse({"status": "unavailable", "detail": str(error), "disk": room}, 503)
        status = "degraded" if room and room["full"] else health.status
        return JSONResponse(jsonable_encoder(health) | {"status": status, "disk": room})

    @app.get("/metrics")
    async def metrics() -> Response:
        try:
            health = await read_health(services)
        except DatabaseUnavailable:
            gauges.database_up.set(0)
        else:
            gauges.database_up.set(1)
            gauges.failed_jobs.set(health.failed_jobs)
            gauges.failing_webhooks.set(health.failing_webhooks)
            gauges.last_backup.set(health.last_backup_at.timestamp() if health.last_backup_at else 0)
            for queue, seconds in health.lag_seconds.items():
                gauges.job_lag.labels(queue).set(seconds)
        counts = generate_latest(shared or services.metrics.registry)
        return Response(generate_latest(gauges.registry) + counts, media_type=CONTENT_TYPE_LATEST)
