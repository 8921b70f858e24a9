"""Notices derived text that is missing or out of date, and queues the job that writes it.

A change queues what it can see under its own lock. Expiry, a new setting, or a change to the agent's
knowledge that outdates a user's text are noticed by the first prompt that has to do without the text.
"""

from collections.abc import Mapping, Sequence

from memory_graph.background.lanes import add_jobs
from memory_graph.background.records import Job, Queue, new_job
from memory_graph.memories.records import Memory
from memory_graph.prompts.knowledge import current_digest
from memory_graph.prompts.manifest import Manifest
from memory_graph.prompts.rendering import memory_line
from memory_graph.recall.working_set import WorkingSet
from memory_graph.services import Services
from memory_graph.vocabulary import JobKind


def owed_after_change(
    before: WorkingSet, memories: Mapping[str, Memory], changed: Sequence[Memory], services: Services
) -> list[Job]:
    if not changed or not changed[0].of_agent:
        return []
    now = services.now()
    tokens = sum(memory_line(fact, before.zone).tokens for fact in memories.values() if fact.usable(now))
    if tokens <= services.settings.knowledge_tokens and not current_digest(before):
        return []
    return [_job(services, JobKind.DIGEST, before.owner_id, before.owner_id, before.owner_id)]


async def request_upkeep(
    services: Services, manifest: Manifest, knowledge: WorkingSet, memory: WorkingSet
) -> None:
    agent_id, jobs = manifest.agent_id, []
    if any(each.of_agent for each in manifest.detail.exclusions):
        digest = current_digest(knowledge)
        key = f"{digest.id if digest else agent_id}:{services.settings.knowledge_tokens}"
        jobs.append(_job(services, JobKind.DIGEST, agent_id, agent_id, agent_id, key))
    jobs = [job for job in jobs if job.key not in memory.requested]
    await add_jobs(services.database, jobs)
    for job in jobs:
        memory.requested.add(job.key)
        services.wake(job)


def _job(
    services: Services, kind: JobKind, subject_id: str, agent_id: str, owner_id: str, key: str | None = None
) -> Job:
    scope = {"agent_id": agent_id, "owner_id": owner_id}
    return new_job(
        kind, subject_id, queue=Queue.LIVE, now=services.now(), key=key and f"{kind}:{key}", **scope
    )
