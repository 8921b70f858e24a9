"""Whether the jobs and the webhooks are keeping up."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from memory_graph.model.jobs import Queue
from memory_graph.services import Services

_FAILURES_COUNT_FOR = timedelta(days=1)
_BULK_PATIENCE = 30  # A large import is expected to wait so many times as long as a live turn.


@dataclass(frozen=True)
class Health:
    status: str
    failed_jobs: int
    lag_seconds: dict[str, float]
    failing_webhooks: int
    last_backup_at: datetime | None


async def read_health(services: Services) -> Health:
    since = services.now() - _FAILURES_COUNT_FOR
    [row] = await services.database.read("queue/read_health", since=since, queues=list(Queue))
    lags = {queue.value: lag or 0.0 for queue, lag in zip(Queue, row["lags"], strict=True)}
    limit = services.settings.job_lag_seconds
    behind = lags[Queue.LIVE] > limit or max(lags.values()) > limit * _BULK_PATIENCE
    degraded = behind or row["failed"] or row["failing_webhooks"]
    backup = row["backed_up_at"]
    return Health(
        "degraded" if degraded else "ok",
        row["failed"],
        lags,
        row["failing_webhooks"],
        backup and backup.to_native(),
    )
