"""A Dramatiq broker on Redis that holds at most one message for each lane, however often it is sent.

A queue is a sorted set of owners' ids, by when each began to wait. Nothing is acknowledged: a message that is
lost with its worker is no longer in the set, so the sweeper's next one gets in.
"""

import threading
import time
from typing import cast

import dramatiq
import redis

ACTOR = "run_job"


def message_for(queue_name: str, owner_id: str) -> dramatiq.Message[None]:
    return dramatiq.Message(queue_name, ACTOR, (owner_id,), {}, {})


class RedisLaneBroker(dramatiq.Broker):
    def __init__(self, client: redis.Redis) -> None:
        super().__init__(middleware=[])
        self._client = client

    def declare_queue(self, queue_name: str) -> None:
        self.queues[queue_name] = f"rastro:lanes:{queue_name}"

    def enqueue(self, message: dramatiq.Message[None], *, delay: int | None = None) -> dramatiq.Message[None]:
        [owner_id] = message.args
        self._client.zadd(self.queues[message.queue_name], {owner_id: time.time()}, nx=True)
        return message

    def consume(self, queue_name: str, prefetch: int = 1, timeout: int = 30000) -> dramatiq.Consumer:
        return _Consumer(self._client, queue_name, self.queues[queue_name], prefetch, timeout / 1000)


class _Consumer(dramatiq.Consumer):
    def __init__(self, client: redis.Redis, queue_name: str, key: str, prefetch: int, seconds: float) -> None:
        self._client, self._queue_name, self._key, self._seconds = client, queue_name, key, seconds
        self._room = threading.Semaphore(prefetch)

    def __next__(self) -> dramatiq.MessageProxy | None:
        if not self._room.acquire(timeout=self._seconds):
            return None
        try:
            taken = self._client.bzpopmin(self._key, self._seconds)
        except redis.RedisError as error:
            raise dramatiq.ConnectionClosed(error) from None  # The worker waits, and starts a new consumer.
        if not taken:
            self._room.release()
            return None
        return dramatiq.MessageProxy(message_for(self._queue_name, cast(bytes, taken[1]).decode()))

    def ack(self, message: dramatiq.MessageProxy) -> None:
        self._room.release()

    nack = ack
