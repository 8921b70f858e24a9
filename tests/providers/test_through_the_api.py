"""From OpenAI's client, through Rastro and LiteLLM, to each provider's own wire format."""

import json

import openai
import pytest

from tests.support.model import Reply, tool_call
from tests.support.providers import PROVIDERS, TOOLS

SIGNATURE = "c2lnbmVkIGJ5IHRoZSBwcm92aWRlcg=="
THINKS = {"reasoning_content": "I should look at the stock."}


@pytest.fixture
def shop(serve, model):
    class Shop:
        def __init__(self, provider):
            self.api = serve(**provider.played_by(model))
            self.agent = self.api.agent(instructions="You work for a bike shop.")
            self.client = openai.OpenAI(base_url=f"{self.api.url}/v1", api_key=self.api.key, max_retries=0)
            self.requests = model.requests[provider.name]

        def ask(self, *messages, **options):
            return self.client.chat.completions.create(
                model=self.agent.id, user="ana", messages=messages, **options
            )

        def manifests(self, turn_id, fields):
            return self.api.node(turn_id, f"manifests {{ {fields} }}")["manifests"]

    return Shop


def said(content):
    return {"role": "user", "content": content}


def gathered(stream):
    """The turn's id, and the message as a client keeps it that knows nothing of reasoning."""
    text, calls = "", {}
    for chunk in stream:
        delta = chunk.choices[0].delta
        text += delta.content or ""
        for piece in delta.tool_calls or ():
            call = calls.setdefault(piece.index, tool_call(piece.id, piece.function.name, ""))
            call["function"]["arguments"] += piece.function.arguments or ""
    return chunk.rastro["turn_id"], {"role": "assistant", "content": text, "tool_calls": [*calls.values()]}


def essence(messages):
    """Roles, words and calls. Ids and reasoning differ from format to format."""

    def words(content):
        return (
            "".join(part.get("text", "") for part in content) if isinstance(content, list) else content or ""
        )

    def calls(message):
        functions = (call["function"] for call in message.get("tool_calls") or ())
        return [(each["name"], json.loads(each["arguments"])) for each in functions]

    return [(each["role"], words(each.get("content")), calls(each)) for each in messages]


def test_a_streamed_tool_loop_with_memory_is_sent_as_its_manifests_say(shop, provider, model):
    shop = shop(provider)
    shop.agent.user("ana").say("My bike's chain snapped on the way to Mindo.")
    call = tool_call("a1b2c3d4e", "stock", '{"item": "chain"}')
    model.script(provider.name, "Hi.", Reply(tool_calls=[call], more=THINKS, signature=SIGNATURE), "Three.")
    is_claude = "claude" in provider.model
    options = {"tools": TOOLS, "stream": True, "reasoning_effort": "low" if is_claude else openai.omit}
    messages = [
        said("Hello"),
        {"role": "assistant", "content": "Hi."},
        said("Do you have a chain for my bike?"),
    ]
    shop.ask(messages[0])

    _, called = gathered(shop.ask(*messages, **options))
    result = {"role": "tool", "tool_call_id": called["tool_calls"][0]["id"], "content": "3 left"}
    turn_id, answer = gathered(shop.ask(*messages, called, result, **options))

    assert (answer["content"], model.refusals) == ("Three.", [])
    recorded = [each["messages"] for each in shop.manifests(turn_id, "messages")]
    assert [essence(request["messages"]) for request in shop.requests[1:]] == [*map(essence, recorded)]
    assert "<recalled>" in recorded[-1][3]["content"]
    step = shop.requests[-1]["messages"][-2]
    assert essence([step]) == [("assistant", "", [("stock", {"item": "chain"})])]
    if is_claude or "gemini" in provider.model:
        assert step["signatures"] == [SIGNATURE]
    if is_claude:
        assert json.dumps(shop.requests[-1]["native"]).count(THINKS["reasoning_content"]) == 1
        assert '"budget_tokens"' in json.dumps(shop.requests[-1]["native"])


def test_mistral_takes_the_turn_after_a_call_that_failed_in_a_tool_loop(shop, model):
    mistral = PROVIDERS["mistral"]
    session = shop(mistral).agent.user().session()
    model.script(mistral.name, Reply(tool_calls=[tool_call("a1b2c3d4e", "stock")]), Reply(status=500))
    turn = session.chat("In stock?", tools=TOOLS)
    results = [{"role": "TOOL", "toolCallId": "a1b2c3d4e"}]
    session.api.refusal("chatContinue", input={"turnId": turn["id"], "steps": results})

    assert session.chat("Hello?")["state"] == "COMPLETED"


@pytest.mark.parametrize("stream", [False, True])
def test_a_model_that_turns_out_to_take_no_images_gets_placeholders(shop, stream):
    shop = shop(PROVIDERS["vllm"])
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}

    def sent_with(text):
        answer = shop.ask(said([{"type": "text", "text": text}, picture]), stream=stream)
        turn_id = gathered(answer)[0] if stream else answer.rastro["turn_id"]
        return [each["attachments"][0]["sent"] for each in shop.manifests(turn_id, "attachments { sent }")]

    assert (sent_with("What is this?"), sent_with("And this?")) == ([True, False], [False])
    assert shop.requests[-1]["messages"][-1]["content"].endswith("And this?\n[attachment: image]")


def test_an_unknown_parameter_goes_on_and_is_recorded(shop):
    shop = shop(PROVIDERS["vllm"])

    turn_id = shop.ask(said("Hello"), extra_body={"top_k": 40}).rastro["turn_id"]

    assert [request["top_k"] for request in shop.requests] == [40]
    assert shop.manifests(turn_id, "options") == [{"options": {"top_k": 40}}]


@pytest.mark.parametrize(("status", "code"), [(429, "insufficient_quota"), (400, "invalid_image_format")])
def test_a_client_gets_the_providers_code_and_is_told_not_to_retry(shop, model, status, code):
    provider = PROVIDERS["openai"]
    model.script(
        provider.name, Reply(status=status, error={"error": {"message": "The reason.", "code": code}})
    )

    with pytest.raises(openai.APIStatusError, match="The reason") as caught:
        shop(provider).ask(said("Hello"))

    error = caught.value
    assert (error.status_code, error.code, error.response.headers["X-Should-Retry"]) == (
        status,
        code,
        "false",
    )
