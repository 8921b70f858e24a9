"""Taking, keeping and ending the lease on a lane's next job. A lane is one owner's jobs, which run in order.

The attempt number fences a worker: once its lease has gone to another, nothing it writes is committed.
"""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from memory_graph.model.errors import DatabaseUnavailable
from memory_graph.model.events import new_event
from memory_graph.model.ids import new_id
from memory_graph.model.jobs import Job, Queue, Queued, Wakeup
from memory_graph.model.vocabulary import EventKind, JobOutcome, JobState, Rejection
from memory_graph.services import Services
from memory_graph.store.database import Runner

log = logging.getLogger(__name__)


class LeaseLost(Exception):
    """Another worker has taken the job."""


class Outdated(Exception):
    """What the job read was changed while it worked. It starts again, and the attempt is not held against it."""


@dataclass
class Attempt:
    """One run of a job, and what it has to report."""

    services: Services
    job: Job
    tokens_used: int = 0
    rejections: list[Rejection] = field(default_factory=list)
    next_job: Wakeup | None = None
    _started: float = field(default_factory=time.monotonic)

    async def renew(self) -> None:
        lease = {"id": self.job.id, "attempts": self.job.attempts}
        lease_ms = int(self.services.settings.job_lease_seconds * 1000)
        with suppress(DatabaseUnavailable):
            await self.services.database.run("queue/renew_lease", **lease, lease_ms=lease_ms)

    async def finish(self, runner: Runner, outcome: JobOutcome) -> None:
        """Ends the job as DONE.

        Call it in the transaction that writes the job's result, so that both happen once or not at all.
        """
        await self._end(
            runner, None, state=JobState.DONE, outcome=outcome, error=None, done_at=self.services.now()
        )

    async def fail(self, error: str, retry_in: float | None) -> None:
        """Records the error. The job is retried in so many seconds or, with None, is FAILED."""
        state, failed_at = (
            (JobState.FAILED, self.services.now()) if retry_in is None else (JobState.RETRYING, None)
        )
        await self._end(self.services.database, retry_in, state=state, error=error, failed_at=failed_at)

    async def postpone(self, seconds: float, error: str | None = None) -> None:
        """Queues the job again, and does not count this attempt."""
        state = JobState.RETRYING if error else JobState.QUEUED
        await self._end(
            self.services.database, seconds, state=state, error=error, excused=self.job.excused + 1
        )

    def _report(self) -> dict[str, object]:
        return {
            "duration_ms": round((time.monotonic() - self._started) * 1000),
            "tokens_used": self.job.tokens_used + self.tokens_used,
            "rejections": self.rejections,
        }

    async def _end(self, runner: Runner, retry_in: float | None, **result: object) -> None:
        result |= self._report()
        if retry_in is None:
            result["place"] = None
        gave_up = result["state"] == JobState.FAILED
        events = (
            [new_event(EventKind.JOB_FAILED, self.job.id, self.job, self.services.now())] if gave_up else []
        )
        rows = await runner.run(
            "queue/end_attempt",
            id=self.job.id,
            attempts=self.job.attempts,
            result=result,
            events=[event.properties() for event in events],
            retry_ms=None if retry_in is None else int(retry_in * 1000),
        )
        if not rows:
            raise LeaseLost
        self.next_job = next((Wakeup.at(place, self.job.owner_id) for place in rows[0]["next"]), None)


class InlineAttempt(Attempt):
    """Work that a request waits for. It takes no lease, and becomes a node only when it is done."""

    async def _end(self, runner: Runner, retry_in: float | None, **result: object) -> None:
        report = self._report() | {"place": None, "attempts": 1}
        await add_jobs(runner, [self.job.model_copy(update=result | report)])


async def add_jobs(runner: Runner, jobs: Sequence[Job]) -> None:
    if jobs:
        await runner.run("queue/add_jobs", jobs=[job.properties() for job in jobs])


async def queue_jobs(services: Services, jobs: Sequence[Job]) -> None:
    """Stores jobs that no other write calls for, and tells the workers."""
    await add_jobs(services.database, jobs)
    wake_lanes(services, jobs)


def wake_lanes(services: Services, jobs: Sequence[Queued]) -> None:
    """Tells the workers of each lane's first job in each queue. A job that ends wakes the next."""
    for job in {(job.queue, job.owner_id): job for job in reversed(jobs)}.values():
        services.wake(job)


async def take_next_job(services: Services, owner_id: str, queue: Queue = Queue.LIVE) -> Attempt | None:
    """Leases the next job in the owner's lane. None if the lane is busy or has none due.

    A job whose record cannot be read is failed, and the one behind it is taken.
    """
    lease_ms = int(services.settings.job_lease_seconds * 1000)
    statement = "queue/take_next_uses_job" if queue == Queue.USES else "queue/take_next_job"
    while rows := await services.database.run(statement, owner_id=owner_id, lease_ms=lease_ms):
        record = rows[0]["job"]
        try:
            return Attempt(services, Job.model_validate(record))
        except ValidationError:
            log.error("Job %s has a damaged record, and was marked FAILED.", record.get("id"))
            await services.database.run(
                "queue/fail_damaged_job",
                owner_id=owner_id,
                place=record.get("place"),
                now=services.now(),
                event_id=new_id("event"),
            )
    return None


async def overdue_jobs(services: Services) -> dict[str, Wakeup]:
    """Returns the lanes that have a job due and nobody working on them, by a name for that job's next attempt."""
    rows = await services.database.read("queue/find_overdue_jobs")
    return {f"{row['place']} {row['attempts']}": Wakeup.at(row["place"], row["owner_id"]) for row in rows}
