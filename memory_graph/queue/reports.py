"""How the jobs are doing."""

from collections.abc import Sequence
from dataclasses import dataclass

from memory_graph.model.base import surviving
from memory_graph.model.jobs import Job
from memory_graph.model.vocabulary import JobState
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

JOBS = Listing("queue/list_jobs", (str,), Job.model_validate)


@dataclass(frozen=True)
class JobTotals:
    done: int
    tokens_used: int
    rejections: int


@dataclass(frozen=True)
class JobCounts:
    pending: int
    failed: int


async def count_jobs(database: Database, agent_ids: Sequence[str]) -> list[JobCounts]:
    rows = await database.read("queue/count_jobs", ids=agent_ids)
    return [JobCounts(row["pending"], row["failed"]) for row in rows]


async def latest_extractions(database: Database, turn_ids: Sequence[str]) -> list[Job | None]:
    rows = await database.read("queue/read_latest_extractions", ids=turn_ids)
    return [next(surviving(Job.model_validate, row["jobs"]), None) for row in rows]


async def total_jobs(database: Database, agent_ids: Sequence[str]) -> list[JobTotals]:
    return [
        JobTotals(**row)
        for row in await database.read("queue/total_jobs", ids=agent_ids, states=list(JobState))
    ]
