import asyncio
import inspect
import json
import re
import threading
from contextlib import suppress

import pytest

from memory_graph.llm.library import load_litellm
from memory_graph.llm.models import Models
from memory_graph.llm.options import check_option_names
from memory_graph.model.errors import PromptTooLong, Refusal
from memory_graph.settings import Settings
from tests.support.api import eventually
from tests.support.model import Reply, tool_call
from tests.support.provider_rules import any_provider, ollama
from tests.support.providers import PROVIDERS, TOOLS, Provider

HELLO = [{"role": "user", "content": "Hello"}]
PLACES = {"gemini": "generationConfig", "bedrock": "additionalModelRequestFields", "ollama_chat": "options"}


@pytest.mark.parametrize("on_delta", [None, print])
def test_unknown_options_reach_the_provider_where_it_has_its_own(models_of, provider, on_delta):
    models = models_of(provider._replace(rules=any_provider))

    models.complete(HELLO, {"top_k": 40, "novelty": {"depth": 2}}, on_delta=on_delta)

    body = models.requests[-1].get("native", models.requests[-1])
    place = body.get(PLACES.get(provider.model.split("/")[0]), body)
    assert (place["top_k"], place["novelty"]) == (40, {"depth": 2})


def test_openais_options_for_billing_and_caching_go_to_no_other_provider(models_of, provider):
    models = models_of(provider)

    models.complete(HELLO, {"service_tier": "auto", "prompt_cache_key": "shop-7"})

    assert ("shop-7" in str(models.requests)) == provider.model.startswith(("openai/", "azure/"))


@pytest.mark.parametrize("name", ["openai/local", "azure/production"])
def test_a_model_that_litellm_does_not_know_gets_its_options_for_reasoning(models_of, name):
    models = models_of(Provider(name, any_provider))
    options = {"reasoning_effort": "low", "verbosity": "low", "thinking": {"type": "enabled"}}

    models.complete(HELLO, options)

    assert options.items() <= models.requests[-1].items()


@pytest.mark.parametrize(
    "name",
    """api_base base_url api_key api_version extra_body extra_headers headers default_headers custom_llm_provider
    deployment_id azure_ad_token aws_bedrock_runtime_endpoint aws_role_name vertex_credentials mock_response
    mock_tool_calls fallbacks num_retries model_list success_callback langfuse_host ssl_verify timeout
    drop_params litellm_system_prompt cache_control_injection_points vector_store_ids fake_stream client
    model messages tools stream model_id system contents prompt chat_template""".split(),
)
def test_no_caller_can_steer_litellm_or_replace_the_prompt(name):
    with pytest.raises(Refusal) as caught:
        check_option_names(["top_k", name])

    assert caught.value.field == name


def test_every_argument_that_litellm_reads_on_its_way_to_a_call_is_refused():
    """Finds those that a new release of LiteLLM adds and leaves out of its lists."""
    litellm = load_litellm()
    functions = litellm.completion, litellm.acompletion, litellm.utils.client, litellm.utils.function_setup
    source = "".join(map(inspect.getsource, functions))
    read = set(re.findall(r'kwargs\.(?:get|pop)\(\s*"([\w-]+)"', source))
    only_for_other_calls_and_logs = {"query", "document", "config", "session_id", "file", "image"}

    assert "success_callback" in read
    allowed = set()
    for name in read - set(litellm.OPENAI_CHAT_COMPLETION_PARAMS):
        with suppress(Refusal):
            check_option_names([name])
            allowed.add(name)
    assert allowed <= only_for_other_calls_and_logs


def test_providers_own_options_are_allowed():
    check_option_names(
        """top_k min_p repetition_penalty chat_template_kwargs enable_thinking thinking reasoning provider safe_prompt
        random_seed reasoning_format safety_settings num_ctx keep_alive think web_search_options""".split()
    )


def test_a_route_that_did_not_check_still_steers_nothing(models_of, provider, model):
    models = models_of(provider)

    with pytest.raises(Refusal, match="api_base"):
        models.complete(HELLO, {"api_base": model.url})

    assert models.requests == []


def test_a_tool_cannot_call_on_litellms_own_mcp_gateway(models_of):
    models = models_of(Provider("openai/local", any_provider))
    tools = [{"type": "mcp", "server_label": "all", "server_url": "litellm_proxy"}]

    models.complete(HELLO, {"tools": tools})

    assert [request["tools"] for request in models.requests] == [tools]


SYSTEM, BEFORE = {"role": "system", "content": "Rules."}, [*HELLO, {"role": "assistant", "content": "Hi."}]
STEPS = [
    {"role": "assistant", "content": "", "tool_calls": [tool_call("c1", "stock")]},
    {"role": "tool", "tool_call_id": "c1", "content": "3"},
]


@pytest.mark.parametrize(("name", "mark"), [("anthropic", "cache_control"), ("bedrock", "cachePoint")])
@pytest.mark.parametrize(
    ("messages", "marked"),
    [
        ([SYSTEM, *HELLO], [True, False]),
        ([SYSTEM, *BEFORE, *HELLO], [True, False, True, False]),
        ([SYSTEM, *BEFORE, *HELLO, *STEPS], [True, False, True, False, False, True]),
    ],
)
def test_claudes_stable_prefix_is_marked(models_of, name, mark, messages, marked):
    models, given = models_of(PROVIDERS[name]), json.dumps(messages)

    completion = models.complete(messages, {"tools": TOOLS})

    body = models.requests[-1]["native"]
    assert [mark in json.dumps(each) for each in (body["system"], *body["messages"])] == marked
    assert (completion.prompt_tokens, completion.cached_tokens, json.dumps(messages)) == (30, 20, given)


def test_no_other_model_gets_marks(models_of):
    old_claude = PROVIDERS["bedrock"]._replace(model="bedrock/us.anthropic.claude-3-opus-20240229-v1:0")
    others = [each for name, each in PROVIDERS.items() if name not in ("anthropic", "bedrock")]
    for provider in [old_claude, *others]:
        models = models_of(provider)

        models.complete([SYSTEM, *BEFORE, *HELLO], {})

        assert "cache" not in json.dumps(models.requests[-1])


@pytest.mark.parametrize("prefix", ["ollama", "ollama_chat"])
def test_ollamas_window_holds_the_prompt_or_it_is_refused(models_of, prefix):
    models = models_of(Provider(f"{prefix}/gemma3", ollama, ""))

    def send(words, **options):
        models.complete([SYSTEM, {"role": "user", "content": "word " * words}], options)

    for words in (10, 12_000, 10):
        send(words)
    with pytest.raises(PromptTooLong):
        send(30_000)
    send(10, num_ctx=2048)
    send(10)

    windows = [request["options"]["num_ctx"] for request in models.requests]
    assert windows == [8192, 32_768, 32_768, 65_536, 2048, 32_768]
    assert not any("was_cut" in request for request in models.requests)


@pytest.mark.usefixtures("open_ports")
def test_a_small_call_that_ends_after_a_large_one_does_not_shrink_ollamas_window(model, loop):
    provider, gate = PROVIDERS["ollama"], threading.Event()
    models = Models(Settings(_env_file=None, **provider.played_by(model)))
    model.script(provider.name, Reply("Late.", gate=gate))

    async def overlap():
        small = asyncio.create_task(models.complete(provider.model, HELLO, {}))
        await asyncio.to_thread(eventually, lambda: model.requests[provider.name])
        await models.complete(provider.model, [{"role": "user", "content": "word " * 12_000}], {})
        gate.set()
        await small
        await models.complete(provider.model, HELLO, {})

    loop.run(overlap())

    assert [each["options"]["num_ctx"] for each in model.requests[provider.name]] == [8192, 32_768, 32_768]


@pytest.mark.parametrize("name", ["mistral", "deepseek"])
def test_a_final_assistant_message_is_marked_for_the_providers_that_need_it(models_of, name):
    models = models_of(PROVIDERS[name]._replace(rules=any_provider))

    models.complete([*HELLO, {"role": "assistant", "content": "{"}], {})

    assert models.requests[-1]["messages"][-1] == {"role": "assistant", "content": "{", "prefix": True}


def test_a_stream_may_outlast_the_timeout_while_its_pieces_keep_coming(models_of, model, loop, monkeypatch):
    models, clock, heard = models_of(PROVIDERS["openai"], model_timeout_seconds=100), loop.get_loop(), []
    real_time = clock.time
    monkeypatch.setattr(clock, "time", lambda: real_time() + 40 * len(heard))
    model.usual[PROVIDERS["openai"].name] = "One two three four five six."

    assert models.complete(HELLO, {}, on_delta=heard.append).text == "One two three four five six."
    assert len(heard) > 3
