"""Whether the jobs are keeping up."""

from dataclasses import dataclass
from datetime import timedelta

from memory_graph.model.jobs import Queue
from memory_graph.services import Services

_FAILURES_COUNT_FOR = timedelta(days=1)
_BULK_PATIENCE = 30  # A large import is expected to wait so many times as long as a live turn.


@dataclass(frozen=True)
class Health:
    status: str
    failed_jobs: int
    lag_seconds: dict[str, float]


async def read_health(services: Services) -> Health:
    since = services.now() - _FAILURES_COUNT_FOR
    [row] = await services.database.read("queue/read_health", since=since, queues=list(Queue))
    lags = {queue.value: lag or 0.0 for queue, lag in zip(Queue, row["lags"], strict=True)}
    limit = services.settings.job_lag_seconds
    degraded = row["failed"] or lags[Queue.LIVE] > limit or max(lags.values()) > limit * _BULK_PATIENCE
    return Health("degraded" if degraded else "ok", row["failed"], lags)
