"""Who a request's user is, and requests with no memory."""

import openai
import pytest

from tests.support.model import Reply, tool_call

HELLO = [{"role": "user", "content": "Hello"}]
WITHOUT_MEMORY = [{"model": "shop:no-memory"}, {"model": "shop", "extra_headers": {"X-Rastro-Memory": "off"}}]


def user_of(api, reply):
    user = api.node(reply["rastro"]["session_id"], "user { externalId }")["user"]
    return user and user["externalId"]


@pytest.mark.parametrize(
    ("path", "asked"), [("/v1/chat/completions", {"messages": HELLO}), ("/v1/responses", {"input": "Hello"})]
)
def test_the_user_comes_from_the_configured_header_the_body_or_open_webui(serve, path, asked):
    api = serve(chat=True, user_header="X-Forwarded-User")
    asked = asked | {"model": api.agent().id}
    open_webui = {"X-OpenWebUI-User-Id": "cy"}

    for headers, body, expected in [
        (open_webui, {}, "cy"),
        (open_webui, {"user": "bo"}, "bo"),
        (open_webui | {"x-forwarded-user": "ana"}, {"user": "bo"}, "ana"),
        ({"X-Forwarded-User": "josé".encode()}, {}, "josé"),
        ({"X-Forwarded-User": "josé".encode("latin-1")}, {}, "josé"),
        ({"X-OpenWebUI-User-Id": ""}, {}, None),
    ]:
        assert user_of(api, api.http.post(path, json=asked | body, headers=headers).json()) == expected


def test_a_bad_header_is_refused_by_name(ask):
    for name, value in [("X-Rastro-Memory", "maybe"), ("X-OpenWebUI-User-Id", "a" * 5000)]:
        with pytest.raises(openai.BadRequestError) as caught:
            ask("Hello", user=None, extra_headers={name: value})
        assert caught.value.param == name


@pytest.mark.parametrize("how", WITHOUT_MEMORY)
def test_a_request_without_memory_reads_and_writes_none(client, api, agent, user, model, how):
    agent.add_fact("Returns are free for 30 days.")
    user.say("I live in Quito.")
    task = "I work at Nordfisk. Give this chat a title."

    titled = client.chat.completions.create(messages=[{"role": "user", "content": task}], user="ana", **how)
    client.responses.create(input=task, user="ana", **how)
    api.do("sessionEnd", "session { id }", id=titled.rastro["session_id"])
    agent.settle()

    for request in model.requests["chat"]:
        system, asked = request["messages"]
        assert ("Quito" in system["content"], "Returns" in system["content"], asked["content"]) == (
            False,
            False,
            task,
        )
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}
    assert "Nordfisk" not in str(user.ask("Where do I work? At Nordfisk? A title?")["manifest"]["injections"])


def test_it_is_erased_with_its_user(client, api, user, cypher):
    client.responses.create(model="shop:no-memory", input="I work at Nordfisk.", user="ana")

    api.do("userErase", "user { id }", id=user.id)
    user.agent.settle()

    assert "Nordfisk" not in str(cypher("MATCH (n) RETURN properties(n)"))


def test_it_never_joins_or_replaces_a_conversation_that_has_memory(ask, agent, user, stored):
    named, off = {"X-Rastro-Session": "chat-1"}, {"X-Rastro-Memory": "off"}
    ask("I live in Quito.", extra_headers=named)

    ask("I live in Quito.", extra_headers=off)
    ask("I live in Quito.", "Noted.", "I work at Nordfisk.", extra_headers=named | off)
    ask("I live in Quito.", "Noted.", "I'm allergic to wool.")
    agent.settle()

    assert stored()[0] == ["I live in Quito.", "Noted.", "I'm allergic to wool.", "Noted."]
    assert user.statuses() == {"Lives in Quito.": "ACTIVE", "Is allergic to wool.": "ACTIVE"}


def test_what_was_said_without_memory_is_not_learned_when_memory_is_back(ask, agent, user, model):
    ask("I work at Nordfisk.", extra_headers={"X-Rastro-Memory": "off"})

    ask("I work at Nordfisk.", "Noted.", "I live in Quito.")
    agent.settle()

    assert model.requests["chat"][-1]["messages"][1]["content"] == "I work at Nordfisk."
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


def test_a_tool_loop_and_a_chain_work_without_memory(respond, model, stored):
    model.script("chat", Reply(tool_calls=[tool_call("c1", "stock")]), "Three.")
    options = {"tools": [{"type": "function", "name": "stock"}], "extra_headers": {"X-Rastro-Memory": "off"}}
    previous = None

    for input in ("Any bells?", [{"type": "function_call_output", "call_id": "c1", "output": "3"}], "Thanks"):
        previous = respond(input, previous_response_id=previous, **options).id

    assert stored() == [["Any bells?", "", "3", "Three.", "Thanks", "Noted."]]


def test_the_alias_is_a_model_for_any_key(api, agent, client_of):
    admin = client_of(api)

    alias = admin.models.retrieve("Shop:no-memory")

    assert (alias.id, alias.name) == (f"{agent.id}:no-memory", "Shop (no memory)")
    assert admin.chat.completions.create(model=alias.id, messages=HELLO).model == alias.id
