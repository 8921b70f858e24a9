"""Extraction: one turn's words become a user's facts and commitments or, in Training, the agent's knowledge."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from memory_graph.extraction import by_model, teaching
from memory_graph.extraction.exchange import Exchange
from memory_graph.extraction.late_embedding import embed_missed
from memory_graph.extraction.revisiting import jobs_owed
from memory_graph.extraction.screening import clean_span, prompt_injection_in, screened
from memory_graph.extraction.timing import put_aside
from memory_graph.memories.commitments import close, reopen_others
from memory_graph.memories.comparing import Observation
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.reconcile import reconcile
from memory_graph.model.conversations import Turn
from memory_graph.model.ids import new_id
from memory_graph.model.jobs import Queue, new_job
from memory_graph.model.memories import Memory, Source, quarantine, tidy_tags
from memory_graph.model.vectors import Vectors, pack_vectors
from memory_graph.model.vocabulary import (
    CommitmentState,
    JobKind,
    JobOutcome,
    MemoryKind,
    Provenance,
    Rejection,
    SessionMode,
)
from memory_graph.queue.lanes import Attempt, InlineAttempt, Outdated, add_jobs
from memory_graph.rules import RULES_VERSION, extract_by_rules
from memory_graph.rules.candidates import Candidate, Closure, OpenCommitment, Proposal, Span
from memory_graph.rules.lessons import LESSONS_VERSION, asks_to_keep_secret, corrects
from memory_graph.safety.policy import Policy
from memory_graph.safety.prompt_injection.finder import Scrutiny
from memory_graph.services import Services
from memory_graph.settings import RULES
from memory_graph.store.database import Runner
from memory_graph.store.positions import Position, read_position


async def extract_turn(attempt: Attempt) -> None:
    services = attempt.services
    position = await read_position(services.database, turn_id=attempt.job.subject_id)
    await embed_missed(services, position.messages)
    # A Training turn that its request waits for is no job that could be put aside.
    if position.turn and not isinstance(attempt, InlineAttempt) and await put_aside(attempt, position.turn):
        return None
    reading = Reading(
        attempt, position, await _exchange(services, position), services.background_model(position.agent)
    )
    if position.session.deleted_at:
        return await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)
    proposal = await reading.propose()
    candidates = reading.checked(proposal)
    if not (candidates or proposal.closures or attempt.job.revisits):
        return await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)
    vectors = await services.embedder.embed([each.text for each in candidates]) if candidates else ()

    async def finish(transaction: Runner, draft: Draft) -> None:
        await add_jobs(
            transaction, await jobs_owed(transaction, draft, position.session, position.messages[0])
        )
        await attempt.finish(
            transaction, JobOutcome.REMEMBERED if draft.changed else JobOutcome.NOTHING_TO_REMEMBER
        )

    observations = [reading.observation(*pair) for pair in zip(candidates, vectors, strict=True)]
    decide = partial(reading.apply, proposal.closures, observations)
    return await change_memories(services, reading.owner_id, decide, and_then=finish)


async def learn_now(services: Services, turn: Turn) -> None:
    """Extracts from a Training turn while its request waits."""
    job = new_job(JobKind.EXTRACTION, turn.id, turn, Queue.LIVE, services.now())
    await extract_turn(InlineAttempt(services, job))


async def _exchange(services: Services, position: Position) -> Exchange:
    session, messages, now = position.session, position.messages, services.now()
    talk = await services.working_sets.at_least(session.owner_id, position.counter, position.zone)
    if session.mode != SessionMode.TRAINING:
        return Exchange.of(messages, talk, talk, Policy.of(position.agent, talk.secrets), now)
    knowledge = await services.working_sets.at_least(session.agent_id, position.agent_counter)
    # The shop's own phone number is nobody's personal detail, so only secrets are kept out.
    policy = None if asks_to_keep_secret(messages[0].text) else Policy(known_secrets=talk.secrets)
    return Exchange.of(messages[:1], talk, knowledge, policy, now)


def _with_corrections(observation: Observation, draft: Draft) -> Observation:
    """Adds the notes that a lesson corrects, when no model has named them."""
    if observation.memory.provenance != Provenance.RULE_EXTRACTED:
        return observation
    return replace(
        observation, replaces=tuple(old.id for old in draft if corrects(observation.memory.text, old.text))
    )


@dataclass(frozen=True)
class Reading:
    """One engine's pass over one turn."""

    attempt: Attempt
    position: Position
    exchange: Exchange
    model: str | None

    @property
    def training(self) -> bool:
        return self.position.session.mode == SessionMode.TRAINING

    @property
    def owner_id(self) -> str:
        return self.position.agent.id if self.training else self.position.session.owner_id

    @property
    def version(self) -> str:
        if self.training:
            return teaching.PROMPT_VERSION if self.model else LESSONS_VERSION
        return by_model.PROMPT_VERSION if self.model else RULES_VERSION

    async def propose(self) -> Proposal:
        attempt, model, exchange = self.attempt, self.model, self.exchange
        if self.training:
            return await (
                teaching.lessons_by_model(attempt, model, exchange)
                if model
                else teaching.lessons_by_rules(exchange)
            )
        if model:
            return await by_model.extract_by_model(
                attempt, model, exchange, self.position.agent.memory_guidance
            )
        promised = [OpenCommitment(m.id, m.text, m.promised_by) for m in exchange.known if m.promised_by]
        return await asyncio.to_thread(extract_by_rules, list(exchange.utterances.values()), promised)

    def checked(self, proposal: Proposal) -> list[Candidate]:
        """The candidates that pass, in the order they were said. The rest are counted."""
        longest = self.attempt.services.settings.max_fact_chars
        results = [
            screened(each, self.exchange, longest, self.model is not None) for each in proposal.candidates
        ]
        self.attempt.rejections += [each for each in results if isinstance(each, Rejection)]
        said = {message.id: message for message in self.position.messages}
        kept = (
            each
            for each in results
            if isinstance(each, Candidate)
            and not said[each.evidence.message_id].withholds(each.evidence.start, each.evidence.end)
        )
        return sorted(kept, key=lambda candidate: self.source(candidate.evidence).order)

    def apply(self, closures: Sequence[Closure], observations: Sequence[Observation], draft: Draft) -> None:
        said = self.position.messages
        if draft.working_set.is_replaced(said[0]):
            raise Outdated
        # Words that were erased since still closed what they closed.
        if self.attempt.job.revisits and not any(each.erasure_id or each.withheld for each in said):
            reopen_others(draft, said[0].turn_id, {closure.commitment_id for closure in closures})
        for closure in closures:
            if self.exchange.quote(closure.evidence) and (
                span := clean_span(closure.evidence, self.exchange)
            ):
                close(draft, closure.commitment_id, closure.state, self.source(span))
        for observation in observations:
            reconcile(draft, _with_corrections(observation, draft) if self.training else observation)

    def source(self, span: Span) -> Source:
        return Source(
            session_id=self.position.session.id,
            turn_id=self.position.messages[0].turn_id,
            message_id=span.message_id,
            start=span.start,
            end=span.end,
            said_at=self.exchange.utterances[span.message_id].at,
        )

    def observation(self, candidate: Candidate, vector: Vectors) -> Observation:
        source, agent = self.source(candidate.evidence), self.position.agent
        scrutiny = Scrutiny.AGENT_KNOWLEDGE if self.training else Scrutiny.USER_TEXT
        memory = Memory(
            id=new_id(candidate.kind.lower()),
            agent_id=agent.id,
            owner_id=self.owner_id,
            session_id=source.session_id,
            kind=candidate.kind,
            text=candidate.text,
            provenance=Provenance.LLM_GENERATED if self.model else Provenance.RULE_EXTRACTED,
            confidence=candidate.confidence,
            learned_at=source.said_at,
            last_seen_at=source.said_at,
            expires_at=candidate.expires_at,
            tags=tidy_tags(candidate.tags),
            type_label=agent.type_label,
            topic=candidate.topic,
            value=candidate.value,
            extractor=self.model or RULES,
            extractor_version=self.version,
            state=CommitmentState.OPEN if candidate.kind == MemoryKind.COMMITMENT else None,
            promised_by=candidate.promised_by,
            due_at=candidate.due_at,
            vector=pack_vectors(vector),
            embedding_model=self.attempt.services.embedder.name,
            sources=(source,),
            **quarantine(prompt_injection_in(candidate, self.exchange, self.position.messages[0], scrutiny)),
        )
        return Observation(memory, candidate.repeats, candidate.replaces, self.attempt.job.revisits)
