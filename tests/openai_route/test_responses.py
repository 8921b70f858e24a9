"""`/v1/responses`: what a request may hold, and what comes back. OpenAI's own types are the specification."""

import base64
import json
import threading

import openai
import pytest
from pydantic import BaseModel

from tests.support.model import Reply, tool_call
from tests.support.responses import STOCK, events_of, kinds

PICTURE = f"data:image/png;base64,{base64.b64encode(b'a picture').decode()}"
PDF = f"data:application/pdf;base64,{base64.b64encode(b'a file').decode()}"
both_ways = pytest.mark.parametrize("stream", [False, True])


@both_ways
def test_a_response_is_a_traced_turn_with_memory(respond, api, user, model, stream):
    user.say("I'm allergic to wool.")
    model.script("chat", "Try cotton.")

    response = respond("Which jumper?", instructions="Be brief.", stream=stream)

    assert (response.status, response.output_text, response.instructions) == (
        "completed",
        "Try cotton.",
        "Be brief.",
    )
    assert response.usage.to_dict() == {
        "input_tokens": 30,
        "input_tokens_details": {"cached_tokens": 20, "cache_write_tokens": 0},
        "output_tokens": 12,
        "output_tokens_details": {"reasoning_tokens": 5},
        "total_tokens": 42,
    }
    system, asked = sent = model.requests["chat"][0]["messages"]
    assert "You work for a bike shop.\nBe brief." in system["content"]
    assert "Is allergic to wool." in system["content"]
    assert asked["content"].endswith("Which jumper?")
    turn = api.node(response.rastro["turn_id"], "state manifest { messages } session { verify { intact } }")
    assert turn == {
        "state": "COMPLETED",
        "manifest": {"messages": sent},
        "session": {"verify": {"intact": True}},
    }


def test_items_become_messages_with_their_images_and_files(respond, model, stored):
    parts = [
        {"type": "input_text", "text": "Is it this?"},
        {"type": "input_image", "image_url": PICTURE, "detail": "low"},
        {"type": "input_file", "filename": "a.pdf", "file_data": PDF},
        {"type": "input_file", "file_id": "file-1"},
    ]

    respond(
        [
            {"role": "developer", "content": [{"type": "input_text", "text": "Be brief."}]},
            {"role": "user", "content": "Hello"},
            {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Hi."}]},
            {"type": "message", "role": "user", "content": parts},
        ]
    )

    system, *conversation = model.requests["chat"][0]["messages"]
    assert "Be brief." in system["content"]
    assert [each["content"] for each in conversation] == [
        "Hello",
        "Hi.",
        [
            {"type": "text", "text": "Is it this?"},
            {"type": "image_url", "image_url": {"url": PICTURE, "detail": "low"}},
            {"type": "file", "file": {"filename": "a.pdf", "file_data": PDF}},
            {"type": "file", "file": {"file_id": "file-1"}},
        ],
    ]
    assert stored() == [
        ["Hello", "Hi.", "Is it this?\n[attachment: image]\n[attachment: file]\n[attachment: file]", "Noted."]
    ]


def test_a_stream_has_every_event_in_order(client, model):
    calls = [tool_call("c1", "stock", '{"a":1}'), tool_call("c2", "stock")]
    model.script("chat", Reply("I look.", calls, more={"reasoning_content": "Stock, then."}))

    events = events_of(client, input="Any bells?", tools=[STOCK])

    assert kinds(events) == [
        *("created", "in_progress"),
        *("output_item.added", "reasoning_summary_part.added", "reasoning_summary_text.delta"),
        *("reasoning_summary_text.done", "reasoning_summary_part.done", "output_item.done"),
        *("output_item.added", "content_part.added", "output_text.delta", "output_text.delta"),
        *("output_text.done", "content_part.done", "output_item.done"),
        *("output_item.added", "function_call_arguments.delta", "function_call_arguments.delta") * 2,
        *("function_call_arguments.done", "output_item.done") * 2,
        "completed",
    ]
    assert (events[0].response.output, events[0].response.id) == ([], events[-1].response.id)
    thought, said, *called = events[-1].response.output
    assert (thought.summary[0].text, said.content[0].text) == ("Stock, then.", "I look.")
    assert [(each.call_id, each.name, each.arguments) for each in called] == [
        ("c1", "stock", '{"a":1}'),
        ("c2", "stock", "{}"),
    ]


def test_a_tool_call_streams_before_the_model_has_finished(client, model):
    midway = threading.Event()
    model.script(
        "chat", Reply(tool_calls=[tool_call("c1", "stock"), tool_call("c2", "stock")], midway=midway)
    )

    with client.responses.create(input="Any bells?", tools=[STOCK], stream=True) as stream:
        *_, added, delta = (next(stream) for _ in range(4))
        midway.set()
        *_, last = stream

    assert (added.item.name, added.item.arguments, delta.delta) == ("stock", "", "{")
    assert [each.call_id for each in last.response.output] == ["c1", "c2"]


@both_ways
def test_a_tool_loop_of_resent_items_is_one_turn_and_its_reasoning_goes_back(respond, model, stored, stream):
    calls = [tool_call("c1", "stock"), tool_call("c2", "stock")]
    model.script("chat", Reply("I look.", calls, more={"reasoning_content": "Stock, then."}), "Three.")
    items = [{"role": "user", "content": "Any bells?"}]

    items += respond(items, tools=[STOCK], stream=stream).output
    items += [
        {"type": "function_call_output", "call_id": each, "output": f"For {each}"} for each in ("c1", "c2")
    ]
    items += respond(items, tools=[STOCK], stream=stream).output
    respond([*items, {"role": "user", "content": "Thanks"}], tools=[STOCK], stream=stream)

    second = model.requests["chat"][1]
    assert second["tools"] == [
        {"type": "function", "function": {"name": "stock", "parameters": STOCK["parameters"]}}
    ]
    assert second["messages"][2]["reasoning_content"] == "Stock, then."
    assert stored() == [["Any bells?", "I look.", "For c1", "For c2", "Three.", "Thanks", "Noted."]]


def test_reasoning_that_only_the_client_has_goes_to_the_provider(respond, model):
    respond(
        [
            {"role": "user", "content": "Any bells?"},
            {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "I look."}]},
            {"type": "function_call", "call_id": "c1", "name": "stock", "arguments": "{}"},
            {
                "type": "function_call_output",
                "call_id": "c1",
                "output": [{"type": "input_text", "text": "3"}],
            },
        ],
        tools=[STOCK],
    )

    *_, called, result = model.requests["chat"][0]["messages"]
    assert (called["reasoning_content"], called["tool_calls"]) == ("I look.", [tool_call("c1", "stock")])
    assert (result["tool_call_id"], result["content"]) == ("c1", "3")


def test_structured_output(client, model):
    class Stock(BaseModel):
        count: int

    model.script("chat", {"count": 3})

    response = client.responses.parse(input="Any bells?", text_format=Stock)

    assert response.output_parsed == Stock(count=3)
    schema = Stock.model_json_schema() | {"additionalProperties": False}
    assert model.requests["chat"][0]["response_format"] == {
        "type": "json_schema",
        "json_schema": {"name": "Stock", "strict": True, "schema": schema},
    }


def test_options_take_their_chat_names(respond, api):
    response = respond(
        "Hello, in JSON",
        max_output_tokens=50,
        temperature=0.3,
        extra_body={"top_k": 5},
        reasoning={"effort": "low", "summary": "auto"},
        text={"format": {"type": "json_object"}, "verbosity": "low"},
        tools=[STOCK],
        tool_choice={"type": "function", "name": "stock"},
        include=["reasoning.encrypted_content"],
        store=False,
        truncation="auto",
        metadata={"order": "7"},
    )

    assert api.node(response.rastro["turn_id"], "manifest { options }")["manifest"]["options"] == {
        "max_completion_tokens": 50,
        "temperature": 0.3,
        "top_k": 5,
        "reasoning_effort": "low",
        "response_format": {"type": "json_object"},
        "verbosity": "low",
        "tool_choice": {"type": "function", "function": {"name": "stock"}},
    }
    assert (response.temperature, response.max_output_tokens, response.metadata) == (0.3, 50, {"order": "7"})


def test_the_model_is_offered_only_the_allowed_tools(respond, model):
    allowed = {"type": "allowed_tools", "mode": "required", "tools": [{"type": "function", "name": "price"}]}

    respond("Hello", tools=[STOCK, STOCK | {"name": "price"}], tool_choice=allowed)

    [request] = model.requests["chat"]
    assert ([each["function"]["name"] for each in request["tools"]], request["tool_choice"]) == (
        ["price"],
        "required",
    )


@both_ways
def test_a_refusal_is_a_part_of_its_own(respond, model, stream):
    model.script("chat", Reply(more={"refusal": "I cannot help."}))

    response = respond("Hello", stream=stream)

    [message] = response.output
    assert [part.to_dict() for part in message.content] == [{"type": "refusal", "refusal": "I cannot help."}]
    assert response.status == "completed"


@both_ways
def test_a_reply_that_was_stopped_is_incomplete_and_can_be_followed(respond, model, stream):
    model.script("chat", Reply("Once upon", finish_reason="length"), Reply(finish_reason="content_filter"))

    cut = respond("A story", stream=stream)
    filtered = respond("Go on", previous_response_id=cut.id, stream=stream)
    last = respond("Another", previous_response_id=filtered.id, stream=stream)

    assert [(each.status, each.incomplete_details.reason) for each in (cut, filtered)] == [
        ("incomplete", "max_output_tokens"),
        ("incomplete", "content_filter"),
    ]
    assert (cut.output_text, cut.output[0].status, filtered.output) == ("Once upon", "incomplete", [])
    assert (last.output_text, last.rastro["session_id"]) == ("Noted.", cut.rastro["session_id"])


def test_a_failure_has_its_status_before_the_stream_and_is_an_event_within_it(client, model):
    broken = Reply("A reply that breaks off.", breaks_off=True)
    model.script("chat", Reply(status=429), broken, broken)

    with pytest.raises(openai.RateLimitError):
        client.responses.create(input="Hello", stream=True)
    *_, error, failed = events_of(client, input="Hello")
    with pytest.raises(openai.APIError, match="The message is stored"):
        list(client.responses.create(input="Hello", stream=True))

    assert (error.type, error.code) == ("error", "model_failed")
    assert (failed.type, failed.response.status, failed.response.error.code) == (
        "response.failed",
        "failed",
        "server_error",
    )


@both_ways
def test_a_repeated_request_gets_the_same_response(respond, model, stream):
    model.script("chat", Reply("I look.", [tool_call("c1", "stock")]))

    first, again = (
        respond("Any bells?", tools=[STOCK], extra_headers={"Idempotency-Key": "1"}, stream=stream)
        for _ in "12"
    )

    assert (again.id, again.output, len(model.requests["chat"])) == (first.id, first.output, 1)


def user_says(part):
    return {"input": [{"role": "user", "content": [part]}]}


REFUSED = [
    ({"background": True}, "background", "background"),
    ({"conversation": "conv_1"}, "conversation", "previous_response_id"),
    ({"prompt": {"id": "pmpt_1"}}, "prompt", "instructions"),
    ({"context_management": [{"type": "compaction"}]}, "context_management", "does not support"),
    ({"top_logprobs": 2}, "top_logprobs", "does not support"),
    ({"include": ["message.output_text.logprobs"]}, "include", "logprobs"),
    ({"tools": [STOCK, {"type": "web_search"}]}, "tools[1].type", "web_search"),
    ({"tools": [{"type": "function"}]}, "tools[0].name", "name"),
    ({"tool_choice": {"type": "file_search"}}, "tool_choice", "does not support"),
    ({"text": {"format": {"type": "grammar"}}}, "text.format", "json_schema"),
    ({"max_output_tokens": 0}, "max_output_tokens", "greater than 0"),
    ({"api_base": "http://127.0.0.1:1"}, "api_base", "api_base"),
    ({"input": None}, "input", "missing"),
    ({"input": [7]}, "input", "dictionary"),
    ({"input": [{"type": "computer_call"}]}, "input[0].type", "computer_call"),
    ({"input": [{"role": "wizard", "content": "Hi"}]}, "input[0].role", "user"),
    ({"input": [{"role": "assistant", "content": 7}]}, "input[0].content", "text"),
    ({"input": [{"type": "function_call", "name": "stock"}]}, "input[0]", "call_id"),
    ({"input": [{"type": "function_call", "call_id": "c1", "name": "stock"}]}, "input", "c1"),
    ({"input": [{"type": "function_call_output", "call_id": "c1", "output": "3"}]}, "input", "calls"),
    (user_says({"type": "input_image", "file_id": "file_1"}), "input[0].content[0]", "file_id"),
    (
        user_says({"type": "input_file", "file_url": "http://127.0.0.1:1/a"}),
        "input[0].content[0]",
        "file_url",
    ),
]


def test_what_cannot_be_done_is_refused_by_name_and_stores_nothing(runtime, stored, model):
    for body, param, said in REFUSED:
        refused = runtime.http.post(
            "/v1/responses", content=json.dumps({"input": "Hi", "user": "ana", **body})
        )

        error = refused.json()["error"]
        assert (refused.status_code, error["param"], said in error["message"]) == (400, param, True), error
    assert (stored(), model.requests["chat"]) == ([], [])
