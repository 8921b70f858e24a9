"""An erasure that has begun finishes by itself, and says until then that it is unfinished."""

import pytest

from memory_graph.erasure.owner_texts import OwnerTexts
from memory_graph.erasure.plan import Plan
from memory_graph.store.database import Database
from tests.support.api import eventually

POLICY = "Refunds go through the zorblatt desk."
ERASURES = "erasures { nodes { unfinished } }"


@pytest.fixture
def subjects(agent):
    """What each mutation can erase, in an agent with two users."""
    policy, ana, ben = agent.add_fact(POLICY), agent.user("ana"), agent.user("ben")
    ana.say("I'm allergic to quaxite. Quaxite is awful.", POLICY)
    ben.say("Can I have my money back?", POLICY)
    return {"agent": agent.id, "user": ana.id, "knowledge": policy["id"], "fact": ana.facts()[0]["id"]}


@pytest.fixture
def failing(monkeypatch):
    """The owners whose part fails after it is written, as if the server had died before the commit."""
    owner_ids, apply = set(), Plan.apply

    async def apply_and_fail(plan, *arguments, **options):
        await apply(plan, *arguments, **options)
        if plan.texts.owner_id in owner_ids:
            raise RuntimeError("Stopped")

    monkeypatch.setattr(Plan, "apply", apply_and_fail)
    return owner_ids


def send(api, mutation, id, more=""):
    return api.send(f'mutation {{ {mutation}(id: "{id}" {more}) {{ userErrors {{ code }} }} }}')


def is_finished(agent):
    return agent.read(ERASURES)["erasures"]["nodes"] == [{"unfinished": False}]


@pytest.mark.parametrize(
    ("subject", "mutation", "more", "word"),
    [
        ("agent", "agentErase", "", "quaxite"),
        ("user", "userErase", "", "quaxite"),
        ("knowledge", "factErase", "", "zorblatt"),
        ("fact", "factErase", 'alsoRedact: ["quaxite"]', "quaxite"),
    ],
)
def test_an_interrupted_erasure_finishes_by_itself(
    api, agent, subjects, failing, clock, holders, broken_sessions, subject, mutation, more, word
):
    failing.add(subjects["user"])
    for _ in range(2):
        assert "errors" in send(api, mutation, subjects[subject], more)

    assert "Message" in holders(word)
    assert agent.read(ERASURES)["erasures"]["nodes"] == [{"unfinished": True}]
    assert api.node(subjects[subject], "unfinishedErasure { author }")["unfinishedErasure"] == {
        "author": "admin"
    }
    failing.clear()
    clock.advance(minutes=1)
    eventually(lambda: is_finished(agent))
    assert (holders(word), broken_sessions()) == (set(), [])
    assert api.node(subjects[subject], "unfinishedErasure { id } erasure { unfinished }") == {
        "unfinishedErasure": None,
        "erasure": {"unfinished": False},
    }


def test_no_owners_part_has_a_time_limit(api, subjects, monkeypatch):
    seen, transact = set(), Database.transact

    async def noting(database, work, *, timed=True):
        result = await transact(database, work, timed=timed)
        seen.add((type(result), timed))
        return result

    monkeypatch.setattr(Database, "transact", noting)
    send(api, "factErase", subjects["knowledge"])

    assert {each for each in seen if each[0] in (OwnerTexts, Plan)} == {(OwnerTexts, False), (Plan, False)}


def test_one_users_failure_holds_up_no_other(api, subjects, failing, holders):
    failing.add(subjects["user"])
    send(api, "agentErase", subjects["agent"])

    assert (bool(holders("quaxite")), holders("money back")) == (True, set())


def test_knowledge_that_is_being_erased_cannot_be_restored(api, subjects, failing):
    failing.add(subjects["user"])
    send(api, "factErase", subjects["knowledge"])

    assert api.refusal("factRestore", id=subjects["knowledge"])["code"] == "CONFLICT"


@pytest.mark.parametrize(("subject", "mutation"), [("agent", "agentErase"), ("knowledge", "factErase")])
def test_one_that_the_release_left_unfinished_finishes_too(
    api, serve, agent, subjects, failing, cypher, holders, subject, mutation
):
    failing.add(subjects["user"])
    send(api, mutation, subjects[subject])
    cypher("MATCH (erasure:Erasure) REMOVE erasure.due_at")
    failing.clear()
    assert holders("zorblatt")
    serve()

    eventually(lambda: is_finished(agent))
    assert holders("zorblatt") == set()


def test_a_start_takes_up_neither_a_finished_erasure_nor_a_deletion(api, serve, agent, subjects):
    deleted = api.act("factDelete", agent.add_fact("Delivery is free."))
    send(api, "factErase", subjects["knowledge"])
    serve(sweep_seconds=600)

    assert is_finished(agent)
    assert api.act("factRestore", deleted)["text"] == "Delivery is free."
