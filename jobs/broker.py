"""Dramatiq's brokers. A message carries only a job's id; the job itself is in the graph."""

import dramatiq
from dramatiq.brokers.stub import StubBroker

from memory_graph.background.records import Job, Queue

ACTOR = "run_job"


class Brokers:
    """One for each queue, since a broker can serve only one worker in a process."""

    def __init__(self) -> None:
        # No middleware: attempts, waits and leases belong to the job's node, which outlives any broker.
        self.of: dict[Queue, dramatiq.Broker] = {queue: StubBroker(middleware=[]) for queue in Queue}
        for queue, broker in self.of.items():
            broker.declare_queue(queue)

    def send(self, job: Job) -> None:
        self.of[job.queue].enqueue(dramatiq.Message(job.queue, ACTOR, (job.id,), {}, {}))
