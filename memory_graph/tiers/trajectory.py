"""Keeps a user's trajectory up with what is known of them. A builder's text is never written over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.timeline import first_said
from memory_graph.model.derived import Basis, basis_of
from memory_graph.model.ids import new_id
from memory_graph.model.lines import day
from memory_graph.model.memories import Memory
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import ChangeKind, Confidence, JobOutcome, MemoryKind, Provenance
from memory_graph.queue.lanes import Attempt
from memory_graph.store.database import Runner
from memory_graph.text.language import language_of
from memory_graph.tiers.writing import WritingContext

PROMPT_VERSION = "trajectory-2"

INSTRUCTIONS = """\
"material" holds dated facts about one user, oldest first, and "so_far" what you wrote from earlier ones, if \
any. In at most 60 words, say who this person is becoming: \
what has changed, and where they seem to be heading. Reply with JSON: {"trajectory": "..."}."""

_TOKENS = 150
_FACTS_FOR_A_MODEL = 40
_FACTS_FOR_THE_RULES = 4
_LABELS = {"en": ("At first", "Since"), "es": ("Al principio", "Desde el")}


class Reply(BaseModel):
    trajectory: str


@dataclass(frozen=True)
class Rewrite:
    fields: dict[str, Any] | None
    """None if nothing is left to base a trajectory on."""
    basis: Basis


async def rewrite_trajectory(attempt: Attempt) -> None:
    context = await WritingContext.open(attempt)
    if (rewrite := await next_trajectory(context)) is None:
        return await context.finish_unchanged()

    async def finish(transaction: Runner, _: Draft) -> None:
        await attempt.finish(transaction, JobOutcome.REMEMBERED)

    await change_memories(
        attempt.services,
        context.memory.owner_id,
        lambda draft: apply_rewrite(context, draft, rewrite),
        and_then=finish,
    )
    return None


async def next_trajectory(context: WritingContext) -> Rewrite | None:
    """Returns the user's next trajectory, or None if the current one should stay."""
    standing = context.memory.by_priority()
    old = next(
        (m for m in context.memory.memories.values() if m.kind == MemoryKind.TRAJECTORY and not m.deleted_at),
        None,
    )
    usable = (
        m
        for m in standing
        if m.kind == MemoryKind.FACT and m.usable(context.now) and not context.screen.forbids(m)
    )
    facts = sorted(usable, key=lambda fact: (first_said(fact), fact.id))
    most = _FACTS_FOR_A_MODEL if context.model else _FACTS_FOR_THE_RULES
    facts = [*facts[:1], *facts[1:][1 - most :]]
    basis = Basis(tuple(sorted(fact.id for fact in facts)), context.now, context.counters[0])
    if old is None and not facts:
        return None
    if old and (old.by_builder or await _still_holds(context, old, basis, facts)):
        return None

    text = await _write(context, facts) if facts else ""
    if not text:
        return Rewrite(None, basis) if old else None
    services = context.attempt.services
    return Rewrite(
        {
            "text": text,
            "vector": pack_vectors(await services.embedder.embed([text])),
            "embedding_model": services.embedder.name,
            "provenance": Provenance.LLM_GENERATED if context.model else Provenance.RULE_EXTRACTED,
            "extractor": context.writer,
            "extractor_version": PROMPT_VERSION,
            "last_seen_at": max(fact.last_seen_at for fact in facts),
            "source_ids": basis.source_ids,
            "basis_at": basis.at,
            "basis_counter": basis.counter,
        },
        basis,
    )


def apply_rewrite(
    context: WritingContext, draft: Draft, rewrite: Rewrite, session_id: str | None = None
) -> None:
    old, fields = draft.trajectory, rewrite.fields
    if old and old.by_builder:
        return
    if fields is None:
        if old:
            draft.withdraw(old, ChangeKind.DELETED, deleted_at=draft.now)
        return
    context.check_current(draft.working_set, fields["text"], rewrite.basis)
    if old and old.text == fields["text"]:
        draft.change(old, ChangeKind.REWRITTEN, **fields)
    elif old:
        draft.change(old, ChangeKind.REWRITTEN, revision=old.revision + 1, session_id=session_id, **fields)
    else:
        first = Memory(
            id=new_id("trajectory"),
            agent_id=context.agent.id,
            owner_id=context.memory.owner_id,
            session_id=session_id,
            kind=MemoryKind.TRAJECTORY,
            confidence=Confidence.INFERRED,
            learned_at=fields["last_seen_at"],
            type_label=context.agent.type_label,
            **fields,
        )
        draft.add(first, ChangeKind.LEARNED)


async def _still_holds(context: WritingContext, old: Memory, wanted: Basis, facts: Sequence[Memory]) -> bool:
    basis = basis_of(old)
    if basis is None or basis.source_ids != wanted.source_ids or old.extractor != context.writer:
        return False
    # An older transcript can change a fact's date or wording. Without a model, it costs nothing to look.
    reads_the_same = context.model is not None or old.text == await _write(context, facts)
    return reads_the_same and not context.screen.outdates(old.text, basis)


async def _write(context: WritingContext, facts: Sequence[Memory]) -> str:
    zone = context.memory.zone
    if context.model:
        dated = [{"said": day(fact.learned_at, zone), "text": fact.text} for fact in facts]
        reply = await context.fold(INSTRUCTIONS, Reply, dated)
        return context.clean(reply.trajectory, _TOKENS)
    first, *later = facts
    at_first, since = _LABELS[language_of(" ".join(fact.text for fact in facts))]
    lately = [f"{since} {day(later[0].learned_at, zone)}:", *(fact.text for fact in later)] if later else []
    return context.clean(
        " ".join([f"{at_first} ({day(first.learned_at, zone)}):", first.text, *lately]), _TOKENS
    )
