"""Which turns are extracted from in the background."""

from collections.abc import Iterable
from datetime import datetime

from memory_graph.background.records import Job, Queue, new_job
from memory_graph.conversations.records import Session, Turn
from memory_graph.vocabulary import JobKind, SessionMode


def extraction_jobs(session: Session, turns: Iterable[Turn], now: datetime) -> list[Job]:
    if session.mode != SessionMode.LIVE or session.deleted_at:
        return []
    queue = Queue.BULK if session.imported else Queue.LIVE
    scope = {"agent_id": session.agent_id, "owner_id": session.owner_id}
    return [new_job(JobKind.EXTRACTION, turn.id, queue=queue, now=now, **scope) for turn in turns]
