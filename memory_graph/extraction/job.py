"""Extraction: one turn's words become a user's facts and commitments or, in Training, the agent's knowledge."""

import asyncio
from contextlib import suppress

from memory_graph.extraction import by_model, teaching
from memory_graph.extraction.batches import proposal_from_a_batch
from memory_graph.extraction.claims import judge_all
from memory_graph.extraction.forgetting import believable, heeded, requests_by_rules
from memory_graph.extraction.late_embedding import embed_missed
from memory_graph.extraction.reading import Reading, read_exchange
from memory_graph.extraction.retractions import with_retractions
from memory_graph.extraction.revisiting import jobs_owed, revisit_forgetting
from memory_graph.extraction.settling import settle
from memory_graph.extraction.timing import put_aside
from memory_graph.memories.draft import Draft
from memory_graph.model.conversations import Turn
from memory_graph.model.jobs import Queue, new_job
from memory_graph.model.vocabulary import JobKind, JobOutcome, SessionMode
from memory_graph.queue.lanes import Attempt, InlineAttempt, Outdated, add_jobs
from memory_graph.rules import RULES_VERSION, extract_by_rules
from memory_graph.rules.candidates import OpenCommitment, Proposal
from memory_graph.rules.lessons import LESSONS_VERSION
from memory_graph.services import Services
from memory_graph.settings import RULES
from memory_graph.store.database import Runner
from memory_graph.store.positions import read_position


async def extract_turn(attempt: Attempt) -> None:
    services = attempt.services
    position = await read_position(services.database, turn_id=attempt.job.subject_id)
    if position.session.transcript_expired_at:
        await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)
        return
    await embed_missed(services, position.messages)
    # A Training turn that its request waits for is no job that could be put aside.
    if position.turn and not isinstance(attempt, InlineAttempt) and await put_aside(attempt, position.turn):
        return
    if position.session.deleted_at:
        await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)
        return
    model, exchange = services.background_model(position.agent), await read_exchange(services, position)
    version = _version(model, position.session.mode)
    reading = Reading(services, position, exchange, model or RULES, version, attempt.job.revisits)
    if not reading.training:
        reading = await heeded(reading, requests_by_rules(reading))
        await revisit_forgetting(services, position)
    if model:
        await services.entailment.load()  # First, or the extractor's call might be paid for in vain.
    proposal = await _propose(attempt, reading)
    if requests := await believable(reading, proposal.forget_requests):
        reading = await heeded(reading, requests)
    judged = await judge_all(reading, await with_retractions(reading, proposal))
    attempt.rejections += [each.rejection for each in judged if each.rejection]

    async def finish(transaction: Runner, draft: Draft) -> None:
        await add_jobs(
            transaction, await jobs_owed(transaction, draft, position.session, position.messages[0])
        )
        await attempt.finish(
            transaction, JobOutcome.REMEMBERED if draft.changed else JobOutcome.NOTHING_TO_REMEMBER
        )

    if judged or reading.revisits or exchange.owes_names:
        await settle(reading, judged, and_then=finish)
    else:
        await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)


async def learn_now(services: Services, turn: Turn) -> None:
    """Extracts from a Training turn while its request waits. One that is withdrawn meanwhile teaches nothing."""
    job = new_job(JobKind.EXTRACTION, turn.id, turn, Queue.LIVE, services.now())
    with suppress(Outdated):
        await extract_turn(InlineAttempt(services, job))


def _version(model: str | None, mode: SessionMode) -> str:
    if mode == SessionMode.TRAINING:
        return teaching.PROMPT_VERSION if model else LESSONS_VERSION
    return by_model.PROMPT_VERSION if model else RULES_VERSION


async def _propose(attempt: Attempt, reading: Reading) -> Proposal:
    model, exchange = reading.extractor, reading.exchange
    if reading.training and reading.by_rules:
        return await teaching.lessons_by_rules(exchange)
    if reading.training:
        return await teaching.lessons_by_model(attempt, model, exchange)
    if reading.by_rules:
        promised = [OpenCommitment(m.id, m.text, m.promised_by) for m in exchange.known if m.promised_by]
        own = [said.own_words() for said in exchange.utterances.values()]
        return await asyncio.to_thread(extract_by_rules, own, promised, exchange.earlier)
    if batched := await proposal_from_a_batch(attempt, reading):
        return batched
    return await by_model.extract_by_model(attempt, model, exchange, reading.position.agent.memory_guidance)
