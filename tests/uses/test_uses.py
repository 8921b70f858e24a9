import json
import threading
from types import SimpleNamespace

import pytest

from memory_graph.model.jobs import Queue
from memory_graph.queue.lanes import take_next_job
from tests.support.api import eventually
from tests.support.model import Reply

USE = "relation start end quote score method revision sentText item { id } turn { id }"
BIKE = "Rides a green Brompton folding bike."
ASKED = "Which tyres should I get?"
REPLY = "Happy to help 🚲! Your green Brompton folding bike takes small ones. Anything else?"
WORDS = "Your green Brompton folding bike takes small ones."


def uses_of(api, turn, selection=USE):
    return api.node(turn["id"], f"uses {{ {selection} }}")["uses"]


def used(api, turn):
    return {each["item"]["id"]: each["quote"] for each in uses_of(api, turn)}


def switch(agent, on):
    changed = agent.api.do("agentUpdate", "agent { findsUses }", id=agent.id, input={"findsUses": on})
    assert changed == {"findsUses": on}


@pytest.fixture
def bike(user):
    user.add_fact("Has a daughter called Irene.")
    return user.add_fact(BIKE)


@pytest.mark.parametrize("mode", ["LIVE", "TEST"])
def test_a_use_leads_from_the_words_to_the_revision_that_was_sent_and_back(api, user, bike, cypher, mode):
    session = user.session(mode)
    turn = session.prepare(ASKED)
    api.edit(bike, "Rides a red tandem.")
    session.complete(turn, REPLY)
    user.agent.settle()

    [use] = uses_of(api, turn)
    assert (use["item"]["id"], use["turn"]["id"], use["relation"]) == (bike["id"], turn["id"], "DRAWS_ON")
    assert (use["revision"], use["sentText"]) == (1, BIKE)
    assert use["quote"] == REPLY[use["start"] : use["end"]] == WORDS
    assert api.node(turn["id"], "usesMethod") == {"usesMethod": use["method"]}
    assert api.node(bike["id"], f"uses {{ totalCount nodes {{ {USE} }} }}")["uses"] == {
        "totalCount": 1,
        "nodes": [use],
    }
    assert cypher("MATCH (:Fact)-[use:USED_IN]->(:Turn) RETURN use.start AS start") == [
        {"start": use["start"]}
    ]
    assert session.read("verify { intact }") == {"verify": {"intact": True}}


def test_chat_and_the_openai_route_are_searched_too(api, user, bike, model):
    model.usual["chat"] = REPLY
    user.session().chat(ASKED)
    body = {
        "model": user.agent.id,
        "user": user.external_id,
        "messages": [{"role": "user", "content": "Tyres?"}],
    }
    assert api.http.post("/v1/chat/completions", json=body).status_code == 200
    user.agent.settle()

    uses = api.node(bike["id"], "uses { nodes { quote turn { channel } } }")["uses"]["nodes"]
    assert uses == [{"quote": WORDS, "turn": {"channel": channel}} for channel in ("GRAPHQL", "OPENAI")]


def test_what_the_conversation_holds_is_no_use_of_memory(api, user, bike):
    session = user.session("TEST")
    just_said = session.say(f"I ride a green Brompton folding bike. {ASKED}", REPLY)
    said_earlier = session.say("Sorry, which ones?", REPLY)

    assert used(api, just_said) == used(api, said_earlier) == {}


@pytest.mark.parametrize("continues", [False, True])
def test_what_a_tool_returned_is_no_use_of_memory_whenever_it_is_reported(api, user, bike, continues):
    call = {"role": "ASSISTANT", "text": "", "toolCalls": [{"id": "c1", "name": "crm", "arguments": "{}"}]}
    steps = [call, {"role": "TOOL", "text": BIKE, "toolCallId": "c1"}]
    session = user.session("TEST")
    turn = session.prepare(ASKED)
    if continues:
        api.do("turnContinue", "turn { id }", input={"turnId": turn["id"], "steps": steps})
    session.complete(turn, REPLY, steps=[] if continues else steps)
    user.agent.settle()

    assert api.node(turn["id"], "usesMethod")["usesMethod"]
    assert used(api, turn) == {}


def test_an_items_uses_are_paged_and_filtered(api, user, bike):
    turns = [user.session("TEST").say(ASKED, REPLY)["id"] for _ in range(3)]

    def page(arguments):
        found = api.node(
            bike["id"],
            f"uses({arguments}) {{ totalCount pageInfo {{ endCursor }} nodes {{ turn {{ id }} }} }}",
        )["uses"]
        return (
            found["totalCount"],
            [each["turn"]["id"] for each in found["nodes"]],
            found["pageInfo"]["endCursor"],
        )

    *first, cursor = page("first: 2")
    assert first == [3, turns[:2]]
    assert page(f"after: {json.dumps(cursor)}, relation: DRAWS_ON")[:2] == (3, turns[2:])
    assert page("last: 1")[:2] == (3, turns[2:])
    assert page("relation: CONTRADICTS")[:2] == (0, [])


def test_turns_from_while_it_was_off_are_searched_once_on_request(api, user, bike):
    switch(user.agent, False)
    turn = user.say(ASKED, REPLY)
    assert api.node(turn["id"], "usesMethod uses { quote }") == {"usesMethod": None, "uses": []}
    assert "findsUses" in api.refusal("agentFindUses", agentId=user.agent.id)["message"]

    switch(user.agent, True)
    for _ in range(2):
        api.do("agentFindUses", "agent { id }", agentId=user.agent.id)
        user.agent.settle()

    assert used(api, turn) == {bike["id"]: WORDS}
    kinds = [job["kind"] for job in user.agent.read("jobs { nodes { kind } }")["jobs"]["nodes"]]
    assert kinds == ["EXTRACTION", "PAST_USES", "USES", "PAST_USES"]


def test_a_search_that_is_under_way_holds_up_no_other_job(serve):
    api = serve(sweep_seconds=600)
    services, user = api.server.services, api.agent().user()
    user.add_fact(BIKE)
    wake = services.wake
    services.wake = lambda job: job.queue == Queue.USES or wake(job)
    session = user.session()
    session.complete(session.prepare(ASKED), REPLY)
    assert api.server.call(take_next_job, user.id, Queue.USES).job.kind == "USES"

    session.complete(session.prepare("I live in Quito."))
    api.do("sessionEnd", "session { id }", id=session.id)

    eventually(lambda: session.read("postProcessedAt")["postProcessedAt"])
    assert "Lives in Quito." in user.statuses()


def test_a_search_neither_waits_for_an_extraction_nor_frees_its_lane(modelled_user, model):
    user, gate = modelled_user, threading.Event()
    bike = user.add_fact(BIKE)
    model.usual["extractor"] = Reply('{"facts": []}', gate=gate)
    session = user.session()
    session.complete(session.prepare("Hello there, I need advice."))
    eventually(lambda: model.requests["extractor"])
    turn = session.complete(session.prepare(ASKED), REPLY)

    assert eventually(lambda: used(user.api, turn)) == {bike["id"]: WORDS}
    assert user.api.server.call(take_next_job, user.id) is None
    gate.set()
    user.agent.settle()


def test_an_end_user_sees_no_use_and_a_backend_sees_its_turns(api, user, bike):
    session = user.session()
    turn = session.say(ASKED, REPLY)
    query = "query ($id: ID!) { viewer { session(id: $id) { turns { nodes { uses { quote } } } } } }"

    refused = api.with_key("END_USER", user.agent, user).send(query, id=session.id)
    assert refused["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    backend = api.with_key("RUNTIME", user.agent)
    assert backend("query ($id: ID!) { turn(id: $id) { uses { quote } } }", id=turn["id"]) == {
        "uses": [{"quote": WORDS}]
    }


def test_erasure_takes_the_uses_of_what_it_erases_and_none_comes_back(api, user, bike, cypher):
    policy = user.agent.add_fact("Repairs carry a warranty of ninety days.")
    warranty = "Repairs carry a ninety days warranty."
    turn = user.say(ASKED, f"{WORDS} {warranty}")
    assert used(api, turn) == {bike["id"]: WORDS, policy["id"]: warranty}

    api.do("factErase", "fact { id }", id=bike["id"])
    assert used(api, turn) == {policy["id"]: warranty}
    cypher("MATCH (turn:Turn) REMOVE turn.uses_method")
    api.do("agentFindUses", "agent { id }", agentId=user.agent.id)
    user.agent.settle()
    assert used(api, turn) == {policy["id"]: warranty}

    api.do("userErase", "user { id }", id=user.id)
    assert cypher("MATCH ()-[use:USED_IN]->() RETURN use") == []


def test_a_providers_embedder_is_sent_no_clause(api, user, bike, embedder):
    embedded = []

    async def embed(texts):
        embedded.extend(texts)
        return await embedder.embed(texts)

    session = user.session("TEST")
    turn = session.prepare(ASKED)
    api.server.services.embedder = SimpleNamespace(name="openai/embedder", embed=embed)
    session.complete(turn, REPLY)
    user.agent.settle()

    assert used(api, turn) == {bike["id"]: WORDS}
    assert WORDS not in embedded
