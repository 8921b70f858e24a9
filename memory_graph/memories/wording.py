"""A text that a builder wrote, checked and made ready to be a memory's."""

from dataclasses import dataclass
from typing import Any

from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.memories import NO_FLAG, quarantine
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import Confidence, MemoryKind
from memory_graph.rules.fact_topics import topic_of
from memory_graph.safety.policy import Policy
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection
from memory_graph.safety.secrets import find_secrets
from memory_graph.services import Services


@dataclass(frozen=True)
class Writing:
    text: str
    author: str
    allow_secret: bool = False


async def worded(
    services: Services, writing: Writing, kind: MemoryKind, agent: Agent, about_a_user: bool
) -> dict[str, Any]:
    """The fields of a memory that follow from its text. A prompt injection is stored, but quarantined."""
    longest = services.settings.max_fact_chars * (2 if kind == MemoryKind.TRAJECTORY else 1)
    text = services.settings.fact_limit._replace(longest=longest).check(writing.text.strip(), "text")
    if not writing.allow_secret and (secrets := find_secrets(text)):
        message = f"`text` seems to hold a secret ({secrets[0].kind}). Remove it, or set `allowSecret`."
        raise Refusal(ErrorCode.SECRET_DETECTED, message, "text")
    if about_a_user and (personal := Policy.of(agent).personal_in(text)):
        raise invalid(
            "text", f"This agent never remembers that ({personal[0].kind}). Remove it, or change the agent."
        )
    scrutiny = Scrutiny.BUILDER_ABOUT_USER if about_a_user else Scrutiny.AGENT_KNOWLEDGE
    now = services.now()
    topic, value = topic_of(text, now) if about_a_user and kind == MemoryKind.FACT else (None, None)
    return {
        "text": text,
        "vector": pack_vectors(await services.embed([text])),
        "embedding_model": services.embedder.name,
        "confidence": Confidence.CONFIRMED,
        "revised_at": now,
        "topic": topic,
        "value": value,
        "conflicts_with_id": None,
        "source_ids": None,
        **NO_FLAG,
        **quarantine(find_prompt_injection(text, scrutiny)),
    }
