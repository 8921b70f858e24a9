from types import SimpleNamespace

from jobs.broker import open_brokers
from memory_graph.model.jobs import Queue


def test_with_no_redis_a_backlog_is_one_message_for_each_user():
    def send(job_id, owner_id):
        brokers.send(SimpleNamespace(id=job_id, owner_id=owner_id, queue=Queue.LIVE))
        return brokers.of[Queue.LIVE].queues[Queue.LIVE.value].qsize()

    with open_brokers(None) as brokers:
        assert [send("a1", "ana"), send("a2", "ana"), send("b1", "ben")] == [1, 1, 2]
        brokers.received("a1")
        assert [send("a2", "ana"), send("a3", "ana"), send("b2", "ben")] == [3, 3, 3]
