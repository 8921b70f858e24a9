"""Keeps the schedule, and resends what is overdue: a retry, a lost message, or the job of a worker that died."""

import asyncio
import logging
import time

from memory_graph.model.errors import DatabaseUnavailable, for_the_log
from memory_graph.queue.lanes import overdue_jobs
from memory_graph.runtime.schedule import keep_schedule
from memory_graph.services import Services

log = logging.getLogger(__name__)

_SWEEPS_BETWEEN_REMINDERS = 5


async def sweep(services: Services) -> None:
    interval = services.settings.sweep_seconds
    sent: dict[tuple[str, int], float] = {}
    while True:
        try:
            await keep_schedule(services)
            now, overdue = time.monotonic(), await overdue_jobs(services)
            # A job that is merely waiting in a long queue is not sent again at every sweep.
            sent = {key: at for key, at in sent.items() if now - at < interval * _SWEEPS_BETWEEN_REMINDERS}
            for job in overdue:
                if (job.id, job.attempts) not in sent:
                    sent[job.id, job.attempts] = now
                    services.wake(job)
        except DatabaseUnavailable:
            log.warning("Neo4j is not answering, so jobs are waiting.")
        except Exception as error:
            log.error("A sweep failed: %s", for_the_log(error))
        await asyncio.sleep(interval)
