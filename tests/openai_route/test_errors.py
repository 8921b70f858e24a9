import openai
import pytest

from tests.support.api import Api
from tests.support.model import Reply, tool_call

HELLO = {"role": "user", "content": "Hello"}
CALL = {"role": "assistant", "tool_calls": [tool_call("call_1", "stock")]}

BAD_REQUESTS = [
    ({"messages": []}, "messages"),
    ({"messages": [{"role": "wizard", "content": "Hi"}]}, "messages[0].role"),
    ({"messages": [{"role": ["user"], "content": "Hi"}]}, "messages[0].role"),
    ({"messages": [{"role": "user", "content": 7}]}, "messages[0].content"),
    ({"messages": [{"role": "user", "content": [{"type": "text"}]}]}, "messages[0].content[0]"),
    ({"messages": [HELLO, CALL]}, "messages"),
    ({"messages": [HELLO, {"role": "tool", "tool_call_id": "call_9", "content": "3"}]}, "messages"),
    ({"messages": [HELLO, {"role": "assistant", "tool_calls": [{}]}]}, "messages[1].tool_calls[0]"),
    ({"functions": {"name": "stock"}}, "functions"),
    ({"n": 2}, "n"),
    ({"audio": {"voice": "alloy"}}, "audio"),
    ({"temperature": 9}, "temperature"),
    ({"api_base": "http://127.0.0.1:1"}, "api_base"),
    ({"user": "a" * 5000}, "user"),
]


def test_a_bad_request_names_its_parameter_and_stores_nothing(client, stored, model):
    for body, param in BAD_REQUESTS:
        with pytest.raises(openai.BadRequestError) as caught:
            client.chat.completions.create(model="shop", messages=[HELLO], user="ana", extra_body=body)
        assert (caught.value.param, caught.value.type) == (param, "invalid_request_error")
    assert (stored(), model.requests["chat"]) == ([], [])


def test_a_body_that_is_not_json_and_an_unknown_route(runtime):
    broken = runtime.http.post("/v1/chat/completions", content="{")
    unknown = runtime.http.post("/v1/embeddings", json={})

    assert (broken.status_code, broken.json()["error"]["type"]) == (400, "invalid_request_error")
    assert (unknown.status_code, unknown.json()["error"]["code"]) == (404, "unknown_url")


def test_it_takes_a_runtime_key_or_better(api, agent, user, client_of):
    with pytest.raises(openai.AuthenticationError) as caught:
        client_of(Api(api.url, "wrong")).models.list()
    assert caught.value.code == "invalid_api_key"
    with pytest.raises(openai.PermissionDeniedError):
        client_of(api.with_key("END_USER", agent, user)).chat.completions.create(
            model="shop", messages=[HELLO]
        )


@pytest.mark.parametrize("stream", [False, True])
def test_a_providers_failure_has_its_status_and_a_retry_is_the_same_turn(ask, api, model, stored, stream):
    model.script("chat", Reply(status=429, headers={"Retry-After": "7"}), Reply(status=500), "At last.")

    with pytest.raises(openai.RateLimitError) as limited:
        ask("Hello", stream=stream)
    with pytest.raises(openai.InternalServerError):
        ask("Hello", stream=stream)
    turn_id = ask("Hello").rastro["turn_id"]

    assert limited.value.response.headers["Retry-After"] == "7"
    assert limited.value.response.headers["X-Rastro-Turn-Id"] == turn_id
    assert stored() == [["Hello", "At last."]]
    assert len(api.node(turn_id, "manifests { number }")["manifests"]) == 3


TOO_LONG = Reply("This model's maximum context length is 8192 tokens.", status=400)


def test_a_prompt_past_the_models_window_has_the_code_that_clients_look_for(ask, user, model):
    user.say("I live in Quito.")
    model.usual["chat"] = TOO_LONG

    with pytest.raises(openai.BadRequestError) as caught:
        ask("word " * 2000)

    assert caught.value.code == "context_length_exceeded"


@pytest.mark.parametrize("stream", [False, True])
def test_a_request_that_fits_only_without_memory_is_sent_without(ask, api, user, model, stored, stream):
    user.say("I live in Quito.")
    model.usual["chat"] = lambda request: TOO_LONG if "Quito" in str(request) else "Fits."

    list(ask("Hello", "Hi.", "Any news?", stream=stream))

    assert stored()[-1] == ["Hello", "Hi.", "Any news?", "Fits."]
    assert [len(request["messages"]) for request in model.requests["chat"]] == [4, 4]


def test_a_request_that_fits_only_without_replayed_turns_is_sent_without(ask, model):
    named = {"extra_headers": {"X-Rastro-Session": "chat-7"}}
    ask("First", **named)
    model.usual["chat"] = lambda request: TOO_LONG if len(request["messages"]) > 2 else "Fits."

    assert ask("Second", **named).choices[0].message.content == "Fits."


def test_a_request_to_which_nothing_was_added_is_not_sent_again(ask, model):
    model.usual["chat"] = TOO_LONG

    with pytest.raises(openai.BadRequestError):
        ask("Hello", "Hi.", "Any news?", user=None)

    assert len(model.requests["chat"]) == 1


def test_with_no_model_it_says_which_setting_to_fill_in(serve, client_of):
    api = serve()

    with pytest.raises(openai.APIStatusError, match="RASTRO_MODEL") as caught:
        client_of(api).chat.completions.create(model=api.agent().id, messages=[HELLO])

    assert caught.value.response.headers["X-Should-Retry"] == "false"
