"""Responses and items that a client names by id."""

import openai
import pytest

from tests.support.model import Reply, tool_call
from tests.support.responses import STOCK, response_of

THINKING_CALL = Reply("I look.", [tool_call("c1", "stock")], more={"reasoning_content": "Stock, then."})


def said(model):
    return [each["content"] for each in model.requests["chat"][-1]["messages"][1:]]


def result(text):
    return {"type": "function_call_output", "call_id": "c1", "output": text}


def references(response):
    return [{"type": "item_reference", "id": item.id} for item in response.output]


@pytest.mark.parametrize("user", ["ana", None])
def test_a_chain_of_responses_is_one_session_on_any_server(serve, runtime, client_of, model, stored, user):
    elsewhere = serve(chat=True, transcript_tokens=0)
    elsewhere.key = runtime.key
    clients, previous = [client_of(runtime), client_of(elsewhere)], None
    model.script("chat", "Hi.", THINKING_CALL, "Three.")

    for n, input in enumerate(["Hello", "Any bells?", [result("3")], "Thanks"]):
        request = {"input": input, "tools": [STOCK], "user": user, "previous_response_id": previous}
        previous = response_of(clients[n % 2], **request).id

    assert said(model) == ["Hello", "Hi.", "Any bells?", "I look.", "3", "Three.", "Thanks"]
    assert model.requests["chat"][2]["messages"][4]["reasoning_content"] == "Stock, then."
    assert stored() == [[*said(model), "Noted."]]


def test_system_messages_carry_over_once_and_instructions_do_not(respond, model):
    rule, hello = {"role": "developer", "content": "Rhyme."}, {"role": "user", "content": "Hello"}

    first = respond([rule, hello], instructions="Be brief.")
    second = respond("And?", previous_response_id=first.id)
    third = respond([rule, hello], previous_response_id=second.id, instructions="Be kind.")
    respond("So?", previous_response_id=third.id)

    systems = [request["messages"][0]["content"] for request in model.requests["chat"]]
    assert [[each.count(text) for text in ("Rhyme.", "Be brief.", "Be kind.")] for each in systems] == [
        [1, 1, 0],
        [1, 0, 0],
        [1, 0, 1],
        [1, 0, 0],
    ]


def test_an_older_response_is_followed_without_what_came_after_it(respond, model):
    first = respond("Hello")
    red = respond("In red", previous_response_id=first.id)

    blue = respond("In blue", previous_response_id=first.id)
    assert said(model) == ["Hello", "Noted.", "In blue"]
    respond("Darker", previous_response_id=red.id)
    assert said(model) == ["Hello", "Noted.", "In red", "Noted.", "Darker"]
    respond("Lighter", previous_response_id=blue.id)
    assert said(model) == ["Hello", "Noted.", "In blue", "Noted.", "Lighter"]


def test_a_call_can_be_given_another_result_and_keeps_its_reasoning(respond, model):
    model.script("chat", THINKING_CALL)
    called = respond("Any bells?", tools=[STOCK])

    for text in ("3", "4"):
        respond([result(text)], previous_response_id=called.id, tools=[STOCK])

        assert said(model)[1:] == ["I look.", text]
        assert model.requests["chat"][-1]["messages"][2]["reasoning_content"] == "Stock, then."


def test_a_result_may_come_together_with_the_next_message(respond, model):
    model.script("chat", THINKING_CALL)
    called = respond("Any bells?", tools=[STOCK])

    respond(
        [result("3"), {"role": "user", "content": "And horns?"}],
        previous_response_id=called.id,
        tools=[STOCK],
    )

    assert said(model)[:3] == ["Any bells?", "I look.", "3"]
    assert said(model)[-1].endswith("And horns?")


def test_a_chain_outlives_its_session_but_not_a_deletion(respond, api, agent, model, stored):
    first = respond("Hello")
    api.do("sessionEnd", "session { id }", id=first.rastro["session_id"])

    second = respond("Back again", previous_response_id=first.id)
    assert said(model)[:2] == ["Hello", "Noted."]
    api.do("sessionDelete", "session { id }", id=first.rastro["session_id"])
    respond("Still here", previous_response_id=second.id)

    assert said(model) == ["Back again", "Noted.", "Still here"]
    assert stored() == [["Hello", "Noted."], ["Back again", "Noted.", "Still here", "Noted."]]


def test_an_erased_fact_does_not_come_back_with_its_response(respond, api, agent, user, model, cypher):
    first = respond("I have type 1 diabetes.")
    agent.settle()
    api.act("factErase", user.facts()[0])

    respond("Any advice?", previous_response_id=first.id)

    assert "diabetes" not in str([model.requests["chat"][-1], cypher("MATCH (n) RETURN properties(n)")])


def test_item_references_stand_for_the_items(respond, model, stored):
    model.script("chat", THINKING_CALL, "Three.")
    items = [{"role": "user", "content": "Any bells?"}]

    items += [*references(respond(items, tools=[STOCK])), result("3")]
    items += [{"id": respond(items, tools=[STOCK]).output[0].id}, {"role": "user", "content": "Thanks"}]
    respond(items, tools=[STOCK])

    assert said(model) == ["Any bells?", "I look.", "3", "Three.", "Thanks"]
    assert stored() == [[*said(model), "Noted."]]


def test_no_id_crosses_users_agents_or_a_deletion(api, agent, client, client_of, respond, model):
    anas, nobodys, deleted = respond("I am Ana"), respond("I am nobody", user=None), respond("Forget this")
    api.do("sessionDelete", "session { id }", id=deleted.rastro["session_id"])
    clinic = client_of(api.with_key("RUNTIME", api.agent(name="Clinic")))
    attempts = [
        (client, "bo", anas),
        (client, None, anas),
        (client, "ana", nobodys),
        (clinic, "ana", anas),
        (clinic, None, nobodys),
        (client, "ana", deleted),
    ]

    for caller, user, response in attempts:
        with pytest.raises(openai.BadRequestError) as caught:
            caller.responses.create(input="Go on", user=user, previous_response_id=response.id)
        assert (caught.value.code, caught.value.param) == (
            "previous_response_not_found",
            "previous_response_id",
        )
        with pytest.raises(openai.NotFoundError, match=r"input\[0\]\.id"):
            caller.responses.create(
                input=[*references(response), {"role": "user", "content": "Go on"}], user=user
            )
    assert len(model.requests["chat"]) == 3


def test_an_id_that_names_no_reply_is_not_found(respond):
    response = respond("Hello")
    turn = response.id.rsplit("_", 2)[0]

    for wrong in ("resp_1", f"{turn}_0_0", f"{turn}_9_0", response.output[0].id):
        with pytest.raises(openai.BadRequestError, match="names no response"):
            respond("Go on", previous_response_id=wrong)
    with pytest.raises(openai.NotFoundError):
        respond([{"type": "item_reference", "id": response.id.replace("resp", "fc")}])
