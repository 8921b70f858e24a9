"""Finds the known facts that a new one cannot be true with, by entailment and before the transaction."""

from collections.abc import Iterable
from dataclasses import replace

from memory_graph.entailment.changes import Conflict, between_facts
from memory_graph.entailment.framing import Words
from memory_graph.entailment.judging import Entailment
from memory_graph.memories.comparing import Observation, cosine
from memory_graph.memories.timeline import first_said
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import MemoryKind, Provenance
from memory_graph.rules.fact_topics import stand_together
from memory_graph.text.terms import words

_NEAREST = 3


async def with_conflicts(
    model: Entailment, observation: Observation, known: Iterable[Memory], quote: Words | None = None
) -> Observation:
    """Returns it with the facts that it `replaces`, and those that it `may_replace`.

    It is judged against the nearest facts, and against those that a model said it replaces. The rules' word stands.
    """
    new, named = observation.memory, observation.replaces
    if new.kind != MemoryKind.FACT:
        return observation
    facts = [old for old in known if old.kind == MemoryKind.FACT and words(old.text) != words(new.text)]
    unsettled = (old for old in facts if old.id not in named and not settled_by_rules(new.topic, old.topic))
    nearest = sorted(unsettled, key=lambda old: -cosine(new, old))[:_NEAREST]
    # The model half believes that whoever loves one thing unknown to it cannot love another.
    nearest = [old for old in nearest if not stand_together(new.text, old.text)]
    found = dict.fromkeys(named if new.provenance == Provenance.RULE_EXTRACTED else (), Conflict.CERTAIN)
    for old in [*nearest, *(each for each in facts if each.id in named and each.id not in found)]:
        older, newer = sorted((old, new), key=first_said)
        newers_quote = quote if newer is new else None
        found[old.id] = await between_facts(
            model, newer.text, older.text, newers_quote, named=old.id in named
        )
        # A change that has ended a nearer fact is explained, and the model's half belief in a second is noise.
        if found[old.id] == Conflict.POSSIBLE and old.id not in named and Conflict.CERTAIN in found.values():
            found[old.id] = Conflict.NONE
    return replace(
        observation,
        replaces=tuple(id for id, conflict in found.items() if conflict == Conflict.CERTAIN),
        may_replace=tuple(id for id, conflict in found.items() if conflict == Conflict.POSSIBLE),
    )


def settled_by_rules(topic: str | None, other: str | None) -> bool:
    """Whether two facts answer one question, or two of a kind whose answers are apart, such as two tastes."""
    return bool(topic and other and topic.partition(":")[0] == other.partition(":")[0])
