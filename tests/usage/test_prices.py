import subprocess
import sys

import pytest

from memory_graph.llm.library import load_litellm
from memory_graph.llm.prices import cost_of
from memory_graph.model.usage import TokenCounts


@pytest.mark.parametrize(
    "model",
    [
        "gpt-4o-mini",
        "openai/gpt-4o",
        "azure/gpt-4o",
        "anthropic/claude-sonnet-4-5",
        "gemini/gemini-2.5-pro",
        "vertex_ai/gemini-2.5-pro",
        "deepseek/deepseek-chat",
        "dashscope/qwen-flash",
    ],
)
@pytest.mark.parametrize(("prompt", "cached"), [(1_000, 0), (9_000, 4_000), (300_000, 0)])
def test_a_cost_is_what_litellms_own_calculator_says(model, prompt, cached):
    litellm = load_litellm()
    usage = litellm.Usage(prompt, 500, prompt + 500, prompt_tokens_details={"cached_tokens": cached})
    theirs = litellm.cost_per_token(model, prompt_tokens=prompt, completion_tokens=500, usage_object=usage)

    assert cost_of(model, TokenCounts(prompt, 500, cached)) == pytest.approx(sum(theirs))
    assert sum(theirs) > 0


@pytest.mark.parametrize(
    ("routed", "plain"),
    [
        ("openai/responses/gpt-5", "gpt-5"),
        ("azure/responses/gpt-5", "azure/gpt-5"),
        ("azure/o_series/o3-mini", "azure/o3-mini"),
        ("bedrock/converse/us.amazon.nova-pro-v1:0", "us.amazon.nova-pro-v1:0"),
        ("bedrock/invoke/us.amazon.nova-pro-v1:0", "us.amazon.nova-pro-v1:0"),
        ("azure/responses/eu/gpt-4o-2024-08-06", "azure/eu/gpt-4o-2024-08-06"),
    ],
)
def test_a_route_in_the_name_does_not_change_the_price(routed, plain):
    assert cost_of(routed, TokenCounts(1000, 500)) == cost_of(plain, TokenCounts(1000, 500)) > 0


def test_writing_to_a_cache_has_its_own_rate():
    written = cost_of("claude-sonnet-4-5", TokenCounts(1000, 0, cache_write_tokens=1000))
    assert written == pytest.approx(1.25 * cost_of("claude-sonnet-4-5", TokenCounts(1000, 0)))


@pytest.mark.parametrize(
    "model", ["openai/my-own", "azure/my-deployment", "ollama/gpt-4o", "ollama/mine/gpt-4o", "/", "dall-e-3"]
)
def test_a_model_that_is_not_listed_has_no_price(model):
    assert cost_of(model, TokenCounts(1000, 500)) is None


def test_pricing_does_not_even_load_litellm():
    program = (
        "import sys; from memory_graph.llm.prices import *; "
        "print(cost_of('gpt-4o', TokenCounts(1, 1)) > 0, 'litellm' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True False\n"
