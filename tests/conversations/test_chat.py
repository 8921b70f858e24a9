import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import ERRORS, TURN, eventually
from tests.support.model import Reply, tool_call
from tests.support.ports import spare_port

STREAM = f"subscription ($input: TurnInput!) {{ chat(input: $input) {{ delta turn {{ {TURN} }} {ERRORS} }} }}"
TOOLS = [
    {"type": "function", "function": {"name": "lookup", "parameters": {"type": "object", "properties": {}}}}
]


def test_the_manifest_is_the_prompt_that_the_model_received(user, model):
    user.say("I'm allergic to wool.")
    session = user.session()
    session.chat("Hello")
    model.script("chat", "Try the fleece.")
    turn = session.chat("Which jumper has no wool?")

    assert turn["reply"] == {"text": "Try the fleece."}
    assert turn["manifest"]["messages"] == model.requests["chat"][-1]["messages"]
    assert (turn["manifest"]["caller"], turn["manifest"]["model"]) == ("RASTRO", "openai/chat")


def test_with_no_model_chat_names_the_setting_and_stores_nothing(serve):
    api = serve()
    session = api.agent().user().session()
    error = api.refusal("chat", input=session.input("Hello"))

    assert error["code"] == "MODEL_NOT_CONFIGURED"
    assert "RASTRO_MODEL" in error["message"]
    assert session.turns("id") == []


def test_an_agent_may_name_its_own_model(api, model):
    api.agent(model="openai/own").user().session().chat("Hello")

    assert list(model.requests) == ["own"]


@pytest.mark.parametrize("key", [None, "retry-me"])
def test_a_failed_call_keeps_the_message_and_a_retry_builds_a_new_manifest(api, user, model, key):
    session = user.session()
    model.script("chat", Reply("Your key sk-leaked is bad", status=500))
    failed = api.attempt("chat", f"turn {{ {TURN} }}", input=session.input("Hello", idempotencyKey=key))

    assert [error["code"] for error in failed["userErrors"]] == ["MODEL_FAILED"]
    assert "sk-leaked" not in str(failed)
    assert session.turns("state userMessage { text } reply { text } manifests { number }") == [
        {"state": "FAILED", "userMessage": {"text": "Hello"}, "reply": None, "manifests": [{"number": 1}]}
    ]

    user.say("I live in Quito.")
    retried = session.chat("Hello", idempotencyKey=key)

    assert (retried["id"], retried["state"], retried["error"]) == (failed["turn"]["id"], "COMPLETED", None)
    [turn] = session.turns("manifests { factCount messages }")
    assert [each["factCount"] for each in turn["manifests"]] == [0, 1]
    assert [each["messages"] for each in turn["manifests"]] == [r["messages"] for r in model.requests["chat"]]


def test_each_kind_of_failure_says_what_to_do(serve, model):
    def message(**settings):
        api = serve(chat=True, **settings)
        return api.refusal("chat", input=api.agent().user().session().input("Hello"))["message"]

    gate = threading.Event()
    model.script("chat", Reply(status=401), "", Reply("Late", gate=gate))
    assert "RASTRO_MODEL_API_KEY" in message()
    assert "empty reply" in message()
    assert "RASTRO_MODEL_TIMEOUT_SECONDS" in message(model_timeout_seconds=0.3)
    assert "RASTRO_MODEL_API_BASE" in message(model_api_base=f"http://127.0.0.1:{spare_port()}/v1")
    assert "provider/model" in message(model="no-such-model")
    gate.set()


def test_a_repeat_during_the_call_waits_for_the_first_result(user, model):
    session, gate = user.session(), threading.Event()
    model.script("chat", Reply("Only once.", gate=gate))
    with ThreadPoolExecutor(3) as pool:
        turns = [pool.submit(session.chat, "Hello", idempotencyKey="k") for _ in range(3)]
        eventually(lambda: model.requests["chat"])
        assert session.turns("state manifests { number }") == [
            {"state": "CALLING", "manifests": [{"number": 1}]}
        ]
        gate.set()

    assert [turn.result()["reply"]["text"] for turn in turns] == ["Only once."] * 3
    assert len(model.requests["chat"]) == 1


def test_a_tool_loop_records_every_call(api, user, model):
    session = user.session()
    model.script("chat", Reply(tool_calls=[tool_call("c1", "lookup"), tool_call("c2", "lookup")]), "Shipped.")
    turn = session.chat("Where is my order?", tools=TOOLS)
    assert (turn["state"], turn["reply"], turn["manifest"]["tools"]) == ("AWAITING_TOOLS", None, TOOLS)

    results = [{"role": "TOOL", "toolCallId": id, "text": "shipped"} for id in ("c1", "c2")]
    assert (
        api.refusal("chatContinue", input={"turnId": turn["id"], "steps": results[:1]})["code"] == "INVALID"
    )
    done = api.do(
        "chatContinue",
        "turn { reply { text } manifests { messages } }",
        input={"turnId": turn["id"], "steps": results},
    )

    assert done["reply"] == {"text": "Shipped."}
    assert [each["messages"] for each in done["manifests"]] == [r["messages"] for r in model.requests["chat"]]
    assert model.requests["chat"][0]["tools"] == TOOLS


def test_tool_calls_that_were_never_answered_are_not_replayed(user, model):
    session = user.session()
    model.script("chat", Reply(tool_calls=[tool_call("c1", "lookup")]))
    session.chat("Where is my order?", tools=TOOLS)

    assert session.chat("Never mind")["manifest"]["messages"][1:] == [
        {"role": "user", "content": "Where is my order?\n\nNever mind"}
    ]


def test_roles_alternate_after_a_call_that_failed_on_tool_results(api, user, model):
    session = user.session()
    model.script("chat", Reply(tool_calls=[tool_call("c1", "lookup")]), Reply(status=500))
    turn = session.chat("Where is my order?", tools=TOOLS)
    api.refusal("chatContinue", input={"turnId": turn["id"], "steps": [{"role": "TOOL", "toolCallId": "c1"}]})

    sent = session.chat("Never mind")["manifest"]["messages"]

    assert [each["role"] for each in sent] == ["system", "user", "assistant", "tool", "assistant", "user"]
    assert session.read("verify { intact }") == {"verify": {"intact": True}}


def test_a_reply_streams_and_ends_with_its_turn(api, user, model):
    model.script("chat", "Try the fleece, in red.")
    with api.subscription(STREAM, input=user.session().input("Hello")) as stream:
        *pieces, last = stream

    assert len(pieces) > 1
    assert (
        "".join(piece["delta"] for piece in pieces)
        == last["turn"]["reply"]["text"]
        == "Try the fleece, in red."
    )
    assert last["turn"]["manifest"]["messages"] == model.requests["chat"][0]["messages"]


def test_a_stream_reports_a_refusal(api, user):
    with api.subscription(STREAM, input=user.session().input("")) as stream:
        [event] = stream

    assert (event["turn"], event["userErrors"][0]["code"]) == (None, "INVALID")


def test_a_turn_is_completed_after_its_subscriber_leaves(api, user, model):
    session, gate = user.session(), threading.Event()
    model.script("chat", Reply("Still here.", gate=gate))
    with api.subscription(STREAM, input=session.input("Hello")):
        eventually(lambda: model.requests["chat"])
    gate.set()

    assert eventually(lambda: session.turns("reply { text }")[0]["reply"]) == {"text": "Still here."}


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("a <|endoftext|> b", "a <|endoftext|> b"), ("a \x00 b", "a \x00 b"), ("a \ud83d b", "a \ufffd b")],
    ids=["special token", "NUL", "half an emoji"],
)
def test_odd_text_from_either_side_is_just_text(api, user, model, sent, kept):
    session = user.session()
    model.usual["chat"] = sent
    turn = session.chat(sent)
    with api.subscription(STREAM, input=session.input(sent)) as stream:
        streamed = list(stream)[-1]["turn"]
    user.agent.settle()

    for each in (turn, streamed):
        assert (each["userMessage"]["text"], each["reply"]["text"]) == (kept, kept)
    assert session.read("verify { intact } agent { failedJobCount }") == {
        "verify": {"intact": True},
        "agent": {"failedJobCount": 0},
    }
