"""A job, as it is stored."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol

from memory_graph.model.base import Moment, Record
from memory_graph.model.ids import new_id
from memory_graph.model.vocabulary import JobKind, JobOutcome, JobState, Rejection


class Queue(StrEnum):
    """How urgent a job is. Each has its own threads, so that an import never holds up a live conversation."""

    LIVE = "live"
    BULK = "bulk"
    USES = "uses"
    """Its jobs change no memory, so they run beside their lane's others and hold up none of them."""

    @property
    def number(self) -> str:
        """What the places of its jobs begin with."""
        return str(list(Queue).index(self))


class Job(Record):
    owner_id: str
    """Its lane. One owner's jobs run one at a time, so that each sees what the last one learned."""
    kind: JobKind
    subject_id: str
    queue: Queue
    key: str | None = None
    """Work that may be asked for many times is queued once for each key."""
    revisits: bool = False
    """It extracts from a turn again, because an earlier turn was extracted from after it."""
    state: JobState = JobState.QUEUED
    created_at: Moment
    attempts: int = 0
    excused: int = 0
    """Attempts that do not count towards giving up: those postponed, and those before a rerun."""
    place: str | None = None
    """Orders its lane. Finished jobs have no `place` and no `due_at`, so they leave both indexes."""
    due_at: Moment | None = None
    """When a worker should next take it, by the database's clock. While it runs, the end of its lease."""
    done_at: Moment | None = None
    failed_at: Moment | None = None
    outcome: JobOutcome | None = None
    error: str | None = None
    duration_ms: int | None = None
    tokens_used: int = 0
    rejections: tuple[Rejection, ...] = ()

    @property
    def finished_at(self) -> datetime | None:
        return self.done_at or self.failed_at


class Queued(Protocol):
    @property
    def queue(self) -> Queue: ...
    @property
    def owner_id(self) -> str: ...


class Wakeup(NamedTuple):
    """All that a worker is told: whose lane has a job due. It needs no job's record, which may be damaged."""

    queue: Queue
    owner_id: str

    @classmethod
    def at(cls, place: str, owner_id: str) -> "Wakeup":
        return cls(next((queue for queue in Queue if place.startswith(queue.number)), Queue.BULK), owner_id)


class Owned(Protocol):
    @property
    def agent_id(self) -> str: ...
    @property
    def owner_id(self) -> str: ...


class Lane(NamedTuple):
    """Whose job it is, where no record of theirs is at hand."""

    agent_id: str
    owner_id: str


def new_job(
    kind: JobKind, subject_id: str, lane: Owned, queue: Queue, now: datetime, key: str | None = None
) -> Job:
    """Makes a job in the lane of whoever owns `lane`, which may be any record of theirs."""
    job_id = new_id("job")
    return Job(
        id=job_id,
        agent_id=lane.agent_id,
        owner_id=lane.owner_id,
        kind=kind,
        subject_id=subject_id,
        queue=queue,
        key=key,
        created_at=now,
        place=f"{queue.number}{job_id}",
    )
