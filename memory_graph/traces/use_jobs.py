"""When uses are looked for: after each reply, and over an agent's past turns."""

import logging
from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import datetime

from more_itertools import chunked

from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, Turn
from memory_graph.model.errors import EntailmentUnavailable
from memory_graph.model.jobs import Job, Lane, Queue, new_job
from memory_graph.model.vocabulary import JobKind, JobOutcome, SessionMode
from memory_graph.queue.lanes import Attempt, Outdated, queue_jobs
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.nodes import require
from memory_graph.store.positions import Position
from memory_graph.traces.corrections import Correction, find_correction
from memory_graph.traces.use_estimates import METHOD, WITHOUT_ENTAILMENT
from memory_graph.traces.use_search import FoundUses, search_turn

log = logging.getLogger(__name__)

_JOBS_AT_ONCE = 500


def use_jobs(position: Position, turn: Turn, now: datetime) -> list[Job]:
    """Returns the job that a turn's reply calls for. A turn that received nothing has nothing to use."""
    traced = turn.call_count and position.received and not turn.channel.only_records
    if traced and position.agent.finds_uses and position.session.mode != SessionMode.TRAINING:
        return [new_job(JobKind.USES, turn.id, turn, Queue.USES, now)]
    return []


async def find_turn_uses(attempt: Attempt) -> None:
    search, correction = await _examine(attempt.services, attempt.job.subject_id)

    async def finish(transaction: Runner) -> None:
        if search and not await search.save(transaction):
            raise Outdated
        if correction:
            await correction.save(transaction)
        found = search and search.uses
        await attempt.finish(transaction, JobOutcome.USES_FOUND if found else JobOutcome.NO_USES_FOUND)

    await attempt.services.database.transact(finish)


async def request_past_uses(services: Services, agent_id: str) -> Agent:
    agent = await require(services.database, Agent, agent_id, "agentId")
    if not agent.finds_uses:
        raise invalid("agentId", "This agent finds no uses. Set `findsUses` with `agentUpdate` first.")
    job = new_job(JobKind.PAST_USES, agent.id, Lane(agent.id, agent.id), Queue.USES, services.now())
    await queue_jobs(services, [job])
    return agent


async def queue_past_turns(attempt: Attempt) -> None:
    services = attempt.services
    async for lane, turn_ids in _past_turns(services, attempt.job.agent_id):
        for batch in chunked(turn_ids, _JOBS_AT_ONCE):
            now = services.now()
            await queue_jobs(services, [new_job(JobKind.USES, id, lane, Queue.USES, now) for id in batch])
    await attempt.finish(services.database, JobOutcome.QUEUED_MORE)


async def find_past_uses(services: Services, agent: Agent) -> AsyncIterator[int]:
    """Searches past turns in this process, and yields how many uses each has."""
    async for _, turn_ids in _past_turns(services, agent.id):
        for turn_id in turn_ids:
            search, correction = await _examine(services, turn_id)
            if search and await search.save(services.database):
                if correction:
                    await correction.save(services.database)
                yield len(search.uses)


async def _examine(services: Services, turn_id: str) -> tuple[FoundUses | None, Correction | None]:
    """Finds a turn's uses, and what its message corrects. If that cannot be judged, a later search takes it up."""
    if not (search := await search_turn(services, turn_id)):
        return None, None
    try:
        return search, await find_correction(services, turn_id)
    except EntailmentUnavailable as error:
        log.warning("A message was not checked for a correction: %s", error)
        return replace(search, method=WITHOUT_ENTAILMENT), None


async def _past_turns(services: Services, agent_id: str) -> AsyncIterator[tuple[Lane, list[str]]]:
    """Yields each owner's turns that today's method has yet to search."""
    [owners] = await services.database.read("archive/list_owners", id=agent_id)
    for owner_id in owners["ids"]:
        rows = await services.database.read("traces/list_turns_without_uses", id=owner_id, method=METHOD)
        yield Lane(agent_id, owner_id), [row["id"] for row in rows]
