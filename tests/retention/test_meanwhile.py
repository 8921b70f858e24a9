"""Retention and a request, each in the middle of the other."""

import asyncio
from pkgutil import resolve_name

import pytest

from tests.support.api import own_words
from tests.support.auditing import broken
from tests.support.claims import UNSURE, held_claim, proposal
from tests.support.retention import age, counts, keep, run
from tests.support.store import holders_of


@pytest.fixture
def just_before(monkeypatch):
    """Has something happen just before the server first calls a function."""

    def arrange(name, happen, package="memory_graph"):
        function, waiting = resolve_name(f"{package}.{name}"), [happen]

        async def late(*arguments, **options):
            if waiting:
                await asyncio.to_thread(waiting.pop())
            return await function(*arguments, **options)

        monkeypatch.setattr(f"{package}.{name}", late)

    return arrange


@pytest.mark.parametrize("user_name", [None, "ana"])
def test_switching_it_off_stops_a_run_that_is_under_way(agent, cypher, just_before, user_name):
    for _ in range(3):
        agent.session("TEST", user_name).say("Hello")
    age(agent, cypher, 10)
    cypher("MATCH (usage:Usage) SET usage.turn_id = null")
    cypher(
        "MATCH (usage:Usage) WHERE usage.owner_id STARTS WITH 'session' SET usage.owner_id = usage.agent_id"
    )
    before = counts(cypher, "Turn", "Usage")
    keep(agent, transcriptDays=7)
    just_before("retention.prompts.read_session", lambda: keep(agent))
    run(agent)

    assert (counts(cypher, "Turn", "Usage"), counts(cypher, "Manifest")) == (before, [2])


@pytest.mark.parametrize(
    ("reader", "field", "found"),
    [
        ("read_manifests", "manifest { at }", {"manifest": None}),
        ("read_contents", "manifest { messages }", None),
    ],
)
def test_a_prompt_may_expire_while_it_is_read(api, agent, user, cypher, just_before, reader, field, found):
    user.add_fact("Keeps bees.")
    turn = user.say("Can I return a hive?")
    age(agent, cypher, 10)
    keep(agent, promptDays=7)
    just_before(f"loaders.{reader}", lambda: run(agent), "graph_api")

    if found:
        assert api.node(turn["id"], field) == found
    else:
        with pytest.raises(AssertionError, match="may have just expired"):
            api.node(turn["id"], field)


def test_an_expiry_during_a_verification_is_not_taken_for_tampering(api, agent, user, cypher, just_before):
    user.add_fact("Keeps bees.")
    user.say("Can I return a hive?")
    age(agent, cypher, 10)
    keep(agent, promptDays=7)
    just_before("traces.verify.read_nodes", lambda: run(agent))

    assert (broken(api), counts(cypher, "Manifest")) == ([], [0])


@pytest.mark.parametrize(
    ("mutation", "writing"),
    [
        ("factPropose", "proposing.settle"),
        ("claimAccept", "held_claims.settle"),
        ("claimDismiss", "held_claims._replace"),
    ],
)
@pytest.mark.parametrize("turn_stays", [False, True])
def test_a_claim_whose_turn_expires_before_it_is_written_is_refused(
    api, agent, user, cypher, just_before, mutation, writing, turn_stays
):
    turn, held = held_claim(user)
    if turn_stays:
        api.do("noteAdd", "note { id }", turnId=turn["id"], text="Too curt.")
    age(agent, cypher, 10)
    keep(agent, transcriptDays=7)
    just_before(f"extraction.{writing}", lambda: run(agent))
    proposed = {"input": proposal(turn, "Finds the bridges of Porto lovely.", UNSURE[0])}

    assert api.refusal(mutation, **(proposed if mutation == "factPropose" else {"id": held["id"]}))
    assert (counts(cypher, "Turn", "Claim"), user.facts()) == ([turn_stays, 0], [])


@pytest.mark.parametrize("during_the_run", [False, True])
def test_a_session_with_no_user_that_a_newer_one_continues_leaves_that_whole(
    api, agent, cypher, just_before, during_the_run
):
    def ask(*said):
        messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]
        api.http.post(
            "/v1/chat/completions", json={"model": agent.id, "messages": messages}
        ).raise_for_status()

    def go_on():
        ask("Hello", "Noted.", "Any tyres?", "Noted.", "Any bells?")

    ask("Hello")
    ask("Hello", "Noted.", "Any tyres?")
    age(agent, cypher, 10)
    if during_the_run:
        just_before("retention.running.expire_transcripts", go_on)
    else:
        go_on()
    keep(agent, testSessionDays=7)
    run(agent)

    assert cypher("MATCH (session:Session) WHERE session.inherited_ids IS NOT NULL RETURN 1")
    assert (holders_of(cypher, "tyres"), broken(api)) == (set(), [])


def test_a_conversation_that_expires_once_matched_is_refused_and_can_be_sent_again(
    api, agent, user, model, cypher, just_before
):
    def ask(*said):
        messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]
        request = {"model": agent.id, "user": "ana", "messages": messages}
        return api.http.post("/v1/chat/completions", json=request)

    def expire():
        keep(agent, transcriptDays=7)
        run(agent)

    said = ["Any tyres?", "Noted.", "Any bells?"]
    ask(*said[:1])
    [session] = user.read("sessions { nodes { id } }")["sessions"]["nodes"]
    api.do("sessionEnd", "session { id }", id=session["id"])
    agent.settle()
    age(agent, cypher, 10)
    just_before("conversations.client_history.chat", expire)

    refused, again = ask(*said), ask(*said)

    assert (refused.status_code, again.status_code) == (409, 200)
    assert "Send the request again" in refused.text
    assert [own_words(each) for each in model.requests["chat"][-1]["messages"][1:]] == said


def test_a_user_who_comes_back_just_before_their_erasure_begins_stays(agent, user, cypher, just_before):
    user.say("I live in Quito.")
    age(agent, cypher, 100)
    keep(agent, inactiveUserDays=90)
    just_before("erasure.erasing._begin", lambda: user.add_fact("Keeps bees."))
    run(agent)

    assert counts(cypher, "Erasure") == [0]
    assert set(user.statuses()) == {"Lives in Quito.", "Keeps bees."}
