"""Watching one agent's jobs. It polls the graph, so it sees every server's and worker's."""

import asyncio
from collections.abc import AsyncIterator

from memory_graph.model.conversations import Agent
from memory_graph.store.database import Database
from memory_graph.store.nodes import require

_POLL_SECONDS = 0.5


async def watch_jobs(database: Database, agent_id: str) -> AsyncIterator[Agent]:
    """Yields the agent at once, and again whenever its jobs have moved."""
    seen = None
    while True:
        marks = await database.read("queue/read_job_marks", id=agent_id)
        if marks != seen:
            seen = marks
            yield await require(database, Agent, agent_id, "agentId")
        await asyncio.sleep(_POLL_SECONDS)
