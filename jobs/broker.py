"""Dramatiq's brokers. A message carries only a job's id; the job itself is in the graph."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import dramatiq
import redis
from dramatiq.brokers.redis import RedisBroker
from dramatiq.brokers.stub import StubBroker

from memory_graph.model.errors import StartupError
from memory_graph.model.jobs import Job, Queue

log = logging.getLogger(__name__)

ACTOR = "run_job"


class Brokers:
    """One broker for each queue, since a broker can serve only one worker in a process.

    They have no middleware: attempts, waits and leases belong to the job's node, which outlives any broker.
    """

    def __init__(self, client: redis.Redis | None, sender: ThreadPoolExecutor) -> None:
        self.of: dict[Queue, dramatiq.Broker] = {
            queue: RedisBroker(client=client, namespace="rastro", middleware=[]) if client else StubBroker([])
            for queue in Queue
        }
        for queue, broker in self.of.items():
            broker.declare_queue(queue.value)
        self._sender = sender if client else None
        self._lanes_woken: set[tuple[Queue, str]] = set()
        self._lane_of: dict[str, tuple[Queue, str]] = {}

    def send(self, job: Job) -> None:
        """Tells the workers of a job.

        Never waits and never fails: the job is committed, and the sweeper resends what is lost.
        """
        if self._sender:
            self._sender.submit(self._enqueue, job)
        elif (lane := (job.queue, job.owner_id)) not in self._lanes_woken:
            # Each job wakes the next in its lane, so one message for a lane is enough. A backlog then takes no
            # memory here, and one user's does not keep another's first job waiting.
            self._lanes_woken.add(lane)
            self._lane_of[job.id] = lane
            self._enqueue(job)

    def received(self, job_id: str) -> str | None:
        """Returns the owner of the lane that a message stands for, since its job may be a repeat that was never stored.

        Call it on the loop that sends, before looking for the lane's next job.
        """
        if (lane := self._lane_of.pop(job_id, None)) is None:
            return None
        self._lanes_woken.remove(lane)
        return lane[1]

    def _enqueue(self, job: Job) -> None:
        try:
            self.of[job.queue].enqueue(dramatiq.Message(job.queue.value, ACTOR, (job.id,), {}, {}))
        except redis.RedisError:
            log.warning("Redis is not answering, so job %s will be sent later.", job.id)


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
