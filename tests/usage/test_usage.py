"""The scripted model reports 30 tokens in, 20 of them cached, and 12 out."""

import pytest

from memory_graph.llm.prices import cost_of
from memory_graph.model.usage import TokenCounts
from tests.support.api import eventually
from tests.support.model import Reply, tool_call

TOTALS = "callCount promptTokens replyTokens cachedTokens costUsd pricedCostUsd unpricedCallCount estimatedCallCount"
SPLIT = f"chat {{ {TOTALS} }} background {{ {TOTALS} }} total {{ {TOTALS} }}"
MINI = "openai/gpt-4o-mini"
ONE_CALL = cost_of(MINI, TokenCounts(30, 12, 20))


def usage_of(api, turn):
    return api.node(turn["id"], f"usage {{ {SPLIT} }}")["usage"]


def totals(calls, cost):
    return {
        "callCount": calls,
        "promptTokens": 30 * calls,
        "replyTokens": 12 * calls,
        "cachedTokens": 20 * calls,
        "costUsd": cost and pytest.approx(cost),
        "pricedCostUsd": pytest.approx(cost or 0),
        "unpricedCallCount": calls if cost is None else 0,
        "estimatedCallCount": 0,
    }


def test_chat_is_apart_from_background_work_and_an_unknown_price_is_unknown(serve, model):
    api = serve(chat=True, extractor=True)
    user = api.agent(model=MINI).user()
    model.script("extractor", "No JSON here.")

    turn = user.session().chat("I live in Quito and ride a tandem.")
    user.agent.settle()

    usage = usage_of(api, turn)
    assert usage["chat"] == totals(1, ONE_CALL)
    assert usage["background"] == totals(2, None)
    assert usage["total"] == totals(3, ONE_CALL) | {"costUsd": None, "unpricedCallCount": 2}
    by_model = user.agent.read("usage { byModel { model total { callCount } } }")["usage"]["byModel"]
    assert [(each["model"], each["total"]["callCount"]) for each in by_model] == [
        (MINI, 1),
        ("openai/extractor", 2),
    ]


def test_every_paid_call_of_a_turn_counts_once(api, model):
    session = api.agent(model=MINI).user().session()
    model.script("gpt-4o-mini", Reply(status=500), "", Reply(tool_calls=[tool_call("c1", "stock")]))
    request = session.input("Any bells?", idempotencyKey="once")
    for _ in range(2):
        assert api.refusal("chat", input=request)["code"] == "MODEL_FAILED"
    turn = api.do("chat", "turn { id }", input=request)
    results = {"turnId": turn["id"], "steps": [{"role": "TOOL", "toolCallId": "c1", "text": "3"}]}
    for _ in range(2):
        answered = api.do("chatContinue", f"turn {{ usage {{ {SPLIT} }} }}", input=results)

    assert answered["usage"]["chat"] == totals(3, 3 * ONE_CALL)
    assert answered["usage"]["background"] == totals(0, 0)


def test_a_streamed_reply_over_openais_api_counts(api):
    user = api.agent(model=MINI).user()
    request = {"model": user.agent.id, "user": "ana", "messages": [{"role": "user", "content": "Hi"}]}

    api.http.post("/v1/chat/completions", json=request | {"stream": True}).raise_for_status()

    assert user.read(f"usage {{ chat {{ {TOTALS} }} }}")["usage"]["chat"] == totals(1, ONE_CALL)


def test_a_callers_own_call_is_estimated_unless_it_is_reported(api, user):
    session = user.session()
    silent = session.say("Hello", "Sixteen letters.")
    reported = session.prepare("Any bells?")
    counts = {"model": "gpt-4o-mini", "promptTokens": 30, "replyTokens": 12, "cachedTokens": 20}
    for wrong in ({"replyTokens": -1}, {"cachedTokens": 31}):
        ending = {"turnId": reported["id"], "reply": "Yes.", "usage": counts | wrong}
        assert api.refusal("turnComplete", input=ending)["code"] == "INVALID"
    steps = [
        {"role": "ASSISTANT", "toolCalls": [{"id": "c1", "name": "stock"}]},
        {"role": "TOOL", "toolCallId": "c1", "text": "3"},
    ]
    for _ in range(2):
        api.do(
            "turnContinue", "turn { id }", input={"turnId": reported["id"], "steps": steps, "usage": counts}
        )
    for _ in range(2):
        session.complete(reported, "Yes.", usage=counts)

    assert usage_of(api, reported)["chat"] == totals(2, 2 * ONE_CALL)
    assert usage_of(api, silent)["chat"] == totals(1, None) | {
        "promptTokens": silent["manifest"]["tokenCount"],
        "replyTokens": 4,
        "cachedTokens": 0,
        "estimatedCallCount": 1,
    }


def test_days_and_users_add_up_after_jobs_are_folded_and_users_erased(serve, clock, cypher):
    clock.advance(hours=12 - clock().hour)  # Far from midnight.
    api = serve(chat=True, extractor=True)
    agent = api.agent(model=MINI)
    ana, ben, _ = agent.user("ana"), agent.user("ben"), agent.user("silent")
    ana.session("TEST").chat("Hello")
    ana.say("I live in Quito and ride a tandem.")
    first_day = clock().date().isoformat()
    clock.advance(days=40)
    for user in (ana, ben, ben):
        user.session("TEST").chat("Hello")
    api.agent(model=MINI).user().session("TEST").chat("Hello")
    eventually(lambda: not cypher("MATCH (job:Job {kind: 'EXTRACTION'}) RETURN job"))
    api.do("userErase", "user { id }", id=ben.id)

    by_day = "byDay { day chat { callCount } background { callCount } }"
    earlier, later = agent.read(f"usage(days: 41) {{ {by_day} }}")["usage"]["byDay"]
    assert earlier == {"day": first_day, "chat": {"callCount": 2}, "background": {"callCount": 1}}
    assert (later["day"], later["chat"]) == (clock().date().isoformat(), {"callCount": 3})
    assert agent.read(f"usage(days: 40) {{ {by_day} }}")["usage"]["byDay"][0]["day"] == later["day"]

    users = "totalCount pageInfo { endCursor } nodes { externalId usage { chat { costUsd } } }"
    first = agent.read(f"costliestUsers(first: 1) {{ {users} }}")["costliestUsers"]
    rest = agent.read(f'costliestUsers(after: "{first["pageInfo"]["endCursor"]}") {{ {users} }}')[
        "costliestUsers"
    ]
    assert first["totalCount"] == 2
    assert [
        (each["externalId"], each["usage"]["chat"]["costUsd"]) for each in first["nodes"] + rest["nodes"]
    ] == [
        ("[erased]", pytest.approx(2 * ONE_CALL)),
        ("ana", pytest.approx(ONE_CALL)),
    ]
