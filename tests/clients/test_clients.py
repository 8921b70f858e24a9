"""Real clients on their defaults. `make test-clients` runs these, and `make test` does not.

Each program takes a way of calling and then the user's messages. It prints a line for each reply, with a bar
after every piece of text that it was streamed.
"""

import json

import pytest

from tests.support.model import Reply, tool_call

STREAMING = [
    ("openai_sdk.py", "responses"),
    ("openai_sdk.py", "chat"),
    ("agents_sdk.py", "responses"),
    ("agents_sdk.py", "previous-response"),
    ("agents_sdk.py", "chat"),
    ("langchain_agent.py", "chat"),
    ("langchain_agent.py", "responses"),
    ("langchain_agent.py", "previous-response"),
    ("pydantic_agent.py", "responses"),
    ("pydantic_agent.py", "chat"),
    ("vercel_ai.mjs", "responses"),
    ("vercel_ai.mjs", "unstored"),
    ("vercel_ai.mjs", "chat"),
]
PROGRAMS = sorted({program for program, _ in STREAMING})
THOUGHT = "I must look both up."


def shop_assistant(request):
    """Thinks, speaks and calls two tools at once when asked for bells, and then reports their results."""
    *_, before, last = request["messages"]
    if last["role"] == "tool":
        return f"We have {before['content']} and {last['content']}."
    if "Any bells?" not in last["content"]:
        return "Noted."
    calls = [tool_call(f"call0{item}", "stock", json.dumps({"item": item})) for item in ("bell", "horn")]
    return Reply("Let me see. ", calls, "tool_calls", more={"reasoning_content": THOUGHT})


@pytest.mark.parametrize(("program", "way"), STREAMING)
def test_a_streamed_tool_loop_and_a_fact_recalled_later(converse, agent, user, model, program, way):
    model.usual["chat"] = shop_assistant

    heard = converse(program, way, "I live in Quito. Any bells?", "Thanks")
    agent.settle()
    converse(program, way, "Any news?")

    assert [line.replace("|", "") for line in heard] == ["Let me see. We have 3 bells and 3 horns.", "Noted."]
    assert heard[0].count("|") >= 8
    _, with_results, thanks, later = (request["messages"] for request in model.requests["chat"])
    assert with_results[2]["reasoning_content"] == THOUGHT
    assert [each["role"] for each in thanks[1:]] == ["user", "assistant", "tool", "tool", "assistant", "user"]
    assert [each[0]["content"].count("Be brief.") for each in (with_results, thanks)] == [1, 1]
    assert "Lives in Quito." in json.dumps(later)
    sessions = user.read("sessions { nodes { turns { nodes { state manifests { number } } } } }")["sessions"]
    calls = [[len(turn["manifests"]) for turn in each["turns"]["nodes"]] for each in sessions["nodes"]]
    assert sorted(calls) == [[1], [2, 1]]


def form_filler(request):
    """Answers in whichever way the client asked for a typed result: by a schema, or by a tool that it never answers."""
    filled = json.dumps({"item": "bell", "count": 3})
    if request.get("response_format"):
        assert list(request["response_format"]["json_schema"]["schema"]["properties"]) == ["item", "count"]
        return filled
    name = request["tools"][-1]["function"]["name"]
    return Reply(tool_calls=[tool_call(f"call0000{len(request['messages'])}", name, filled)])


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_typed_result_and_a_fact_recalled_later(converse, agent, user, model, program):
    model.usual["chat"] = form_filler

    heard = converse(program, "typed", "I live in Quito. Any bells?", "And now?")
    agent.settle()

    assert heard == ["3 of bell", "3 of bell"]
    assert "Lives in Quito." in json.dumps(user.ask("Any news?")["manifest"]["messages"])
    assert user.read("turnCount")["turnCount"] == 3
