"""Facts that no extractor found: a model asked to have them remembered, or another system had them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, User
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory, quarantine, tidy_tags
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import Confidence, MemoryKind
from memory_graph.rules.essential import marked
from memory_graph.rules.fact_topics import topic_of
from memory_graph.safety.policy import Policy
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection
from memory_graph.services import Services
from memory_graph.settings import Settings


@dataclass(frozen=True)
class ExternalFact:
    text: str
    at: datetime
    tags: Sequence[str] = ()
    expires_at: datetime | None = None
    essential: bool | None = None


def screened_text(text: str, policy: Policy, settings: Settings) -> str:
    """Refuses what extraction would reject."""
    text = settings.fact_limit.check(text.strip(), "text")
    if secrets := policy.secrets_in(text):
        message = f"It seems to hold a secret ({secrets[0].kind}), and secrets are never remembered."
        raise Refusal(ErrorCode.SECRET_DETECTED, message, "text")
    if personal := policy.personal_in(text):
        raise invalid("text", f"This agent never remembers that ({personal[0].kind}).")
    return text


async def as_facts(
    services: Services,
    agent: Agent,
    user: User,
    policy: Policy,
    external: Sequence[ExternalFact],
    **fields: Any,
) -> list[Memory]:
    """Returns them as facts, ready to store.

    None of the user's own words bear them out, so they are INFERRED. A prompt injection is quarantined.
    """
    vectors = await services.embed([each.text for each in external])
    facts = []
    for each, vector in zip(external, vectors, strict=True):
        topic, value = topic_of(each.text, each.at)
        facts.append(
            Memory(
                id=new_id("fact"),
                agent_id=agent.id,
                owner_id=user.id,
                kind=MemoryKind.FACT,
                text=each.text,
                confidence=Confidence.INFERRED,
                learned_at=each.at,
                last_seen_at=each.at,
                expires_at=each.expires_at,
                essential=marked(each.essential, each.text, each.tags),
                tags=tidy_tags(tag for tag in each.tags if not policy.findings_in(tag)),
                type_label=agent.type_label,
                topic=topic,
                value=value,
                vector=pack_vectors(vector),
                embedding_model=services.embedder.name,
                **quarantine(find_prompt_injection(each.text, Scrutiny.USER_TEXT)),
                **fields,
            )
        )
    return facts
