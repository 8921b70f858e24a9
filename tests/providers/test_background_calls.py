import json

import pytest

from memory_graph.extraction import by_model
from memory_graph.model.errors import ModelError
from memory_graph.queue.asking import reply_in
from tests.support.model import Reply, fact
from tests.support.provider_rules import any_provider
from tests.support.providers import PROVIDERS, Provider

FACT = fact("Lives in Quito.")
LOCAL = Provider("openai/local", any_provider)
THINKING = Reply("", finish_reason="length", more={"reasoning_content": "Let me think."})


def extract(models):
    completion = models.complete_as_json(by_model.INSTRUCTIONS, {}, by_model.Reply.model_json_schema())
    return reply_in(completion, "the model", by_model.Reply).facts


def limit_of(request):
    return request.get("max_completion_tokens") or request.get("max_tokens")


def test_an_extraction_works_and_the_next_takes_one_call(models_of, provider, model):
    models = models_of(provider)
    model.usual[provider.name] = FACT

    assert extract(models) == FACT["facts"]
    refused, calls = len(model.refusals), len(models.requests)
    assert extract(models) == FACT["facts"]

    assert (len(model.refusals), len(models.requests)) == (refused, calls + 1)
    assert refused == {"azure": 2, "deepseek": 1, "groq": 1, "hosted_vllm": 1}.get(
        provider.model.split("/")[0], 0
    )


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("azure", (None, 4000, "json_schema")),
        ("deepseek", (0, 4000, "json_object")),
        ("vllm", (0, None, "json_schema")),
    ],
)
def test_only_what_was_refused_is_given_up(models_of, model, name, kept):
    models = models_of(PROVIDERS[name])
    model.usual[PROVIDERS[name].name] = FACT

    extract(models)

    last = models.requests[-1]
    assert (last.get("temperature"), limit_of(last), last["response_format"]["type"]) == kept


@pytest.mark.parametrize("name", ["openai", "anthropic", "gemini", "bedrock", "mistral", "ollama"])
def test_the_schema_arrives_where_a_provider_takes_one(models_of, model, name):
    models = models_of(PROVIDERS[name])
    model.usual[PROVIDERS[name].name] = FACT

    extract(models)

    assert '"conflicts_with": {' in json.dumps(models.requests[-1]).replace("\\", "")


def test_reasoning_that_uses_up_the_output_gets_more_room_from_then_on(models_of, provider, model):
    models = models_of(provider)
    model.usual[provider.name] = lambda request: THINKING if limit_of(request) == 4000 else FACT

    assert extract(models) == FACT["facts"]
    calls = len(models.requests)
    assert extract(models) == FACT["facts"]

    assert len(models.requests) == calls + 1
    # Groq's model and vLLM's allow less than that, and keep to their own limits.
    assert limit_of(models.requests[-1]) == (
        None if provider.model.startswith(("groq", "hosted")) else 32_000
    )


def test_the_tokens_of_a_reply_that_was_cut_off_are_counted(models_of, model):
    model.script("local", THINKING, FACT)

    assert models_of(LOCAL).complete_as_json("Reply with JSON.", {}, {}).tokens == 84


def test_reasoning_that_never_ends_names_its_setting(models_of, model):
    models = models_of(LOCAL, job_reasoning_tokens=1000)
    model.usual["local"] = THINKING

    with pytest.raises(ModelError, match="RASTRO_JOB_REASONING_TOKENS"):
        extract(models)

    assert [limit_of(request) for request in models.requests] == [4000, 5000]


def test_a_refusal_that_names_nothing_is_met_with_the_plainest_request(models_of, model):
    models = models_of(LOCAL)
    model.usual["local"] = lambda request: (
        Reply("Nope.", status=422) if "response_format" in request else FACT
    )

    assert extract(models) == FACT["facts"]
    assert [limit_of(request) for request in models.requests] == [4000, 4000]


@pytest.mark.parametrize(("status", "calls"), [(400, 2), (401, 1), (429, 1), (500, 1)])
def test_nothing_is_learned_from_a_call_that_fails_anyway(models_of, model, status, calls):
    models = models_of(LOCAL)
    model.usual["local"] = Reply(status=status)
    with pytest.raises(ModelError):
        extract(models)
    model.usual["local"] = FACT

    extract(models)

    assert (len(models.requests), models.requests[-1]) == (calls + 1, models.requests[0])


def test_only_a_retry_leaves_temperature_0(models_of):
    models = models_of(LOCAL)
    for is_retry in (False, True, False):
        models.complete_as_json("Reply with JSON.", {}, {}, is_retry=is_retry)

    assert [request.get("temperature") for request in models.requests] == [0, None, 0]


def test_a_replay_works(models_of, provider, model):
    assert models_of(provider).complete_again([{"role": "user", "content": "Hello"}], None).text == "Noted."
