"""The providers' wire formats. Each reads a request into OpenAI's format, and writes a `Reply` in its own.

A request that was not in OpenAI's format keeps its body under `native`.
"""

from tests.support.dialects import anthropic, bedrock, gemini, ollama, openai

_BY_PATH = {"/messages": anthropic, "/converse": bedrock, "enerateContent": gemini, "/api/": ollama}


def dialect_at(path):
    return next((dialect for mark, dialect in _BY_PATH.items() if mark in path), openai)
