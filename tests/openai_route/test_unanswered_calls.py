"""A client may take a tool call for the answer, as Pydantic AI does with `final_result`, and send no result."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import eventually
from tests.support.model import Reply, fact, tool_call

QUITO = {"role": "user", "content": "I live in Quito."}


def call(id):
    return {"role": "assistant", "content": "", "tool_calls": [tool_call(id, "final_result", '{"ok":true}')]}


def result(id):
    return {"role": "tool", "tool_call_id": id, "content": "Final result processed."}


@pytest.fixture
def api(serve, model, request):
    model.usual["extractor"] = fact("Lives in Quito.")
    return serve(chat=True, extractor=True, tool_wait_seconds=getattr(request, "param", 0.05))


def script_calls(model, *ids):
    model.script("chat", *(Reply(tool_calls=call(id)["tool_calls"]) for id in ids))


def learned(user, model):
    user.agent.settle()
    return [each["sources"]["totalCount"] for each in user.facts()], len(model.requests["extractor"])


def test_the_message_is_extracted_from_while_the_session_runs_and_not_again_when_it_ends(
    ask, api, user, model
):
    script_calls(model, "c1")

    session_id = ask(QUITO).rastro["session_id"]

    assert learned(user, model) == ([1], 1)
    api.do("sessionEnd", "session { id }", id=session_id)
    assert learned(user, model) == ([1], 1)


@pytest.mark.parametrize("api", [3600], indirect=True)
def test_an_ordinary_tool_loop_is_extracted_from_once(ask, user, model, cypher):
    script_calls(model, "c1", "c2")

    ask(QUITO)
    ask(QUITO, call("c1"), result("c1"))
    ask(QUITO, call("c1"), result("c1"), call("c2"), result("c2"))

    assert learned(user, model) == ([1], 1)
    assert cypher("MATCH (job:Job {kind: 'EXTRACTION'}) RETURN job.state AS state") == [{"state": "DONE"}]


@pytest.mark.parametrize("api", [3600], indirect=True)
def test_a_slow_model_does_not_count_as_a_result_that_never_came(ask, user, model, cypher):
    gate = threading.Event()
    script_calls(model, "c1")
    model.script("chat", Reply("Done.", gate=gate))
    ask(QUITO)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(ask, QUITO, call("c1"), result("c1"))
        eventually(lambda: len(model.requests["chat"]) == 2)
        cypher("MATCH (job:Job {kind: 'EXTRACTION'}) SET job.due_at = datetime()")
        eventually(lambda: cypher("MATCH (job:Job {state: 'QUEUED', attempts: 1, excused: 1}) RETURN job.id"))
        gate.set()

    assert learned(user, model) == ([1], 1)


def test_slow_tools_cost_one_more_call_and_no_second_source(ask, agent, user, model):
    script_calls(model, "c1", "c2")

    for steps in [], [call("c1"), result("c1")], [call("c1"), result("c1"), call("c2"), result("c2")]:
        ask(QUITO, *steps)
        agent.settle()

    assert learned(user, model) == ([1], 2)


@pytest.mark.parametrize("who", ["ana", None])
def test_the_next_request_reaches_the_model_with_the_clients_own_result(converse, api, model, stored, who):
    script_calls(model, "c1", "c2")
    second = [QUITO, call("c1"), result("c1"), {"role": "user", "content": "Go on"}]
    third = [*second, call("c2"), result("c2"), {"role": "user", "content": "Bye"}]
    converse(QUITO, user=who)

    for history in second, third:
        turn_id = converse(*history, user=who).rastro["turn_id"]

        sent = model.requests["chat"][-1]["messages"]
        assert sent[1:] == history
        assert api.node(turn_id, "manifest { messages }")["manifest"]["messages"] == sent
    assert stored() == [["I live in Quito.", "", "Go on", "", "Bye", "Noted."]]
