"""What real agents send: large tools, long histories, attachments and reasoning."""

import base64
import hashlib
import json
import threading

import pytest

from tests.support.model import Reply, tool_call

TOOLS = [
    {"type": "function", "function": {"name": "stock", "parameters": {"type": "object", "properties": {}}}}
]
ASKED = {"role": "user", "content": "In stock?"}


def picture(data):
    return {
        "type": "image_url",
        "image_url": {"url": f"data:image/png;base64,{base64.b64encode(data).decode()}"},
    }


def result(call_id, text="3"):
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def test_megabytes_of_tools_and_results_go_whole_with_memory_and_are_stored_once(
    ask, api, user, model, cypher
):
    user.say("I'm allergic to wool.")
    tools = [
        {
            "type": "function",
            "function": {**TOOLS[0]["function"], "name": f"t{n}", "description": "Looks up. " * 2000},
        }
        for n in range(50)
    ]
    call_id, listing = "call_" + "s" * 1400, "A line of the listing.\n" * 50_000
    model.script("chat", Reply(tool_calls=[tool_call(call_id, "t1")]))

    called = ask(ASKED, tools=tools).choices[0].message
    done = ask(ASKED, called.model_dump(exclude_none=True), result(call_id, listing), tools=tools)

    sent = model.requests["chat"][-1]
    assert (sent["tools"], sent["messages"][-1]) == (tools, result(call_id, listing))
    assert "Is allergic to wool." in sent["messages"][0]["content"]
    turn = api.node(done.rastro["turn_id"], "manifest { messages tools } session { verify { intact } }")
    assert turn == {
        "manifest": {"messages": sent["messages"], "tools": tools},
        "session": {"verify": {"intact": True}},
    }
    large = "MATCH (n) WHERE n.agent_id = $id AND size(n.text) > 500000 RETURN count(n) AS n"
    assert cypher(large, id=user.agent.id) == [{"n": 2}]


def test_a_long_document_goes_whole_and_its_start_is_remembered(serve, client_of, model):
    api = serve(chat=True, max_message_chars=200)
    user, text = api.agent().user(), "I live in Quito. " + "The clause goes on. " * 50 + "I work at Nordfisk."
    messages = [{"role": "system", "content": "Rules. " * 100}, {"role": "user", "content": text}]

    client_of(api).chat.completions.create(model=user.agent.id, messages=messages, user="ana")
    user.agent.settle()

    assert model.requests["chat"][0]["messages"][1:] == messages[1:]
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


@pytest.mark.parametrize("user", ["ana", None])
def test_all_the_history_that_a_client_sends_reaches_the_model(serve, client_of, model, user):
    api = serve(chat=True, transcript_tokens=20, prompt_token_budget=100)
    agent, client, messages = api.agent(), client_of(api), []
    for n in range(9):
        messages += [
            {"role": "user", "content": f"Question {n} is long enough."},
            {"role": "assistant", "content": "Noted."},
        ]

    for count in (13, 15, 17):
        client.chat.completions.create(model=agent.id, messages=messages[:count], user=user)
        agent.settle()

        assert model.requests["chat"][-1]["messages"][1:] == messages[:count]


def test_attachments_reach_the_model_in_place_and_only_their_hashes_are_kept(ask, api, model, cypher):
    sound = {
        "type": "input_audio",
        "input_audio": {"data": base64.b64encode(b"wave").decode(), "format": "wav"},
    }
    first = {"role": "user", "content": [picture(b"the first picture")]}
    second = {"role": "user", "content": [picture(b"the second picture")]}
    third = {
        "role": "user",
        "content": [{"type": "text", "text": "Before"}, sound, {"type": "text", "text": "After"}],
    }
    ask(first)
    ask(first, "Noted.", second)

    turn_id = ask(first, "Noted.", second, "Noted.", third).rastro["turn_id"]

    assert model.requests["chat"][-1]["messages"][1::2] == [first, second, third]
    assert api.node(turn_id, "manifest { attachments { kind mediaType sha256 sent } }")["manifest"][
        "attachments"
    ] == [
        {"kind": kind, "mediaType": media_type, "sha256": hashlib.sha256(data).hexdigest(), "sent": True}
        for kind, media_type, data in [
            ("image", "image/png", b"the first picture"),
            ("image", "image/png", b"the second picture"),
            ("audio", "audio/wav", b"wave"),
        ]
    ]
    assert base64.b64encode(b"the first picture").decode() not in str(
        cypher("MATCH (n) RETURN properties(n)")
    )


def shown(data):
    return {"role": "user", "content": [picture(data)]}


def test_examples_that_differ_only_in_their_pictures_each_keep_their_own(ask, model):
    cat = {"role": "assistant", "content": "cat"}
    for last in b"C", b"D":
        sent = [shown(b"A"), cat, shown(b"B"), cat, shown(last)]

        ask(*sent, user=None)

        assert model.requests["chat"][-1]["messages"][1:] == sent


def test_pictures_in_a_row_are_not_taken_for_an_earlier_one(ask, model):
    ask(shown(b"earlier"))

    ask(shown(b"A"), shown(b"B"), "Compare them")

    parts = model.requests["chat"][-1]["messages"][-1]["content"]
    assert [part for part in parts if part["type"] != "text"] == [picture(b"A"), picture(b"B")]


def test_the_manifest_records_the_options_and_usage_has_its_details(ask, api):
    completion = ask("Hello", temperature=0.3, stop=["END"])

    assert api.node(completion.rastro["turn_id"], "manifest { options }")["manifest"] == {
        "options": {"temperature": 0.3, "stop": ["END"]}
    }
    usage = completion.usage
    assert (usage.prompt_tokens_details.cached_tokens, usage.completion_tokens_details.reasoning_tokens) == (
        20,
        5,
    )


def test_a_tool_call_streams_as_it_comes(ask, model):
    midway = threading.Event()
    model.script(
        "chat", Reply(tool_calls=[tool_call("c1", "stock", "{}"), tool_call("c2", "stock")], midway=midway)
    )

    with ask(ASKED, tools=TOOLS, stream=True) as stream:
        _, opening = next(stream), next(stream)
        midway.set()
        rest = [call for chunk in stream for call in chunk.choices[0].delta.tool_calls or ()]

    [call] = opening.choices[0].delta.tool_calls
    assert (call.id, call.function.name, call.function.arguments) == ("c1", "stock", "{")
    assert [(each.index, each.function.arguments) for each in rest] == [(0, "}"), (1, "{"), (1, "}")]


@pytest.mark.parametrize("stream", [False, True])
def test_reasoning_goes_to_the_client_and_back_to_the_provider_and_is_no_memory(
    ask, api, user, model, stream
):
    thought, call = "I live in Narnia, so I look it up.", tool_call("c1", "stock")
    model.script("chat", Reply(tool_calls=[call], more={"reasoning_content": thought}))

    answer = ask(ASKED, tools=TOOLS, stream=stream)
    heard = [chunk.choices[0].delta for chunk in answer] if stream else [answer.choices[0].message]
    done = ask(ASKED, {"role": "assistant", "tool_calls": [call]}, result("c1"), tools=TOOLS)

    assert "".join(getattr(each, "reasoning_content", "") for each in heard) == thought
    assert model.requests["chat"][-1]["messages"][2]["reasoning_content"] == thought
    turn = api.node(done.rastro["turn_id"], "manifest { messages } session { id verify { intact } }")
    assert (turn["manifest"]["messages"], turn["session"]["verify"]) == (
        model.requests["chat"][-1]["messages"],
        {"intact": True},
    )
    api.do("sessionEnd", "session { id }", id=turn["session"]["id"])
    user.agent.settle()
    assert "Narnia" not in json.dumps(user.ask("Where do I live? In Narnia?")["manifest"]["injections"])


def test_reasoning_that_only_the_client_has_goes_to_the_provider(ask, model):
    called = {
        "role": "assistant",
        "tool_calls": [tool_call("c1", "stock")],
        "reasoning_content": "I look it up.",
    }

    ask(ASKED, called, result("c1"), tools=TOOLS)

    assert model.requests["chat"][0]["messages"][2]["reasoning_content"] == "I look it up."


def test_reasoning_that_may_hold_an_erased_fact_goes_with_it(ask, api, user, model, cypher):
    user.say("I have type 1 diabetes.")
    call = tool_call("c1", "stock")
    model.script(
        "chat", Reply(tool_calls=[call], more={"reasoning_content": "With their diabetes, no sugar."})
    )
    ask(ASKED, tools=TOOLS)

    api.act("factErase", user.facts()[0])
    ask(ASKED, {"role": "assistant", "tool_calls": [call]}, result("c1"), tools=TOOLS)

    assert "reasoning_content" not in model.requests["chat"][-1]["messages"][2]
    assert "sugar" not in str(cypher("MATCH (n) RETURN properties(n)"))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (Reply(more={"refusal": "I cannot help."}), ("", "I cannot help.", "stop")),
        (Reply(""), ("", "", "stop")),
        (Reply("", finish_reason="length"), ("", "", "length")),
        (Reply(finish_reason="content_filter"), ("", "", "content_filter")),
    ],
)
def test_a_refusal_or_an_empty_reply_is_passed_on(ask, model, reply, expected):
    model.usual["chat"] = reply

    [choice] = ask("Hello").choices
    pieces = [chunk.choices[0] for chunk in ask("Hola", stream=True)]

    assert (choice.message.content or "", choice.message.refusal or "", choice.finish_reason) == expected
    texts = ("".join(getattr(each.delta, name) or "" for each in pieces) for name in ("content", "refusal"))
    assert (*texts, pieces[-1].finish_reason) == expected


def test_a_search_models_citations_are_passed_on(ask, model):
    cited = {"url": "https://example.com/bells", "title": "Bells", "start_index": 0, "end_index": 5}
    annotations = [{"type": "url_citation", "url_citation": cited}]
    model.usual["chat"] = Reply("Brass rings best.", more={"annotations": annotations})

    message = ask("Which bell?").choices[0].message
    deltas = [chunk.choices[0].delta.model_dump() for chunk in ask("¿Qué timbre?", stream=True)]

    assert message.model_dump()["annotations"] == annotations
    assert [each for delta in deltas for each in delta.get("annotations") or ()] == annotations
