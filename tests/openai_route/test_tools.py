import json

import openai
import pytest
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

from tests.support.model import Reply, tool_call

TOOLS = [{"type": "function", "function": {"name": "stock", "parameters": {"type": "object"}}}]


def calls(*ids):
    return Reply(
        tool_calls=[tool_call(id, "stock", '{"item":"bell"}') for id in ids], finish_reason="tool_calls"
    )


def result(id, content):
    return {"role": "tool", "tool_call_id": id, "content": content}


@pytest.mark.parametrize("who", ["ana", None])
def test_a_tool_loop_is_one_turn_with_a_manifest_for_each_call(ask, api, model, stored, who):
    model.script("chat", calls("call_1", "call_2"), calls("call_3"), "Three bells.")
    said = [{"role": "user", "content": "Any bells?"}]

    while (completion := ask(*said, tools=TOOLS, user=who)).choices[0].finish_reason == "tool_calls":
        message = completion.choices[0].message
        assert message.content is None
        said += [message, *(result(call.id, f"For {call.id}") for call in message.tool_calls)]
    ask(*said, completion.choices[0].message, {"role": "user", "content": "Thanks"}, user=who)

    assert stored() == [
        ["Any bells?", "", "For call_1", "For call_2", "", "For call_3", "Three bells.", "Thanks", "Noted."]
    ]
    manifests = api.node(completion.rastro["turn_id"], "manifests { messages tools }")["manifests"]
    assert manifests == [
        {"messages": each["messages"], "tools": TOOLS} for each in model.requests["chat"][:3]
    ]


def test_a_tool_result_reports_references(ask, api, model):
    model.script("chat", calls("call_1"))
    found = {
        "references": [{"name": "Bell guide", "kind": "document", "locator": "docs/bells.pdf"}],
        "hits": 1,
    }

    call = ask("Find it", tools=TOOLS).choices[0].message
    done = ask("Find it", call, result("call_1", json.dumps(found)), tools=TOOLS)

    session = api.node(done.rastro["session_id"], "references { nodes { name kind locator } }")
    assert session["references"]["nodes"] == found["references"]


def test_results_sent_twice_call_the_model_once(ask, model, stored):
    model.script("chat", calls("call_1"), "Three.")
    call = ask("Any bells?", tools=TOOLS).choices[0].message

    replies = [
        ask("Any bells?", call, result("call_1", "3"), tools=TOOLS).choices[0].message.content for _ in "12"
    ]

    assert (replies, len(model.requests["chat"])) == (["Three.", "Three."], 2)
    assert stored() == [["Any bells?", "", "3", "Three."]]


@pytest.mark.parametrize(
    ("system", "options"),
    [("Be brief.", {"tool_choice": "none"}), ("Be brief.", {"tools": TOOLS * 2}), ("Answer now.", {})],
)
def test_results_sent_again_in_another_request_get_another_answer(converse, model, system, options):
    model.script("chat", calls("call_1"), calls("call_2"), "Three.")
    usual, asked = {"role": "system", "content": "Be brief."}, {"role": "user", "content": "Any bells?"}
    loop = asked, converse(usual, asked, tools=TOOLS).choices[0].message, result("call_1", "3")
    converse(usual, *loop, tools=TOOLS)

    again = [converse(usual | {"content": system}, *loop, **{"tools": TOOLS} | options) for _ in "12"]

    assert [each.choices[0].message.content for each in again] == ["Three.", "Three."]
    assert len(model.requests["chat"]) == 3


@pytest.mark.parametrize(
    ("made", "run", "replaces"),
    [('{"eur":500}', '{"eur":50}', True), ('{"eur":500}', '{ "eur": 500 }', False), ("", "{}", False)],
)
def test_the_model_is_sent_a_call_as_the_client_ran_it(converse, model, replaced, made, run, replaces):
    model.script("chat", Reply(tool_calls=[tool_call("c1", "stock", made)], finish_reason="tool_calls"))
    converse("Pay it", tools=TOOLS)

    call = {"role": "assistant", "tool_calls": [tool_call("c1", "stock", run)]}
    converse("Pay it", call, result("c1", "ok"), tools=TOOLS)

    [sent] = model.requests["chat"][-1]["messages"][-2]["tool_calls"]
    assert json.loads(sent["function"]["arguments"]) == json.loads(run)
    assert replaced() == ["Pay it"] * replaces


@pytest.mark.parametrize("who", ["ana", None])
@pytest.mark.parametrize("history", [("Book a table", "Sure?"), ()])
def test_the_same_step_in_another_conversation_gets_its_own_answer(ask, model, who, history):
    model.script("chat", "Order 17 is cancelled.", "Booked.")
    asked = {"role": "user", "content": "yes"}
    step = {"role": "assistant", "tool_calls": [tool_call("call_0", "stock")]}, result("call_0", "ok")
    ask("Cancel order 17", "Sure?", asked, *step, user=who, tools=TOOLS)

    other = ask(*history, asked, *step, user=who, tools=TOOLS)

    assert other.choices[0].message.content == "Booked."


def test_a_caller_with_no_user_cannot_go_on_with_anothers_tool_loop(ask, model):
    model.script("chat", calls("call_0"))
    call = ask("Cancel order 17", "Sure?", "yes", user=None, tools=TOOLS).choices[0].message

    ask("yes", call, result("call_0", "ok"), user=None, tools=TOOLS)

    assert "order 17" not in str(model.requests["chat"][-1]["messages"])


def test_a_message_said_again_after_a_failed_tool_loop_is_a_new_turn(converse, model, stored):
    model.script("chat", calls("c1"), Reply(status=500), "It is refunded.")
    asked = {"role": "user", "content": "Refund it"}
    loop = asked, converse(asked, tools=TOOLS).choices[0].message, result("c1", "Done")
    with pytest.raises(openai.InternalServerError):
        converse(*loop, tools=TOOLS)

    reply = converse(*loop, asked, tools=TOOLS).choices[0].message

    assert (reply.content, reply.tool_calls) == ("It is refunded.", None)
    assert stored() == [["Refund it", "", "Done", "Refund it", "It is refunded."]]


def test_a_call_with_the_id_and_the_result_of_the_one_before_is_a_new_step(ask, model, stored):
    model.script("chat", calls("call_0"), calls("call_0"), "Ready.")
    step = ask("Is it ready?", tools=TOOLS).choices[0].message, result("call_0", "pending")

    replies = [ask("Is it ready?", *step * count, tools=TOOLS).choices[0].message for count in (1, 1, 2, 2)]

    assert [reply.content for reply in replies] == [None, None, "Ready.", "Ready."]
    assert stored() == [["Is it ready?", "", "pending", "", "pending", "Ready."]]


def test_an_unanswered_call_with_the_id_of_an_answered_one_is_not_replayed(ask, model):
    named = {"tools": TOOLS, "extra_headers": {"X-Rastro-Session": "chat-7"}}
    model.script("chat", calls("call_0"), calls("call_0"))
    ask("Is it ready?", ask("Is it ready?", **named).choices[0].message, result("call_0", "pending"), **named)

    ask("Never mind", **named)

    assert sum("tool_calls" in each for each in model.requests["chat"][-1]["messages"]) == 1


def test_steps_that_the_client_took_by_itself_are_stored(ask, stored):
    call = {"role": "assistant", "tool_calls": [tool_call("call_1", "stock")]}

    ask("Any bells?", call, result("call_1", "3"), tools=TOOLS)

    assert stored() == [["Any bells?", "", "3", "Noted."]]


@pytest.mark.parametrize("streaming", [False, True])
def test_langchains_tool_loop(runtime, api, user, model, stored, streaming):
    @tool
    def stock(item: str) -> str:
        """How many are in stock."""
        return f"3 of {item}"

    user.add_fact("Rides a tandem.")
    model.script("chat", calls("call_1"), "Three bells.")
    options = {"streaming": streaming, "stream_usage": True, "model_kwargs": {"user": "ana"}}
    chat = ChatOpenAI(base_url=f"{runtime.url}/v1", api_key=runtime.key, model="shop", **options).bind_tools(
        [stock]
    )
    said = [SystemMessage("Be brief."), HumanMessage("Any bells?")]

    while (reply := chat.invoke(said)).tool_calls:
        said += [reply, *map(stock.invoke, reply.tool_calls)]
    chat.invoke([*said, reply, HumanMessage("Thanks")])

    assert (reply.content, reply.usage_metadata["total_tokens"]) == ("Three bells.", 42)
    assert stored() == [["Any bells?", "", "3 of bell", "Three bells.", "Thanks", "Noted."]]
    assert all("Rides a tandem." in str(request) for request in model.requests["chat"])
