from collections.abc import AsyncGenerator

import strawberry
from strawberry import ID, UNSET

from graph_api.context import Info
from graph_api.schema.common import or_none
from graph_api.schema.links import AgentType
from graph_api.schema.payloads import AgentPayload, JobPayload, mutation
from memory_graph.extraction.reprocessing import reextract_agent
from memory_graph.model.conversations import Agent
from memory_graph.model.jobs import Job
from memory_graph.queue.rerunning import rerun_failed_jobs, rerun_job
from memory_graph.queue.watching import watch_jobs
from memory_graph.retention.running import run_retention
from memory_graph.tiers.harvest import run_harvest
from memory_graph.traces.use_jobs import request_past_uses


@strawberry.type
class JobMutations:
    @mutation(AgentPayload, "Queues the weekly ageing and harvest now.")
    async def harvest_run(self, info: Info, agent_id: ID) -> Agent:
        return await run_harvest(info.context.services, agent_id)

    @mutation(AgentPayload, "Queues the daily retention now. What expires cannot be brought back.")
    async def retention_run(self, info: Info, agent_id: ID) -> Agent:
        return await run_retention(info.context.services, agent_id)

    @mutation(JobPayload, "Queues a FAILED job again.")
    async def job_rerun(self, info: Info, id: ID) -> Job:
        return await rerun_job(info.context.services, id)

    @mutation(AgentPayload, "Queues all of an agent's FAILED jobs again.")
    async def job_rerun_all(self, info: Info, agent_id: ID) -> Agent:
        return await rerun_failed_jobs(info.context.services, agent_id)

    @mutation(
        AgentPayload, "Reprocesses every session of an agent, unless the estimate is above `maxModelCalls`."
    )
    async def agent_reextract(self, info: Info, agent_id: ID, max_model_calls: int | None = UNSET) -> Agent:
        return await reextract_agent(info.context.services, agent_id, or_none(max_model_calls))

    @mutation(
        AgentPayload, "Queues a search for uses in the past replies that today's method has not searched."
    )
    async def agent_find_uses(self, info: Info, agent_id: ID) -> Agent:
        return await request_past_uses(info.context.services, agent_id)


@strawberry.type
class JobSubscriptions:
    @strawberry.subscription(
        graphql_type=AgentType,
        description="The agent, at once and then whenever one of its jobs is queued, fails or finishes.",
    )
    async def jobs_changed(self, info: Info, agent_id: ID) -> AsyncGenerator[Agent, None]:
        async for agent in watch_jobs(info.context.services.database, agent_id):
            yield agent
