"""The background work that a turn, or the end of a session, calls for."""

from collections.abc import Iterable
from datetime import datetime

from memory_graph.model.conversations import Session, Turn
from memory_graph.model.jobs import Job, Queue, new_job
from memory_graph.model.vocabulary import Channel, JobKind, SessionMode


def extraction_jobs(session: Session, turns: Iterable[Turn], now: datetime) -> list[Job]:
    if session.mode != SessionMode.LIVE or session.deleted_at:
        return []
    queue = Queue.BULK if session.imported else Queue.LIVE
    scope = {"agent_id": session.agent_id, "owner_id": session.owner_id}
    spoken = (turn for turn in turns if turn.channel != Channel.MCP)
    return [new_job(JobKind.EXTRACTION, turn.id, queue=queue, now=now, **scope) for turn in spoken]


def closing_jobs(session: Session, unextracted: Iterable[Turn], now: datetime) -> list[Job]:
    """Post-processing comes last in the lane, so that it finds the facts of every turn."""
    if session.mode != SessionMode.LIVE:
        return []
    scope = {"agent_id": session.agent_id, "owner_id": session.owner_id}
    queue = Queue.BULK if session.imported else Queue.LIVE
    extractions = extraction_jobs(session, unextracted, now)
    return [*extractions, new_job(JobKind.POST_PROCESSING, session.id, queue=queue, now=now, **scope)]
