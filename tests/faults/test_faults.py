"""One round of the fault run: kill -9 of each part under traffic, and a failing model."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from benchmarks.faults.clients import ACTIONS
from benchmarks.faults.cluster import running_cluster
from benchmarks.faults.model import running_model
from benchmarks.faults.run import FAULTS, FaultRun
from memory_graph.store.database import blocking_driver
from tests.support.api import Api, injected
from tests.support.programs import redis_server

KINDS = [
    "lost_or_repeated",
    "leaked",
    "unverified",
    "stuck",
    "slow_to_resume",
    "wrong_answers",
    "unexpected_errors",
]


@pytest.fixture(scope="module")
def run(own_neo4j, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with running_model() as model, running_cluster(folder, str(redis_server()), model.url) as cluster:
        # Other tests share the machine, so this shows that work resumes. How soon is for the benchmark.
        run = FaultRun(cluster, model, seed=1, pause_seconds=0.3, calm_seconds=0, resumes_within_seconds=300)
        run.violations = run.run(seconds=0, clients=2)
        yield run


def test_every_fault_and_action_took_place(run):
    assert run.faults == dict.fromkeys(FAULTS, 1)
    assert set(run.done) == ACTIONS
    assert set(run.servers.retries) == {"no answer", "DATABASE_UNAVAILABLE", "MODEL_FAILED"}
    assert run.checks.carried_over() > 0


@pytest.mark.parametrize("kind", KINDS)
def test_there_is_no_violation(run, kind):
    assert run.violations[kind] == []


def test_more_servers_and_workers_share_the_work_and_see_each_others_edits(run):
    run.cluster.start("second-worker")
    api, other = map(Api, run.cluster.urls)
    agent, calls = api.agent(), run.model.extractions
    users = [agent.user(str(n)) for n in range(6)]
    with ThreadPoolExecutor(len(users)) as pool:
        list(pool.map(lambda user: [user.say(f"I love zq{letter}fghjklmnx.") for letter in "bcd"], users))

    assert run.model.extractions - calls == sum(len(user.facts()) for user in users) == 18
    other.edit(users[0].facts()[0], "Loves pottery.")
    assert injected(users[0].ask("Hello"), "BLOCK_0")[0] == "Loves pottery."
    assert run.cluster.stop("second-worker") == 0


@pytest.fixture
def tamper(run):
    """Sets a node's property behind Rastro's back, for the length of a block."""

    @contextmanager
    def changed(node_id, label, name, value):
        change = f"MATCH (n:{label} {{id: $id}}) WITH n, n.{name} AS old SET n.{name} = $value RETURN old"
        with blocking_driver(run.cluster.login) as driver:
            [[old]] = driver.execute_query(change, id=node_id, value=value).records
            yield
            driver.execute_query(change, id=node_id, value=old)

    return changed


@pytest.fixture(scope="module")
def kept(run):
    """A turn of a user who was not erased."""
    user = next(user for user in run.ledger.users if not user.erased)
    session_id, [turn] = list(user.sessions.items())[-1]
    found = Api(run.cluster.urls[0]).node(turn.id, "userMessage { id } extraction { id } extracted { id }")
    ids = {"message": found["userMessage"], "job": found["extraction"], "fact": found["extracted"][0]}
    return SimpleNamespace(
        turn=turn, session_id=session_id, **{name: each["id"] for name, each in ids.items()}
    )


def names(violations, *ids):
    found = " ".join(violations)
    return all(each in found for each in ids)


def test_the_checks_find_a_changed_message_and_an_erased_word_in_the_store(run, tamper, kept):
    erased = next(name for name, marker in run.ledger.markers.items() if marker.erased)
    with tamper(kept.message, "Item", "text", f"I love {erased}."):
        assert names(run.checks.lost_or_repeated(), kept.turn.id)
        assert names(run.checks.unverified(), kept.session_id)
        assert names(run.checks.leaked(), kept.message, erased)


def test_the_checks_find_a_stuck_job_and_turn(run, tamper, kept):
    with tamper(kept.job, "Job", "state", "RUNNING"), tamper(kept.turn.id, "Turn", "state", "CALLING"):
        assert names(run.checks.stuck(), kept.job, kept.turn.id)


def test_the_checks_find_a_deletion_that_was_acknowledged_and_not_done(run, kept):
    kept.turn.deleted = True
    run.ledger.take_back(kept.turn.markers)
    run.checks.prompt_every_user()

    assert names(run.checks.lost_or_repeated(), kept.turn.id)
    assert names(run.checks.leaked(), f"holds {kept.turn.markers[0]}, which had been taken back")


def test_a_server_stops_in_good_order_after_all_that(run):
    assert run.cluster.stop("server-2") == 0
