"""Keeps the clients at work, and brings on one fault after another."""

import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event

from benchmarks.faults.callers import Servers
from benchmarks.faults.checks import Checks
from benchmarks.faults.clients import ACTIONS, Client
from benchmarks.faults.cluster import PARTS, SERVERS, Cluster, wait_until
from benchmarks.faults.ledger import Ledger
from benchmarks.faults.model import Model

FAULTS = (*PARTS, "model")
RESUMES_WITHIN_SECONDS = 60
"""From a part's return until every client has a fact from a turn that it began after that."""

_WARM_UP_SECONDS = 300
_FAILED_CALLS = 4


@dataclass
class FaultRun:
    cluster: Cluster
    model: Model
    seed: int
    pause_seconds: float = 0.5
    """Between one client's actions."""
    calm_seconds: float = 10
    """The longest time without a fault, once the work has resumed."""
    resumes_within_seconds: float = RESUMES_WITHIN_SECONDS
    faults: Counter[str] = field(default_factory=Counter)
    slowest_resumption: dict[str, float] = field(default_factory=dict)
    clients: list[Client] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.servers, self.ledger = Servers(self.cluster.urls), Ledger()
        self.checks = Checks(self.cluster, self.servers, self.ledger, self.model)
        self._chance = random.Random(self.seed)
        self._working: list[Future[None]] = []

    def run(self, seconds: float, clients: int) -> dict[str, list[str]]:
        """Returns the violations of each kind.

        It does whole rounds of all the faults, at least one, and goes on until every action has had a subject.
        """
        self.clients = [Client(f"client-{n}", self.servers, self.ledger, self.seed) for n in range(clients)]
        stop, slow = Event(), []
        with ThreadPoolExecutor(clients) as pool:
            self._working = [pool.submit(client.run, stop, self.pause_seconds) for client in self.clients]
            try:
                self._resumes(_WARM_UP_SECONDS)
                end = time.monotonic() + seconds
                while not self._a_client_failed() and (not self.faults or time.monotonic() < end):
                    slow += self._round()
                self._wait_for(lambda: set(self.done) == ACTIONS, _WARM_UP_SECONDS)
            finally:
                stop.set()
        return self.checks.violations() | {
            "slow_to_resume": slow,
            "wrong_answers": [repr(each.exception()) for each in self._working if each.exception()],
            "unexpected_errors": self.cluster.unexpected_errors(),
        }

    @property
    def done(self) -> Counter[str]:
        return sum((client.done for client in self.clients), Counter[str]())

    def _round(self) -> list[str]:
        slow = []
        for fault in self._chance.sample(FAULTS, len(FAULTS)):
            time.sleep(self._chance.uniform(0, self.calm_seconds))
            if fault == "model":
                self._fail_the_model()
            else:
                self._kill(fault)
            self.faults[fault] += 1
            back = time.monotonic()
            if not self._resumes(self.resumes_within_seconds):
                slow.append(f"Work had not resumed {self.resumes_within_seconds} s after {fault} came back.")
            self.slowest_resumption[fault] = max(
                self.slowest_resumption.get(fault, 0), time.monotonic() - back
            )
            if self._a_client_failed():
                break
        return slow

    def _kill(self, part: str) -> None:
        """Kills it with -9 while a job is at the model, a few milliseconds after a mutation was sent.

        A server stays down until a client has missed it.
        """
        unanswered = self.servers.retries["no answer"]
        url = (
            self.servers.urls[SERVERS.index(part)]
            if part in SERVERS
            else self._chance.choice(self.servers.urls)
        )
        with self.model.holding_a_job() as held:
            if not held.wait(self.resumes_within_seconds) and not self._a_client_failed():
                raise RuntimeError("No job reached the model, so there was none to interrupt.")
            self.servers.writing[url].clear()
            self.servers.writing[url].wait(10)
            time.sleep(self._chance.uniform(0, 0.06))
            self.cluster.kill(part)
        time.sleep(self._chance.uniform(1, 2))
        if part in SERVERS:
            self._wait_for(lambda: self.servers.retries["no answer"] > unanswered)
        self.cluster.start(part)

    def _fail_the_model(self) -> None:
        """Fails it in each of its ways, and until a client's turn has met that. Jobs could take every failure."""
        enough = self.model.faults_served + _FAILED_CALLS
        refused = self.servers.retries["MODEL_FAILED"]
        with self.model.failing():
            time.sleep(self._chance.uniform(1, 4))
            self._wait_for(lambda: self.model.faults_served >= enough)
            self._wait_for(lambda: self.servers.retries["MODEL_FAILED"] > refused)

    def _resumes(self, seconds: float) -> bool:
        since = time.monotonic()
        return self._wait_for(lambda: all(client.latest_learned > since for client in self.clients), seconds)

    def _wait_for(self, check: Callable[[], bool], seconds: float | None = None) -> bool:
        """Returns whether it came true in time, or a client failed, which ends the run."""
        return wait_until(lambda: self._a_client_failed() or check(), seconds or self.resumes_within_seconds)

    def _a_client_failed(self) -> bool:
        return any(each.done() for each in self._working)
