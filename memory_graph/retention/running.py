"""An agent's retention: one job that goes through its owners, and queues another for each user with something due."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from more_itertools import chunked, map_reduce

from memory_graph.erasure.erasing import erase_user
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent
from memory_graph.model.jobs import Lane, Queue, new_job
from memory_graph.model.vocabulary import JobKind, JobOutcome
from memory_graph.queue.lanes import Attempt, Outdated, queue_jobs
from memory_graph.retention.due import DueSession, Goes, check_policy, due_users, read_due
from memory_graph.retention.prompts import expire_prompts
from memory_graph.retention.transcripts import expire_transcripts
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.nodes import require

AUTHOR = "retention"
_SESSIONS_AT_ONCE = 50
"""Of those with no user. No new one can start while their transcripts are being deleted."""


async def run_retention(services: Services, agent_id: str) -> Agent:
    agent = await require(services.database, Agent, agent_id, "agentId")
    if not agent.expires_anything:
        raise invalid("agentId", "This agent keeps everything. Set `retention` with `agentUpdate` first.")
    await queue_retention(services, agent.id)
    return agent


async def queue_retention(services: Services, agent_id: str, key: str | None = None) -> None:
    job = new_job(JobKind.RETENTION, agent_id, Lane(agent_id, agent_id), Queue.BULK, services.now(), key)
    await queue_jobs(services, [job])


async def apply_retention(attempt: Attempt) -> None:
    """Erases inactive users, queues each user's expiry, and expires the sessions that have no user."""
    services, parent = attempt.services, attempt.job
    agent = await _agent(attempt)
    async for users in due_users(services, agent.id, agent):
        for user in (each for each in users if each.inactive and not each.erased):
            await _erase_unless_back(services, agent, user.id)
        jobs = (
            new_job(JobKind.EXPIRY, id, Lane(agent.id, id), Queue.BULK, services.now(), f"{parent.id}:{id}")
            for id in (user.id for user in users)
        )
        await queue_jobs(services, list(jobs))
    for own in await read_due(services, agent, [agent.id]):
        for sessions in chunked(reversed(own.sessions), _SESSIONS_AT_ONCE):
            await _expire(services, agent, sessions)
    await _delete_usage(services, agent, agent.id)
    await attempt.finish(services.database, JobOutcome.QUEUED_MORE)


async def expire_user(attempt: Attempt) -> None:
    services, user_id, agent = attempt.services, attempt.job.subject_id, await _agent(attempt)
    for due in await read_due(services, agent, [user_id]):
        if due.inactive and due.erased:
            await _delete_erased(services, agent, user_id)
        else:
            await _expire(services, agent, due.sessions)
            await _delete_usage(services, agent, user_id)
    await attempt.finish(services.database, JobOutcome.EXPIRED)


async def _agent(attempt: Attempt) -> Agent:
    return await require(attempt.services.database, Agent, attempt.job.agent_id, "agentId")


async def _erase_unless_back(services: Services, agent: Agent, user_id: str) -> None:
    async def check_inactive(transaction: Runner) -> None:
        if not any(due.inactive for due in await read_due(services, agent, [user_id], transaction)):
            raise Outdated

    await check_policy(services, agent)
    with suppress(Outdated):
        await erase_user(services, user_id, AUTHOR, check_inactive)


async def _expire(services: Services, agent: Agent, sessions: Sequence[DueSession]) -> None:
    by_owner = map_reduce(sessions, lambda each: each.owner_id)
    for owner_id, own in by_owner.items():
        await expire_prompts(services, agent, owner_id, [each.id for each in own if each.has_chain])
    await expire_transcripts(services, agent, [each for each in sessions if each.goes != Goes.PROMPTS])
    for owner_id in by_owner:
        services.working_sets.forget(owner_id)


async def _delete_usage(services: Services, agent: Agent, owner_id: str) -> None:
    await check_policy(services, agent)
    if before := agent.cutoffs(services.now())["transcripts_before"]:
        await services.database.run("retention/delete_usage", id=owner_id, before=before)


async def _delete_erased(services: Services, agent: Agent, user_id: str) -> None:
    """Deletes the blanks that an erasure left of a user, but for the user's own and the erasure's record."""
    database = services.database

    async def delete(statement: str, node_id: str, transaction: Runner) -> None:
        await transaction.run("retention/count_removal", id=user_id)
        await transaction.run(statement, id=node_id)

    sessions = await database.read("retention/list_sessions", id=user_id)
    await expire_prompts(services, agent, user_id, [each["id"] for each in sessions if each["has_chain"]])
    await database.transact(partial(delete, "retention/delete_memories", user_id), timed=False)
    for session in sessions:
        await database.transact(partial(delete, "retention/delete_session", session["id"]), timed=False)
    await database.run("retention/close_user", id=user_id)
