"""Chat completions that OpenAI takes, though they are not a user's message followed by tool steps."""

import pytest

from tests.support.model import Reply, tool_call
from tests.support.provider_rules import any_provider

STOCK = {"name": "stock", "parameters": {"type": "object", "properties": {}}}


@pytest.fixture
def lenient(model):
    """Lifts the two rules that stricter providers have against these requests, and OpenAI has not."""
    lifted = "All messages must have non-empty content", "Expected last role User or Tool"
    model.rules = lambda request: (rule for rule in any_provider(request) if not rule.startswith(lifted))


def said(model):
    return [(each["role"], each["content"]) for each in model.requests["chat"][-1]["messages"][1:]]


@pytest.mark.parametrize("empty", ["", " ", []])
@pytest.mark.usefixtures("lenient")
def test_an_empty_message_is_a_turn(ask, agent, user, stored, empty):
    user.say("I live in Quito.")
    first = {"role": "user", "content": empty}

    ask(first)
    ask(first, "Noted.", "I work at Nordfisk.")
    agent.settle()

    assert stored()[1] == [empty or "", "Noted.", "I work at Nordfisk.", "Noted."]
    assert user.statuses() == {"Lives in Quito.": "ACTIVE", "Works at Nordfisk.": "ACTIVE"}


@pytest.mark.usefixtures("lenient")
def test_a_system_message_alone_is_answered(ask, model, stored):
    completion = ask({"role": "system", "content": "Greet the customer."})

    assert "Greet the customer." in model.requests["chat"][0]["messages"][0]["content"]
    assert (completion.choices[0].message.content, stored()) == ("Noted.", [["", "Noted."]])


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.usefixtures("lenient")
def test_a_final_assistant_message_is_sent_last_for_the_model_to_go_on_from(ask, model, stored, stream):
    model.script("chat", " a time.")

    answer = ask("A story", "Once upon", stream=stream)

    heard = [chunk.choices[0].delta for chunk in answer] if stream else [answer.choices[0].message]
    assert "".join(each.content or "" for each in heard) == " a time."
    assert said(model) == [("user", "A story"), ("assistant", "Once upon")]
    assert stored() == [["A story", "Once upon", " a time."]]


@pytest.mark.usefixtures("lenient")
def test_a_reply_that_was_cut_off_is_continued_and_the_conversation_goes_on(ask, model):
    model.script("chat", Reply("Once upon", finish_reason="length"), " a time.")
    first = ask("A story")

    ask("A story", "Once upon")
    assert said(model) == [("user", "A story"), ("assistant", "Once upon")]
    last = ask("A story", "Once upon a time.", "Thanks")

    assert [role for role, _ in said(model)] == ["user", "assistant", "user"]
    assert said(model)[1][1].split() == ["Once", "upon", "a", "time."]
    assert last.rastro["session_id"] == first.rastro["session_id"]


@pytest.mark.parametrize("stream", [False, True])
def test_legacy_functions_are_tools_to_the_model_and_functions_to_the_client(ask, model, stream):
    model.script(
        "chat", Reply(tool_calls=[tool_call("c1", "stock", '{"a":1}'), tool_call("c2", "stock")]), "Three."
    )

    answer = ask("Any bells?", functions=[STOCK], function_call={"name": "stock"}, stream=stream)

    choices = [chunk.choices[0] for chunk in answer] if stream else answer.choices
    heard = [each.delta if stream else each.message for each in choices]
    calls = [each.function_call for each in heard if each.function_call]
    call = {"name": calls[0].name, "arguments": "".join(each.arguments for each in calls)}
    assert (call, choices[-1].finish_reason) == ({"name": "stock", "arguments": '{"a":1}'}, "function_call")
    assert not any(each.tool_calls for each in heard)
    [request] = model.requests["chat"]
    assert request["tools"] == [{"type": "function", "function": STOCK}]
    assert request["tool_choice"] == {"type": "function", "function": {"name": "stock"}}


def test_a_legacy_function_loop_stays_in_one_session(ask, model):
    model.script("chat", Reply(tool_calls=[tool_call("c1", "stock")]), "Three.")
    result = {"role": "function", "name": "stock", "content": "3"}

    first = ask("Any bells?", functions=[STOCK])
    loop = "Any bells?", first.choices[0].message, result
    second = ask(*loop, functions=[STOCK])
    third = ask(*loop, second.choices[0].message, "Thanks", functions=[STOCK])

    assert [(role, text) for role, text in said(model) if text] == [
        ("user", "Any bells?"),
        ("tool", "3"),
        ("assistant", "Three."),
        ("user", "Thanks"),
    ]
    assert len({each.rastro["session_id"] for each in (first, second, third)}) == 1


def test_a_functions_result_needs_no_call_before_it(ask, model):
    ask("Any bells?", {"role": "function", "name": "stock", "content": "3"}, functions=[STOCK])

    *_, called, result = model.requests["chat"][0]["messages"]
    assert (called["tool_calls"], result["content"]) == ([tool_call(result["tool_call_id"], "stock")], "3")
