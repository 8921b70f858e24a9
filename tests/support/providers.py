"""Ten providers, each played by the scripted model under its own rules and in its own wire format."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support import provider_rules as rules

KEY = "a-dummy-key-4711"
TOOLS = [
    {"type": "function", "function": {"name": "stock", "parameters": {"type": "object", "properties": {}}}}
]


class Provider(NamedTuple):
    model: str
    rules: Callable
    path: str = "/v1"

    @property
    def name(self):
        """The model's name on the wire."""
        return self.model.partition("/")[2]

    def played_by(self, scripted):
        """Gives the scripted model this provider's rules, and returns the settings that lead to it."""
        scripted.rules = self.rules
        address = scripted.url.removesuffix("/v1") + self.path
        return {"model": self.model, "model_api_base": address, "model_api_key": KEY}


PROVIDERS = {
    "openai": Provider("openai/gpt-5-mini", rules.openai),
    "azure": Provider("azure/production", rules.azure, ""),
    "anthropic": Provider("anthropic/claude-sonnet-4-5", rules.anthropic, ""),
    "gemini": Provider("gemini/gemini-3-flash-preview", rules.gemini, "/v1beta"),
    "bedrock": Provider("bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0", rules.bedrock, ""),
    "deepseek": Provider("deepseek/deepseek-reasoner", rules.deepseek),
    "mistral": Provider("mistral/mistral-large-latest", rules.mistral),
    "groq": Provider("groq/qwen/qwen3.8-27b", rules.groq),
    "ollama": Provider("ollama_chat/gemma3", rules.ollama, ""),
    "vllm": Provider("hosted_vllm/qwen3", rules.vllm),
}
