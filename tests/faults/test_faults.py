"""kill -9 under traffic, with default leases and sweeps. Nothing acknowledged is lost, and nothing is done twice."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import pytest

from tests.faults.cluster import Cluster
from tests.support.api import Api, eventually, injected
from tests.support.model import ScriptedModel, data_of, fact

RESUMES_WITHIN = 60


def copy_the_statement(request):
    return fact(data_of(request)["sentences"][0]["text"])


@pytest.fixture(scope="module")
def model():
    scripted = ScriptedModel()
    scripted.usual["extractor"] = copy_the_statement
    yield scripted
    scripted.close()


@pytest.fixture(scope="module")
def cluster(own_neo4j, tmp_path_factory, model):
    with Cluster(tmp_path_factory.mktemp("cluster"), model) as running:
        # The first job waits for Neo4j's planner and LiteLLM's import, while other workers start theirs.
        user = running.api.agent().user()
        session = user.session()
        session.complete(session.prepare("I love tea."))
        eventually(lambda: time.sleep(0.2) or user.facts("id"), seconds=300)
        yield running


class Customer:
    """Talks without pause, and retries whatever was not acknowledged, as a careful client does."""

    def __init__(self, user):
        self.user, self.session, self.acknowledged = user, user.session(), []

    def talk(self, stop):
        for n in count():
            if stop.wait(0.2):
                return
            self.acknowledged.append(eventually(lambda n=n: self._try(n), seconds=300))

    def _try(self, n):
        with suppress(httpx.TransportError):
            prepare = "mutation ($i: TurnInput!) { turnPrepare(input: $i) { turn { id } } }"
            answer = self.user.api.send(
                prepare, i=self.session.input(f"I love brand{n}x.", idempotencyKey=str(n))
            )
            if answer["data"]:
                complete = "mutation ($i: TurnCompleteInput!) { turnComplete(input: $i) { turn { id } } }"
                answer = self.user.api.send(
                    complete, i={"turnId": answer["data"]["turnPrepare"]["turn"]["id"], "reply": "Noted."}
                )
            if answer["data"]:
                return answer["data"]["turnComplete"]["turn"]["id"]
            assert answer["errors"][0]["extensions"]["code"] == "DATABASE_UNAVAILABLE"
        time.sleep(0.2)
        return None

    def has_a_fact_from_turn(self, index):
        answer = self.user.api.send(
            "query ($id: ID!) { user(id: $id) { facts { totalCount } } }", id=self.user.id
        )
        time.sleep(0.2)
        return "errors" not in answer and answer["data"]["user"]["facts"]["totalCount"] >= index


@pytest.mark.parametrize("part", ["worker", "api", "redis", "neo4j"])
def test_nothing_is_lost_or_repeated_when_a_part_is_killed(cluster, model, part):
    agent, stop, gate = cluster.api.agent(), threading.Event(), threading.Event()
    customers = [Customer(agent.user(name)) for name in ("ana", "ben")]
    with ThreadPoolExecutor(len(customers)) as pool:
        talking = [pool.submit(customer.talk, stop) for customer in customers]
        try:
            eventually(lambda: all(customer.has_a_fact_from_turn(2) for customer in customers))
            in_a_job = threading.Event()
            model.script(
                "extractor", lambda request: (in_a_job.set(), gate.wait(60), copy_the_statement(request))[-1]
            )
            assert in_a_job.wait(60)
            cluster.kill(part)
            gate.set()
            time.sleep(1)
            cluster.start(part)
            following = [len(customer.acknowledged) + 1 for customer in customers]
            eventually(lambda: all(map(Customer.has_a_fact_from_turn, customers, following)), RESUMES_WITHIN)
        finally:
            stop.set()
            gate.set()
    for each in talking:
        each.result()
    agent.settle()

    for customer in customers:
        turns = customer.session.turns(
            "id state extracted { sources { totalCount } history { kind } } extraction { state }"
        )
        once = {
            "state": "COMPLETED",
            "extracted": [{"sources": {"totalCount": 1}, "history": [{"kind": "LEARNED"}]}],
            "extraction": {"state": "DONE"},
        }
        assert turns == [{"id": id, **once} for id in customer.acknowledged]
        assert customer.session.read("verify { intact }") == {"verify": {"intact": True}}
    assert cluster.api.http.get("/health").json()["status"] == "ok"


def test_more_servers_and_workers_share_the_work_and_see_each_others_edits(cluster, model):
    worker, server = cluster.rastro("worker"), cluster.rastro("serve", data_dir="second")
    agent, other = cluster.api.agent(), Api(server.url)
    calls, users = len(model.requests["extractor"]), [agent.user(str(n)) for n in range(6)]
    with ThreadPoolExecutor(len(users)) as pool:
        list(pool.map(lambda user: [user.say(f"I love brand{n}x.") for n in range(3)], users))

    assert len(model.requests["extractor"]) - calls == sum(len(user.facts()) for user in users) == 18
    other.edit(users[0].facts()[0], "Loves pottery.")
    assert injected(users[0].ask("Hello"), "BLOCK_0")[0] == "Loves pottery."
    assert (worker.stop(), server.stop()) == (0, 0)
