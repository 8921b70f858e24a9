"""Gives each request an id, a line in the log and a place in the metrics."""

import logging
import os
import re
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graph_api.logs import log_fields
from memory_graph.metrics import Metrics
from memory_graph.store.database import RoundTrips, round_trips

log = logging.getLogger(__name__)

REQUEST_ID = "x-request-id"
_PLAIN_ID = re.compile(rb"[\w-]{1,64}")


class ObservingMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = dict(scope.get("headers", ())).get(REQUEST_ID.encode(), b"")
        request_id = given if _PLAIN_ID.fullmatch(given) else os.urandom(8).hex().encode()
        fields: dict[str, object] = {"request_id": request_id.decode()}
        log_fields.set(fields)
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 500
        round_trips.set(trips := RoundTrips())

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (REQUEST_ID.encode(), request_id)]
            await send(message)

        try:
            return await self._app(scope, receive, send_with_id)
        finally:
            seconds = time.perf_counter() - started
            # The route's pattern, since the path itself is whatever the caller typed.
            operation = fields.setdefault("operation", getattr(scope.get("route"), "path", "other"))
            self._metrics.requests.labels(operation, status).observe(seconds)
            fields.update(status=status, ms=round(seconds * 1000, 1), round_trips=trips.count)
            log.info("request")
