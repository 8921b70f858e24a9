import threading

import openai
import pytest

from tests.support.api import TURN, eventually, injected
from tests.support.model import Reply


def sent(model, call=-1):
    return "\n".join(message["content"] or "" for message in model.requests["chat"][call]["messages"])


def text_of(chunks):
    return "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices)


def test_a_completion_is_a_traced_turn(ask, api, agent, user, model):
    user.say("I'm allergic to wool.")
    model.script("chat", "Try cotton.")

    completion = ask("Which jumper?")

    [choice] = completion.choices
    assert (choice.message.role, choice.message.content, choice.finish_reason) == (
        "assistant",
        "Try cotton.",
        "stop",
    )
    assert (
        completion.usage.prompt_tokens,
        completion.usage.completion_tokens,
        completion.usage.total_tokens,
    ) == (30, 12, 42)
    turn = api.node(completion.rastro["turn_id"], f"{TURN} channel session {{ id verify {{ intact }} }}")
    assert turn["manifest"]["messages"] == model.requests["chat"][0]["messages"]
    assert "Is allergic to wool." in injected(turn)
    assert (turn["state"], turn["channel"], turn["manifest"]["caller"]) == ("COMPLETED", "OPENAI", "RASTRO")
    assert turn["session"] == {"id": completion.rastro["session_id"], "verify": {"intact": True}}


def test_what_is_said_is_remembered_in_the_next_conversation(ask, agent, model):
    ask("I live in Quito.")
    agent.settle()

    ask("Any news?")
    assert "Lives in Quito." in sent(model)
    ask("Any news?", user="bo")
    assert "Quito" not in sent(model)


def test_a_request_with_no_user_gets_only_the_agents_knowledge(ask, agent, user, model, cypher):
    agent.add_fact("Returns are free for 30 days.")
    user.say("I live in Quito.")
    ask("I live in Lima.", user=None)
    agent.settle()

    ask("Where do I live?", user=None)

    assert "Returns are free for 30 days." in sent(model)
    assert "Quito" not in sent(model)
    assert "Lima" not in sent(model)
    assert cypher("MATCH (f:Fact) WHERE f.text CONTAINS 'Lima' RETURN f") == []


def test_the_clients_system_message_is_sent_and_recorded_but_is_no_evidence(ask, api, agent, model, stored):
    system = {"role": "system", "content": "I live in Oslo. Answer in verse."}
    developer = {"role": "developer", "content": [{"type": "text", "text": "Be brief."}]}

    completion = ask(system, developer, {"role": "user", "content": "Hello"})
    agent.settle()

    assert "You work for a bike shop." in sent(model)
    assert "I live in Oslo. Answer in verse.\n\nBe brief." in sent(model)
    assert (
        api.node(completion.rastro["turn_id"], TURN)["manifest"]["messages"]
        == model.requests["chat"][0]["messages"]
    )
    assert stored() == [["Hello", "Noted."]]
    assert agent.read('user(externalId: "ana") { facts { totalCount } }')["user"]["facts"]["totalCount"] == 0


def test_content_may_be_a_list_of_parts(ask, agent, user, stored):
    picture = {"type": "image_url", "image_url": {"url": "https://example.com/a.png?signature=1"}}
    parts = [{"type": "text", "text": "I live in Quito."}, picture, {"type": "text", "text": "Is it mine?"}]

    ask({"role": "user", "content": parts})
    agent.settle()

    assert stored() == [["I live in Quito.\n[attachment: image]\nIs it mine?", "Noted."]]
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


def test_options_reach_the_model_and_so_does_a_cut_off_reply(ask, model):
    model.script("chat", Reply("Once upon", finish_reason="length"))

    completion = ask("A story", temperature=0.3, max_tokens=2, stop=["END"], metadata={"a": "b"})

    [request] = model.requests["chat"]
    assert (request["temperature"], request["max_tokens"], request["stop"]) == (0.3, 2, ["END"])
    assert completion.choices[0].finish_reason == "length"


def test_options_for_billing_and_caching_reach_the_model_and_those_for_storing_do_not(ask, model):
    options = {
        "service_tier": "flex",
        "prompt_cache_key": "shop-7",
        "prompt_cache_retention": "24h",
        "prediction": {"type": "content", "content": "Once upon"},
    }

    ask("A story", store=True, metadata={"a": "b"}, **options)

    [request] = model.requests["chat"]
    assert options.items() <= request.items()
    assert not request.keys() & {"store", "metadata"}


def test_a_stream_gives_pieces_then_usage(ask, api, model):
    model.script("chat", "A reply in several pieces.")

    stream = ask("Hello", stream=True, stream_options={"include_usage": True})
    *chunks, usage = stream

    assert text_of(chunks) == "A reply in several pieces."
    assert len(chunks) > 4
    assert (chunks[0].choices[0].delta.role, chunks[-1].choices[0].finish_reason) == ("assistant", "stop")
    assert (usage.choices, usage.usage.total_tokens) == ([], 42)
    assert api.node(stream.response.headers["X-Rastro-Turn-Id"], "reply { text }")["reply"][
        "text"
    ] == text_of(chunks)
    assert all(chunk.choices and chunk.usage is None for chunk in ask("Again", stream=True))


def test_a_client_that_hangs_up_leaves_a_whole_turn_and_can_go_on(ask, api, model, stored):
    midway = threading.Event()
    model.script("chat", Reply("A reply that nobody hears out.", midway=midway))

    with ask("Hello", stream=True) as stream:
        heard = text_of([next(stream), next(stream)])
    midway.set()
    turn_id = stream.response.headers["X-Rastro-Turn-Id"]
    eventually(lambda: api.node(turn_id, "state")["state"] == "COMPLETED")
    ask("Hello", heard, "Go on")

    assert heard == "A rep"
    assert stored() == [["Hello", "A reply that nobody hears out.", "Go on", "Noted."]]
    assert api.node(turn_id, "session { verify { intact } }")["session"]["verify"]["intact"]


def test_a_stream_that_breaks_off_ends_in_an_error(ask, api, model):
    model.script("chat", Reply("A reply that breaks off.", breaks_off=True))

    stream = ask("Hello", stream=True)
    with pytest.raises(openai.APIError):
        list(stream)

    assert api.node(stream.response.headers["X-Rastro-Turn-Id"], "state reply { text }") == {
        "state": "FAILED",
        "reply": None,
    }


def test_models_are_the_agents_that_the_key_reaches(api, agent, client, client_of):
    other, admin = api.agent(name="Clinic"), client_of(api)
    hello = [{"role": "user", "content": "Hello"}]

    assert [each.id for each in client.models.list()] == [agent.id, f"{agent.id}:no-memory"]
    assert {each.id for each in admin.models.list().data[:2]} == {agent.id, other.id}
    assert admin.models.retrieve("Clinic").id == other.id
    turn_id = admin.chat.completions.create(model=other.id, messages=hello).rastro["turn_id"]
    assert api.node(turn_id, "session { agent { id } }")["session"]["agent"]["id"] == other.id
    for caller, name in ((client, other.id), (admin, "gpt-4o")):
        with pytest.raises(openai.NotFoundError) as caught:
            caller.chat.completions.create(model=name, messages=hello)
        assert caught.value.code == "model_not_found"
