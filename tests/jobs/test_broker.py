"""A lane has one message at most, in a process's own queue and in Redis."""

import subprocess
from contextlib import suppress
from functools import partial

import pytest
import redis

from graph_api.app import backend
from jobs.broker import open_brokers
from memory_graph.model.jobs import Queue, Wakeup
from tests.support.api import eventually
from tests.support.programs import redis_server

ANA, BEN, LAST = (Wakeup(Queue.LIVE, name) for name in ("ana", "ben", "last"))


@pytest.fixture
def redis_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    options = ["--port", "0", "--unixsocket", "socket", "--save", ""]
    url = f"unix://{folder}/socket"

    def answers():
        with suppress(redis.ConnectionError), redis.Redis.from_url(url) as client:
            return client.ping()

    with subprocess.Popen([redis_server(), *options], cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(answers)
            yield url
        finally:
            process.kill()


def take_until_last(brokers):
    """Takes messages as a worker does that then dies, acknowledging none."""
    brokers.send(LAST)
    consumer = brokers.of[Queue.LIVE].consume(Queue.LIVE.value, prefetch=1000, timeout=100)
    return list(iter(lambda: eventually(lambda: next(consumer)).args[0], "last"))


def test_with_no_redis_a_backlog_is_one_message_for_each_user():
    def send(lane):
        brokers.send(lane)
        return brokers.of[Queue.LIVE].queues[Queue.LIVE.value].qsize()

    with open_brokers(None) as brokers:
        assert [send(ANA), send(ANA), send(BEN)] == [1, 1, 2]
        brokers.received(ANA)
        assert [send(ANA), send(ANA), send(BEN)] == [3, 3, 3]


def test_redis_holds_one_message_for_a_lane_whoever_sends_it_and_takes_another_once_that_is_lost(redis_url):
    for _ in range(5):
        with open_brokers(redis_url) as restarted:
            for lane in [ANA, BEN] * 20:
                restarted.send(lane)
            restarted._sender.shutdown()

    with open_brokers(redis_url) as brokers:
        assert take_until_last(brokers) == ["ana", "ben"]
        brokers.send(BEN)
        assert take_until_last(brokers) == ["ben"]


def test_a_worker_takes_no_more_from_redis_than_it_has_room_for(redis_url):
    with open_brokers(redis_url) as brokers:
        brokers.send(ANA)
        brokers.send(BEN)
        consumer = brokers.of[Queue.LIVE].consume(Queue.LIVE.value, prefetch=1, timeout=100)
        first = eventually(lambda: next(consumer))
        assert next(consumer) is None
        consumer.ack(first)

        assert eventually(lambda: next(consumer)).args == ("ben",)


def test_jobs_that_waited_in_redis_run_when_a_worker_comes(redis_url, serve, monkeypatch):
    user = serve(redis_url=redis_url).agent().user()
    session = user.session()
    for n in range(3):
        session.complete(session.prepare(f"I love brand{n}x."))
    with redis.Redis.from_url(redis_url) as client:
        eventually(client.keys)
        assert [client.zcard(key) for key in client.scan_iter()] == [1]

    monkeypatch.setattr("tests.support.server.backend", partial(backend, as_worker=True))
    worker = serve(redis_url=redis_url, sweep_seconds=600)
    user.agent.settle()
    worker.server.stop()

    assert len(user.facts()) == 3
