"""Dramatiq's brokers. A message only names a lane; its jobs are in the graph."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import dramatiq
import redis
from dramatiq.brokers.stub import StubBroker

from jobs.redis_broker import RedisLaneBroker, message_for
from memory_graph.model.errors import StartupError
from memory_graph.model.jobs import Queue, Queued, Wakeup

log = logging.getLogger(__name__)


class Brokers:
    """One broker for each queue, since a broker can serve only one worker in a process.

    They have no middleware: attempts, waits and leases belong to the job's node, which outlives any broker.
    Each job wakes the next in its lane, so one message for a lane is enough. A backlog then takes no room here,
    and one user's does not keep another's first job waiting.
    """

    def __init__(self, client: redis.Redis | None, sender: ThreadPoolExecutor) -> None:
        self.of: dict[Queue, dramatiq.Broker] = {
            queue: RedisLaneBroker(client) if client else StubBroker([]) for queue in Queue
        }
        for queue, broker in self.of.items():
            broker.declare_queue(queue.value)
        self._sender = sender if client else None
        self._held: set[Wakeup] = set()
        """The messages that are in this process: waiting for a worker thread, or to be handed to Redis."""

    def send(self, job: Queued) -> None:
        """Tells the workers of a job's lane.

        Never waits and never fails: the job is committed, and the sweeper resends what is lost.
        """
        if (lane := Wakeup(job.queue, job.owner_id)) in self._held:
            return
        self._held.add(lane)
        if self._sender:
            self._sender.submit(self._hand_to_redis, lane)
        else:
            self._enqueue(lane)

    def received(self, lane: Wakeup) -> None:
        """Lets the lane be woken again. Call it before looking for the lane's next job."""
        self._held.discard(lane)

    def _hand_to_redis(self, lane: Wakeup) -> None:
        self._held.discard(lane)
        try:
            self._enqueue(lane)
        except redis.RedisError:
            log.warning("Redis is not answering, so the jobs of %s will be sent later.", lane.owner_id)

    def _enqueue(self, lane: Wakeup) -> None:
        self.of[lane.queue].enqueue(message_for(lane.queue.value, lane.owner_id))


@contextmanager
def open_brokers(redis_url: str | None) -> Iterator[Brokers]:
    """Opens the queues: in Redis, or else in this process's memory."""
    sender = ThreadPoolExecutor(1, "job-sender")
    try:
        yield Brokers(_connect(redis_url) if redis_url else None, sender)
    finally:
        sender.shutdown(wait=False, cancel_futures=True)


def _connect(url: str) -> redis.Redis:
    try:
        client = redis.Redis.from_url(url, socket_connect_timeout=2, socket_timeout=5, retry=None)
        client.ping()
    except (redis.RedisError, ValueError) as error:
        # The address may hold a password, so it is not repeated.
        raise StartupError(
            f"Redis cannot be used ({type(error).__name__}). Start it, or correct RASTRO_REDIS_URL, "
            "which should look like redis://host:6379/0."
        ) from None
    return client
