"""Adding messages to a user's memory with no session to manage, and waiting for what is learned from them."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from memory_graph.conversations.importing import FinishedSession, store_finished_session
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.model.conversations import Session
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.jobs import Job
from memory_graph.model.memories import Memory
from memory_graph.model.metadata import metadata_json
from memory_graph.model.vocabulary import Channel, JobState
from memory_graph.queue.reports import latest_extractions
from memory_graph.services import Services
from memory_graph.traces.sources import read_extracted

_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 0.5
_STORED = "The messages are stored."


@dataclass(frozen=True)
class Added:
    session: Session
    learned: Sequence[Memory] = field(default_factory=list)


async def add_messages(
    services: Services,
    agent_id: str,
    user_external_id: str,
    said: Sequence[IncomingMessage],
    metadata: object = None,
    idempotency_key: str | None = None,
    *,
    wait: bool = False,
) -> Added:
    """Stores the messages as a session of their own, whole or not at all, and queues their extraction."""
    now = services.now()
    said = [replace(each, at=each.at or now) for each in said]
    finished = FinishedSession(Channel.ADD, said, idempotency_key, metadata_json(metadata, "metadata"))
    session = await store_finished_session(services, agent_id, user_external_id, finished)
    if not wait:
        return Added(session)
    [row] = await services.database.read("conversations/read_turn_ids", id=session.id)
    unfinished = await _wait_for_extraction(services, row["ids"])
    extracted = (
        each for of_a_turn in await read_extracted(services.database, row["ids"]) for each in of_a_turn
    )
    added = Added(session, list({each.id: each for each in extracted if each.standing}.values()))
    if unfinished:
        refusal = _why_not(services, unfinished)
        refusal.kept = added
        raise refusal
    return added


async def _wait_for_extraction(services: Services, turn_ids: Sequence[str]) -> list[Job]:
    """Returns the turns' jobs that have failed, or have not ended in time."""
    deadline, pause = time.monotonic() + services.settings.add_wait_seconds, _FIRST_PAUSE
    while True:
        jobs = await latest_extractions(services.database, turn_ids)
        unfinished = [job for job in jobs if job and job.state != JobState.DONE]
        if all(job.state == JobState.FAILED for job in unfinished) or time.monotonic() >= deadline:
            return unfinished
        turn_ids = [job.subject_id for job in unfinished]
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, _LONGEST_PAUSE)


def _why_not(services: Services, unfinished: Sequence[Job]) -> Refusal:
    error = next((job.error for job in unfinished if job.error), None)
    if all(job.state == JobState.FAILED for job in unfinished):
        message = f"Extraction failed: {error} {_STORED} A builder can try again with `jobRerunAll`."
        return Refusal(ErrorCode.MODEL_FAILED, message)
    lately = f" Its last attempt failed: {error}" if error else ""
    seconds = services.settings.add_wait_seconds
    message = f"Extraction has not ended in {seconds:g} seconds (RASTRO_ADD_WAIT_SECONDS), and goes on."
    return Refusal(ErrorCode.TIMED_OUT, f"{message}{lately} {_STORED}")
