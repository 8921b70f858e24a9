"""The extraction job: one turn's words become facts and commitments."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

import numpy as np

from memory_graph.background.lanes import Attempt
from memory_graph.conversations.appending import Position, read_position
from memory_graph.conversations.records import Message
from memory_graph.extraction import by_model
from memory_graph.extraction.candidates import Candidate, OpenCommitment, Proposal, Span, Utterance
from memory_graph.extraction.evidence import Exchange, fault_in_evidence, fault_in_wording
from memory_graph.extraction.reconcile import Statement, close_commitment, reconcile
from memory_graph.extraction.rules import RULES_VERSION, extract_by_rules
from memory_graph.ids import new_id
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.records import Memory, Source, tidy_tags
from memory_graph.recall.embedding import Vectors, pack_vectors, unpack_vectors
from memory_graph.recall.working_set import WorkingSet
from memory_graph.services import Services
from memory_graph.settings import RULES
from memory_graph.store.database import Runner
from memory_graph.vocabulary import CommitmentState, JobOutcome, MemoryKind, Provenance, Rejection, Role

_KNOWN_FACTS = 30
_KNOWN_COMMITMENTS = 20


async def extract_turn(attempt: Attempt) -> None:
    services = attempt.services
    position = await read_position(services, turn_id=attempt.job.subject_id)
    zone = position.user.zone if position.user else UTC
    memory = await services.working_sets.at_least(position.session.owner_id, position.counter, zone)
    exchange = _exchange(position, memory, services.now())
    model = services.background_model(position.agent)

    proposal = Proposal() if position.session.deleted_at else await _propose(attempt, model, exchange)
    candidates = _checked(attempt, proposal.candidates, exchange, by_a_model=model is not None)
    maker = _Maker(services, position, exchange, model)
    candidates.sort(key=lambda candidate: maker.source(candidate.evidence).order)
    vectors = await services.embedder.embed([each.text for each in candidates]) if candidates else ()
    statements = [maker.statement(*pair) for pair in zip(candidates, vectors, strict=True)]

    def decide(draft: Draft) -> None:
        for closure in proposal.closures:
            if exchange.quote(closure.evidence) and exchange.speaker(closure.evidence) != Role.TOOL:
                close_commitment(draft, closure.commitment_id, closure.state, maker.source(closure.evidence))
        for statement in statements:
            reconcile(draft, statement)

    async def finish(transaction: Runner, draft: Draft) -> None:
        await attempt.finish(
            transaction, JobOutcome.REMEMBERED if draft.changed else JobOutcome.NOTHING_TO_REMEMBER
        )

    if statements or proposal.closures:
        await change_memories(services, memory.owner_id, decide, and_then=finish)
    else:
        await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)


def _exchange(position: Position, memory: WorkingSet, now: datetime) -> Exchange:
    first = position.messages[0]
    earlier = [m for m in memory.turn(first.session_id, first.turn_index - 1) if m.role != Role.TOOL]
    return Exchange(
        utterances={each.message_id: each for each in _utterances(position.messages, memory.zone)},
        earlier=_utterances(earlier, memory.zone),
        known=_known(memory, position.messages, now),
    )


def _utterances(messages: Iterable[Message], zone: tzinfo) -> list[Utterance]:
    return [Utterance(m.id, m.role, m.text, m.at.astimezone(zone)) for m in messages]


def _known(memory: WorkingSet, messages: Sequence[Message], now: datetime) -> list[Memory]:
    """The facts nearest to what was said, and the commitments that were open when it was."""
    usable = [row for row in memory.by_priority() if row.usable(now)]
    facts = [row for row in usable if row.kind == MemoryKind.FACT]
    said = [unpack_vectors(m.vectors, len(m.spans)) for m in messages if m.vectors and m.role == Role.USER]
    if said and len(facts) > _KNOWN_FACTS:
        nearness = (
            unpack_vectors(b"".join(fact.vector for fact in facts), len(facts)) @ np.concatenate(said).T
        )
        facts = [facts[i] for i in np.argsort(-nearness.max(axis=1))]
    promised = [r for r in usable if r.state == CommitmentState.OPEN and r.learned_at <= messages[-1].at]
    return facts[:_KNOWN_FACTS] + promised[:_KNOWN_COMMITMENTS]


async def _propose(attempt: Attempt, model: str | None, exchange: Exchange) -> Proposal:
    utterances = list(exchange.utterances.values())
    if model:
        return await by_model.extract_by_model(attempt, model, utterances, exchange.earlier, exchange.known)
    promised = [OpenCommitment(m.id, m.text, m.promised_by) for m in exchange.known if m.promised_by]
    return await asyncio.to_thread(extract_by_rules, utterances, promised)


def _checked(
    attempt: Attempt, candidates: Iterable[Candidate], exchange: Exchange, by_a_model: bool
) -> list[Candidate]:
    kept = []
    for candidate in candidates:
        sized = 0 < len(candidate.text) <= attempt.services.settings.max_fact_chars
        fault = fault_in_evidence(candidate, exchange) if sized else Rejection.MALFORMED
        if by_a_model and not fault:
            fault = fault_in_wording(candidate, exchange)
        if fault:
            attempt.rejections.append(fault)
        else:
            kept.append(candidate)
    return kept


@dataclass(frozen=True)
class _Maker:
    """Makes a turn's checked candidates into memories."""

    services: Services
    position: Position
    exchange: Exchange
    model: str | None

    def source(self, span: Span) -> Source:
        return Source(
            turn_id=self.position.messages[0].turn_id,
            message_id=span.message_id,
            start=span.start,
            end=span.end,
            said_at=self.exchange.utterances[span.message_id].at,
        )

    def statement(self, candidate: Candidate, vector: Vectors) -> Statement:
        source = self.source(candidate.evidence)
        memory = Memory(
            id=new_id(candidate.kind.lower()),
            agent_id=self.position.agent.id,
            owner_id=self.position.session.owner_id,
            kind=candidate.kind,
            text=candidate.text,
            provenance=Provenance.LLM_GENERATED if self.model else Provenance.RULE_EXTRACTED,
            confidence=candidate.confidence,
            learned_at=source.said_at,
            last_seen_at=source.said_at,
            expires_at=candidate.expires_at,
            tags=tidy_tags(candidate.tags),
            type_label=self.position.agent.type_label,
            topic=candidate.topic,
            value=candidate.value,
            extractor=self.model or RULES,
            extractor_version=by_model.PROMPT_VERSION if self.model else RULES_VERSION,
            state=CommitmentState.OPEN if candidate.kind == MemoryKind.COMMITMENT else None,
            promised_by=candidate.promised_by,
            due_at=candidate.due_at,
            vector=pack_vectors(vector),
            embedding_model=self.services.embedder.name,
            sources=(source,),
        )
        return Statement(memory, candidate.repeats, candidate.replaces)
