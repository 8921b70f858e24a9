"""Dramatiq's actor, and the threads that run it."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, suppress
from functools import partial

import dramatiq

from jobs.broker import Brokers
from jobs.redis_broker import ACTOR
from jobs.sweeper import sweep
from memory_graph.model.jobs import Queue, Wakeup
from memory_graph.runtime.running_jobs import run_job
from memory_graph.services import Services

_POLL_MS = 100


@asynccontextmanager
async def working(brokers: Brokers, services: Services) -> AsyncIterator[None]:
    """Runs jobs, and the sweeper, for the length of the block."""
    loop, stopping = asyncio.get_running_loop(), False

    async def run(lane: Wakeup) -> None:
        brokers.received(lane)
        if not stopping:
            await services.detach(run_job(services, lane))

    def actor(queue: Queue, owner_id: str) -> None:
        # The database's and the model's clients belong to this process's one event loop.
        with suppress(CancelledError):
            asyncio.run_coroutine_threadsafe(run(Wakeup(queue, owner_id)), loop).result()

    live = services.settings.job_threads
    workers = []
    for queue, threads in ((Queue.LIVE, live), (Queue.BULK, max(1, live // 2)), (Queue.USES, 1)):
        broker = brokers.of[queue]
        dramatiq.actor(actor_name=ACTOR, queue_name=queue.value, broker=broker)(partial(actor, queue))
        workers.append(dramatiq.Worker(broker, worker_threads=threads, worker_timeout=_POLL_MS))
    for worker in workers:
        worker.start()
    sweeper = asyncio.create_task(sweep(services))
    try:
        yield
    finally:
        stopping = True
        sweeper.cancel()
        # A job cut short here is taken up again once its lease has run out.
        await services.drain(seconds=5)
        await asyncio.gather(*(asyncio.to_thread(worker.stop) for worker in workers), asyncio.wait([sweeper]))
