"""An agent's harvest: one job that queues another for each user who has something to age."""

from memory_graph.model.conversations import Agent
from memory_graph.model.jobs import Job, Lane, Queue, new_job
from memory_graph.model.vocabulary import JobKind, JobOutcome
from memory_graph.queue.lanes import Attempt, queue_jobs
from memory_graph.services import Services
from memory_graph.store.nodes import require
from memory_graph.tiers.ageing import Ages

_USERS_AT_ONCE = 500


def harvest_job(services: Services, agent_id: str, key: str | None = None) -> Job:
    return new_job(JobKind.AGENT_HARVEST, agent_id, Lane(agent_id, agent_id), Queue.BULK, services.now(), key)


async def run_harvest(services: Services, agent_id: str) -> Agent:
    agent = await require(services.database, Agent, agent_id, "agentId")
    await queue_jobs(services, [harvest_job(services, agent.id)])
    return agent


async def harvest_agent(attempt: Attempt) -> None:
    """Queues a harvest for each user who is due one.

    The users' jobs are keyed by this one, so a second attempt adds none twice.
    """
    services, parent = attempt.services, attempt.job
    ages, after = Ages.at(services.now(), services.settings), ""
    while rows := await services.database.read(
        "tiers/find_users_to_age", agent_id=parent.agent_id, after=after, limit=_USERS_AT_ONCE, **vars(ages)
    ):
        due = [row["id"] for row in rows if row["due"]]
        jobs = [
            new_job(JobKind.HARVEST, id, Lane(parent.agent_id, id), Queue.BULK, ages.now, f"{parent.id}:{id}")
            for id in due
        ]
        await queue_jobs(services, jobs)
        after = rows[-1]["id"]
    await attempt.finish(services.database, JobOutcome.QUEUED_MORE)
