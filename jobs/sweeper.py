"""Keeps the schedule, the search index and the webhooks, and resends retries, lost messages and dead workers' jobs."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

from memory_graph.events.delivery import call_due_webhooks
from memory_graph.events.feed import drop_old_events
from memory_graph.model.errors import DatabaseUnavailable, for_the_log
from memory_graph.queue.lanes import overdue_jobs
from memory_graph.runtime.schedule import keep_schedule
from memory_graph.runtime.setbacks import Setbacks
from memory_graph.search.indexing import index_everything
from memory_graph.services import Services

log = logging.getLogger(__name__)

_SWEEPS_BETWEEN_REMINDERS = 5
_SWEEPS_BETWEEN_DROPS = 300


async def sweep(services: Services) -> None:
    """Runs until cancelled. The duties run apart, so that none can hold up another."""
    interval = services.settings.sweep_seconds
    async with asyncio.TaskGroup() as duties:
        duties.create_task(_repeat(partial(keep_schedule, services, Setbacks(interval)), interval))
        duties.create_task(_repeat(_Reminders(services).send, interval))
        duties.create_task(_repeat(partial(call_due_webhooks, services), interval))
        duties.create_task(_repeat(partial(drop_old_events, services), interval * _SWEEPS_BETWEEN_DROPS))
        duties.create_task(
            _repeat(partial(index_everything, services), services.settings.search_index_seconds)
        )


async def _repeat(duty: Callable[[], Awaitable[None]], interval: float) -> None:
    while True:
        try:
            await duty()
        except DatabaseUnavailable as error:
            log.warning("Jobs are waiting. %s", error)
        except Exception as error:
            log.error("A sweep failed: %s", for_the_log(error))
        await asyncio.sleep(interval)


class _Reminders:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._sent_at: dict[str, float] = {}

    async def send(self) -> None:
        """Wakes the lane of each overdue job. One that is merely waiting in a long queue is not sent every time."""
        overdue, now = await overdue_jobs(self._services), time.monotonic()
        pause = self._services.settings.sweep_seconds * _SWEEPS_BETWEEN_REMINDERS
        self._sent_at = {attempt: at for attempt, at in self._sent_at.items() if now - at < pause}
        for attempt, lane in overdue.items():
            if attempt not in self._sent_at:
                self._sent_at[attempt] = now
                self._services.wake(lane)
