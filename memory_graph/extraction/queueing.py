"""The background work that a turn, or the end of a session, calls for."""

from collections.abc import Iterable
from datetime import datetime

from memory_graph.model.conversations import Session, Turn
from memory_graph.model.jobs import Job, Queue, new_job
from memory_graph.model.vocabulary import JobKind, SessionMode


def extraction_jobs(session: Session, turns: Iterable[Turn], now: datetime) -> list[Job]:
    if session.mode != SessionMode.LIVE or session.deleted_at:
        return []
    spoken = (turn for turn in turns if not turn.channel.only_records)
    return [_job(JobKind.EXTRACTION, turn.id, session, now) for turn in spoken]


def early_extraction_jobs(session: Session, turn: Turn, now: datetime) -> list[Job]:
    """Returns the job for a turn that has called a tool, in case its client never sends the result."""
    return [job.model_copy(update={"key": early_key(turn)}) for job in extraction_jobs(session, [turn], now)]


def early_key(turn: Turn) -> str:
    return f"early:{turn.id}"


def closing_jobs(session: Session, unextracted: Iterable[Turn], now: datetime) -> list[Job]:
    """Returns the jobs that a session's end calls for. Post-processing comes last, to find every turn's facts."""
    if session.mode != SessionMode.LIVE:
        return []
    return [
        *extraction_jobs(session, unextracted, now),
        _job(JobKind.POST_PROCESSING, session.id, session, now),
    ]


def _job(kind: JobKind, subject_id: str, session: Session, now: datetime) -> Job:
    return new_job(kind, subject_id, session, Queue.BULK if session.imported else Queue.LIVE, now)
