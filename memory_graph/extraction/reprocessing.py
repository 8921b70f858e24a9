"""Extracting from past turns again. It adds what was missed, and never undoes what a builder did."""

from memory_graph.background.lanes import add_jobs
from memory_graph.background.records import Queue, new_job
from memory_graph.checks import invalid
from memory_graph.conversations.records import Session
from memory_graph.nodes import require
from memory_graph.services import Services
from memory_graph.vocabulary import JobKind, SessionMode


async def reprocess_session(services: Services, session_id: str) -> Session:
    session = await require(services.database, Session, session_id, "id")
    if session.mode == SessionMode.TEST or session.deleted_at:
        raise invalid("id", "Nothing is learned from a TEST session or a deleted one.")
    [row] = await services.database.read("extraction/read_turns_to_reprocess", id=session.id)
    scope, now = {"agent_id": session.agent_id, "owner_id": session.owner_id}, services.now()
    jobs = [
        new_job(JobKind.EXTRACTION, turn_id, queue=Queue.BULK, now=now, **scope) for turn_id in row["ids"]
    ]
    await add_jobs(services.database, jobs)
    for job in jobs[:1]:
        services.wake(job)
    return session
