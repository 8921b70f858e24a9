"""Runs one job, and records how it ended."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from memory_graph.extraction.job import extract_turn
from memory_graph.extraction.reprocessing import queue_every_session
from memory_graph.model.errors import (
    DatabaseUnavailable,
    EntailmentUnavailable,
    ModelError,
    RateLimited,
    for_the_log,
)
from memory_graph.model.jobs import Queue, Wakeup
from memory_graph.model.vocabulary import JobKind
from memory_graph.queue.lanes import Attempt, LeaseLost, Outdated, take_next_job
from memory_graph.retention.running import apply_retention, expire_user
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.tiers.digest import write_digest
from memory_graph.tiers.harvest import harvest_agent
from memory_graph.tiers.portraits import harvest_user
from memory_graph.tiers.post_processing import post_process
from memory_graph.tiers.summaries import compact_session
from memory_graph.tiers.trajectory import rewrite_trajectory
from memory_graph.traces.use_jobs import find_turn_uses, queue_past_turns

log = logging.getLogger(__name__)

_WORK: dict[JobKind, Callable[[Attempt], Awaitable[None]]] = {
    JobKind.EXTRACTION: extract_turn,
    JobKind.DIGEST: write_digest,
    JobKind.COMPACTION: compact_session,
    JobKind.POST_PROCESSING: post_process,
    JobKind.TRAJECTORY: rewrite_trajectory,
    JobKind.PORTRAIT: harvest_user,
    JobKind.HARVEST: harvest_user,
    JobKind.AGENT_HARVEST: harvest_agent,
    JobKind.REEXTRACTION: queue_every_session,
    JobKind.USES: find_turn_uses,
    JobKind.PAST_USES: queue_past_turns,
    JobKind.RETENTION: apply_retention,
    JobKind.EXPIRY: expire_user,
}
_LONGEST_WAIT = 86_400
_LONGEST_WAIT_FOR_ENTAILMENT = 300
_MOST_EXCUSES = 50


async def run_job(services: Services, lane: Wakeup) -> None:
    """Runs the next job of a lane, and the rest of its batch, which another process would have to ask about again.

    If the database is lost on the way, the lease runs out and the sweeper sends the job again.
    """
    with suppress(DatabaseUnavailable, LeaseLost):
        while attempt := await take_next_job(services, lane.owner_id, lane.queue):
            bulk, ahead = attempt.job.queue == Queue.BULK, services.read_ahead
            if bulk and attempt.job.subject_id not in ahead.get(lane.owner_id, ()):
                ahead.pop(lane.owner_id, None)
            await _run_leased(attempt)
            if not (bulk and ahead.get(lane.owner_id)):
                if attempt.next_job:
                    services.wake(attempt.next_job)
                return


async def _run_leased(attempt: Attempt) -> None:
    heartbeat = asyncio.create_task(_keep_lease(attempt))
    try:
        with attempt.services.metrics.jobs.labels(attempt.job.kind).time():
            await _run(attempt)
    finally:
        heartbeat.cancel()


@using_the_reserve()
async def _run(attempt: Attempt) -> None:
    job = attempt.job
    if job.attempts - job.excused > attempt.services.settings.job_attempts:
        await attempt.fail("Its worker stopped before the last attempt ended.", retry_in=None)
        return
    try:
        await _WORK[job.kind](attempt)
    except (DatabaseUnavailable, LeaseLost):
        raise
    except Outdated:
        if job.excused < _MOST_EXCUSES:
            await attempt.postpone(0)
        else:
            await attempt.fail("What it was written from kept changing.", _wait(attempt, None))
    except EntailmentUnavailable as error:  # No number of these fails the job.
        wait = attempt.services.settings.job_retry_seconds * job.attempts
        await attempt.postpone(min(wait, _LONGEST_WAIT_FOR_ENTAILMENT), str(error))
    except RateLimited as error:
        if job.excused < _MOST_EXCUSES:  # The provider is busy, which is no fault of this job's.
            await attempt.postpone(min(error.retry_after or 0, _LONGEST_WAIT), str(error))
        else:
            await attempt.fail(str(error), _wait(attempt, error.retry_after))
    except ModelError as error:
        log.warning("Job %s, attempt %d: %s", job.id, job.attempts, error)
        await attempt.fail(str(error), _wait(attempt, error.retry_after) if error.retryable else None)
    except Exception as error:
        # If an erasure has deleted the job, that was the cause, and this raises LeaseLost.
        await attempt.fail(f"Unexpected {type(error).__name__}. See the worker's log.", _wait(attempt, None))
        log.error("Job %s, attempt %d: %s", job.id, job.attempts, for_the_log(error))


def _wait(attempt: Attempt, asked: float | None) -> float | None:
    """Seconds until the next attempt, or None if this was the last."""
    settings, attempts = attempt.services.settings, attempt.job.attempts - attempt.job.excused
    if attempts >= settings.job_attempts:
        return None
    return min(max(settings.job_retry_seconds * 3.0 ** (attempts - 1), asked or 0), _LONGEST_WAIT)


@using_the_reserve()
async def _keep_lease(attempt: Attempt) -> None:
    while True:
        await asyncio.sleep(attempt.services.settings.job_lease_seconds / 4)
        await asyncio.shield(attempt.renew())  # Cancelling a statement midway would cost the connection.
