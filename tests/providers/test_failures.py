"""The errors' bodies have each provider's documented or reported shape."""

import pytest

from memory_graph.llm.endpoints import Purpose
from memory_graph.model.errors import ModelError, PromptTooLong, QuotaExhausted, RateLimited
from tests.support.model import Reply
from tests.support.ports import spare_port
from tests.support.provider_rules import any_provider
from tests.support.providers import KEY, PROVIDERS, Provider

SAID = "My name is Ana Quispe, and I was treated for lupus in 2019.\n我每周二晚上都在体育馆和朋友打羽毛球"
LOCAL = Provider("openai/local", any_provider)


@pytest.fixture
def failure(models_of, model):
    def of(provider, reply, said=SAID, **how):
        model.script(provider.name, reply)
        with pytest.raises(ModelError) as caught:
            models_of(provider).complete([{"role": "user", "content": said}], {}, **how)
        return caught.value

    return of


def coded(status, code, reason, **more):
    body = {"error": {"message": reason, "type": "invalid_request_error", "code": code}}
    return Reply(status=status, error=body, **more)


def geminis_quota(quota_id):
    details = [{"violations": [{"quotaId": quota_id}]}, {"retryDelay": "26s"}]
    reason = "You exceeded your current quota, please check your plan and billing details."
    error = {"code": 429, "message": reason, "status": "RESOURCE_EXHAUSTED", "details": details}
    return Reply(status=429, error={"error": error})


@pytest.mark.parametrize("on_delta", [None, print])
def test_the_providers_reason_is_passed_on(failure, provider, on_delta):
    error = failure(provider, Reply("Tool names must be unique.", status=400), on_delta=on_delta)

    assert (type(error), error.status, error.retryable) == (ModelError, 400, False)
    assert error.reason == "Tool names must be unique"
    assert str(error).endswith("): Tool names must be unique.")


@pytest.mark.parametrize(
    ("name", "reply", "told"),
    [
        ("azure", coded(400, "content_filter", "It was filtered."), "(400 content_filter): It was filtered."),
        ("anthropic", Reply("Bad.", status=400), "(400 invalid_request_error): Bad."),
        ("gemini", Reply("Bad.", status=400), "(400 INVALID_ARGUMENT): Bad."),
        (
            "mistral",
            Reply(
                status=422,
                error={
                    "message": {"detail": [{"loc": ["body", "top_k"], "msg": "Not permitted", "input": SAID}]}
                },
            ),
            "(422): body.top_k: Not permitted.",
        ),
    ],
)
def test_the_providers_code_is_passed_on(failure, name, reply, told):
    assert str(failure(PROVIDERS[name], reply)).endswith(told)


@pytest.mark.parametrize(
    ("reason", "left"),
    [
        (f"Incorrect key provided: {KEY}. Get one", "Incorrect key provided: … Get one"),
        ("Incorrect key provided: a-dum*****4711. Get one", "Incorrect key provided: … Get one"),
        (f"Could not parse {SAID} as a template", "Could not parse … as a template"),
        ("Flagged: I was treated for lupus (health)", "Flagged: … (health)"),
        ("Unknown word 'lupus' in 'messages[0].content'", "Unknown word … in 'messages[0].content'"),
        ('Cannot read "Ana Quispe" here', "Cannot read … here"),
        ("Bad input: 'My name is An", "Bad input: …"),
        (f"1 validation error: {[{'input': SAID}]}", "1 validation error: …"),
        (f"Bad text {SAID.encode('unicode_escape')!r} here", "Bad text … here"),
        ("Bad text 我每周二晚上都在体育馆和朋友打羽毛球 here", "Bad text … here"),
        ("Bad text 体育馆和朋友打羽毛球 here", "Bad text … here"),
        ("Timeout while downloading https://shop.example/a.png?sig=1", "Timeout while downloading …"),
    ],
)
def test_neither_the_key_nor_the_prompt_is_passed_on(failure, reason, left):
    assert failure(LOCAL, Reply(reason, status=400)).reason == left


def test_a_short_message_is_not_passed_on_either(failure):
    assert (
        failure(LOCAL, Reply("Flagged: I'm gay (1)", status=400), said="I'm gay").reason == "Flagged: … (1)"
    )


TOO_LONG = [
    ("openai", coded(400, "context_length_exceeded", "Your input exceeds the context window of this model.")),
    ("openai", coded(429, "rate_limit_exceeded", "Request too large for gpt-5-mini on tokens per min (TPM).")),
    ("azure", coded(400, "context_length_exceeded", "Input tokens exceed the configured limit of 272000.")),
    ("anthropic", Reply("prompt is too long: 213462 tokens > 200000 maximum", status=400)),
    ("anthropic", Reply("Request exceeds the maximum allowed number of bytes.", status=413)),
    ("gemini", Reply("The input token count (1196265) exceeds the maximum number of tokens allowed.", status=400)),
    ("bedrock", Reply("Input is too long for requested model.", status=400)),
    ("deepseek", Reply("This model's maximum context length is 131072 tokens.", status=400)),
    ("mistral", Reply("40000 tokens, too large for model with 32768 maximum context length", status=400)),
    ("groq", Reply("Please reduce the length of the messages or completion.", status=400)),
    ("groq", coded(413, "rate_limit_exceeded", "Request too large for model on tokens per minute (TPM).")),
    ("ollama", Reply("the input length exceeds the context length", status=400)),
    ("ollama", Reply("request (9000 tokens) exceeds the available context size (8192 tokens)", status=400)),
    ("vllm", Reply("The decoder prompt (length 5000) is longer than the maximum model length of 4096.", status=400)),
]  # fmt: skip


@pytest.mark.parametrize("on_delta", [None, print])
@pytest.mark.parametrize(("name", "reply"), TOO_LONG)
def test_each_providers_too_long_is_recognised(failure, name, reply, on_delta):
    error = failure(PROVIDERS[name], reply, on_delta=on_delta)

    assert (type(error), error.retryable) == (PromptTooLong, False)


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("openai", coded(429, "insufficient_quota", "You exceeded your current quota.")),
        ("anthropic", Reply("Your credit balance is too low to access the Anthropic API.", status=400)),
        ("anthropic", Reply("You have reached your specified API usage limits.", status=400)),
        ("gemini", geminis_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")),
        ("bedrock", Reply("Too many tokens per day, please wait before trying again.", status=429)),
        ("deepseek", Reply("Insufficient Balance", status=402)),
    ],
)
def test_an_exhausted_quota_is_not_waited_out(failure, name, reply):
    error = failure(PROVIDERS[name], reply)

    assert (type(error), error.retryable) == (QuotaExhausted, False)


@pytest.mark.parametrize(
    ("name", "reply", "wait"),
    [
        *((name, Reply("Slow down.", status=429, headers={"Retry-After": "7"}), 7) for name in PROVIDERS),
        ("gemini", geminis_quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier"), 26),
        ("bedrock", Reply("Too many tokens, please wait before trying again.", status=429), None),
        (
            "anthropic",
            Reply("Rate limit reached. Reduce the prompt length, or add credits.", status=429),
            None,
        ),
        ("groq", Reply("Limit on tokens per day (TPD).", status=429, headers={"Retry-After": "300"}), 300),
    ],
)
def test_a_rate_limit_is(failure, name, reply, wait):
    error = failure(PROVIDERS[name], reply)

    assert (type(error), error.retryable, error.retry_after) == (RateLimited, True, wait)


def test_a_bad_key_is_not_blamed_on_the_request(failure):
    error = failure(PROVIDERS["gemini"], Reply("API key not valid. Please pass a valid API key.", status=400))

    assert (error.status, str(error).endswith("Check RASTRO_MODEL_API_KEY.")) == (401, True)


@pytest.mark.parametrize("field", ["billing_address", "spending_limit", "api_key"])
def test_a_bad_schema_is_not_blamed_on_the_account_for_the_name_of_a_field(failure, field):
    reason = f"Invalid schema for function 'order': 'required' must list every key. Missing '{field}'."

    error = failure(PROVIDERS["openai"], coded(400, "invalid_function_parameters", reason))

    assert (type(error), error.status, field in error.reason) == (ModelError, 400, True)


def test_a_server_that_is_down_names_its_setting(models_of, provider, open_ports):
    open_ports.add(port := spare_port())

    with pytest.raises(ModelError, match=r"could not be reached.*RASTRO_MODEL_API_BASE"):
        models_of(provider, model_api_base=f"http://127.0.0.1:{port}").complete(
            [{"role": "user", "content": "Hi"}], {}
        )


@pytest.mark.parametrize("has_its_own", [False, True])
def test_an_error_names_the_setting_for_its_purpose(models_of, model, has_its_own):
    own = {"extraction_api_base": model.url, "embedding_api_base": model.url} if has_its_own else {}
    models = models_of(LOCAL, embedding_model=LOCAL.model, **own)
    model.script("local", Reply(status=401), Reply(status=404), Reply("Prompt is too long", status=400))

    def background():
        models.complete([{"role": "user", "content": "Hi"}], {}, purpose=Purpose.BACKGROUND)

    with pytest.raises(ModelError, match=f"RASTRO_{'EXTRACTION' if has_its_own else 'MODEL'}_API_KEY"):
        background()
    with pytest.raises(ModelError, match=f"RASTRO_{'EMBEDDING' if has_its_own else 'MODEL'}_API_BASE"):
        models.embed(["Hi"])
    with pytest.raises(PromptTooLong, match="RASTRO_JOB_INPUT_TOKENS"):
        background()
