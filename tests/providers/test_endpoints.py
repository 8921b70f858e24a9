import pytest

from memory_graph.llm.endpoints import Purpose, access_to
from memory_graph.settings import Settings

HERE, THERE = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"


def access(called, purpose=Purpose.CHAT, **settings):
    return access_to(called, purpose, Settings(_env_file=None, model_api_key="chat-key", **settings))


@pytest.mark.parametrize(
    ("configured", "called", "gets_the_key"),
    [
        ("openai/gpt-4o", "gpt-4o-mini", True),
        ("gpt-4o", "openai/local", True),
        ("anthropic/claude-sonnet-4-5", "claude-haiku-4-5", True),
        ("openai/gpt-4o", "gemini-2.5-flash", False),
        ("gemini-2.5-flash", "gpt-4o", False),
        ("gpt-4o", "amazon.nova-lite-v1:0", False),
        ("gpt-4o", "claude-haiku-4-5", False),
        ("no-such-model", "gpt-4o", False),
        (None, "openai/gpt-4o", False),
        (None, "groq/llama-3.3-70b-versatile", False),
    ],
)
def test_the_key_goes_only_to_the_configured_models_provider(configured, called, gets_the_key):
    assert access(called, model=configured) == ({"api_key": "chat-key"} if gets_the_key else {})


def test_with_no_model_the_key_goes_only_to_the_address_given_with_it():
    assert access("openai/local", model_api_base=HERE) == {"api_base": HERE, "api_key": "chat-key"}
    assert access("openai/gpt-4o", extraction_model="rules") == {}


def test_a_lone_extractor_or_embedder_has_the_key():
    assert access("mistral/small", Purpose.BACKGROUND, extraction_model="mistral/small") == {
        "api_key": "chat-key"
    }
    assert access("mistral/embed", Purpose.EMBEDDING, embedding_model="mistral/embed") == {
        "api_key": "chat-key"
    }
    assert access("mistral/small", embedding_model="mistral/embed") == {}


@pytest.mark.parametrize(
    ("purpose", "name"), [(Purpose.BACKGROUND, "extraction"), (Purpose.EMBEDDING, "embedding")]
)
def test_extraction_and_embeddings_can_have_their_own_address_and_key(purpose, name):
    chat = {"model": "hosted_vllm/chat", "model_api_base": HERE, f"{name}_model": "hosted_vllm/other"}
    address, key = {f"{name}_api_base": THERE}, {f"{name}_api_key": "own-key"}

    assert access("hosted_vllm/other", purpose, **chat) == {"api_base": HERE, "api_key": "chat-key"}
    assert access("hosted_vllm/other", purpose, **chat, **address) == {"api_base": THERE}
    assert access("hosted_vllm/other", purpose, **chat, **key) == {"api_key": "own-key"}
    assert access("hosted_vllm/other", **chat, **address, **key) == {"api_base": HERE, "api_key": "chat-key"}


@pytest.mark.parametrize(
    ("purpose", "name"), [(Purpose.BACKGROUND, "extraction"), (Purpose.EMBEDDING, "embedding")]
)
def test_openais_key_goes_to_no_server_that_extracts_or_embeds(monkeypatch, purpose, name):
    monkeypatch.setenv("OPENAI_API_KEY", "real-key")
    local = {f"{name}_model": "openai/local", f"{name}_api_base": THERE}

    assert access("openai/local", purpose, model="gpt-4o", **local) == {"api_base": THERE, "api_key": "none"}


def test_an_extractor_with_its_own_key_leaves_the_chat_address_to_an_agents_model():
    extractor = {"extraction_model": "anthropic/claude-haiku-4-5", "extraction_api_key": "own-key"}

    assert access("openai/local", model_api_base=HERE, **extractor) == {
        "api_base": HERE,
        "api_key": "chat-key",
    }


def test_the_chat_model_keeps_its_address_when_it_extracts_with_another_key():
    settings = {"model": "openai/local", "model_api_base": HERE, "extraction_api_key": "own-key"}

    assert access("openai/local", Purpose.BACKGROUND, **settings) == {"api_base": HERE, "api_key": "own-key"}
