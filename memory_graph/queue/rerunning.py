"""Giving failed jobs another go."""

from memory_graph.model.conversations import Agent
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.jobs import Job, Wakeup
from memory_graph.queue.lanes import wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Row
from memory_graph.store.nodes import require

_AT_ONCE = 1000


async def rerun_job(services: Services, job_id: str) -> Job:
    job = await require(services.database, Job, job_id, "id")
    if queued := await _rerun(services, job.agent_id, job.id):
        return Job.model_validate(queued[0])
    raise Refusal(ErrorCode.CONFLICT, f"Only a FAILED job can be rerun, and this one is {job.state}.", "id")


async def rerun_failed_jobs(services: Services, agent_id: str) -> Agent:
    agent = await require(services.database, Agent, agent_id, "agentId")
    after = ""
    # Going by id, a job that fails again at once is not picked up a second time.
    while len(queued := await _rerun(services, agent.id, None, after)) == _AT_ONCE:
        after = max(job["id"] for job in queued)
    return agent


async def _rerun(services: Services, agent_id: str, job_id: str | None, after: str = "") -> list[Row]:
    [row] = await services.database.run(
        "queue/rerun_jobs", agent_id=agent_id, id=job_id, after=after, limit=_AT_ONCE
    )
    jobs: list[Row] = row["jobs"]
    wake_lanes(services, [Wakeup.at(job["place"], job["owner_id"]) for job in jobs])
    return jobs
