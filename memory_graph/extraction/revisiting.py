"""Queues later turns again after an earlier one was extracted from late, as they may now read differently."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from memory_graph.memories.commitments import unsettled
from memory_graph.memories.draft import Draft
from memory_graph.model.conversations import Message, Session
from memory_graph.model.jobs import Job, Queue, new_job
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import JobKind, MemoryKind, SessionMode
from memory_graph.queue.lanes import queue_jobs
from memory_graph.rules.candidates import OpenCommitment
from memory_graph.rules.closures import task_of, telling_words
from memory_graph.services import Services
from memory_graph.store.database import Row, Runner
from memory_graph.store.positions import Position
from memory_graph.text.plain import plain
from memory_graph.text.terms import content_terms, terms_of_words


async def jobs_owed(transaction: Runner, draft: Draft, session: Session, opening: Message) -> list[Job]:
    """Returns the jobs that a turn's changes call for. In a lane that ran in order there are none."""
    if session.mode != SessionMode.LIVE:
        return []
    jobs = [
        _revisit(turn_id, session, draft.now)
        for turn_id in await _turns_to_revisit(transaction, draft, opening)
    ]
    if session.post_processed_at and any(row.kind == MemoryKind.FACT for row in draft.changed):
        jobs.append(new_job(JobKind.TRAJECTORY, session.owner_id, session, Queue.BULK, draft.now))
    return jobs


async def revisit_forgetting(services: Services, position: Position) -> None:
    """Queues again the later turns that asked to forget, since this one may say what they meant."""
    session, opening = position.session, position.messages[0]
    memory = await services.working_sets.at_least(session.owner_id, position.counter, position.zone)
    later = (m for m in memory.off_record.values() if (m.at, m.id) > (opening.at, opening.id))
    if turn_ids := [message.turn_id for message in later if message.asks_to_forget]:
        turns = await _later_turns(services.database, opening, turn_ids)
        await queue_jobs(services, [_revisit(turn["id"], session, services.now()) for turn in turns])


def _revisit(turn_id: str, session: Session, now: datetime) -> Job:
    return new_job(JobKind.EXTRACTION, turn_id, session, Queue.BULK, now).model_copy(
        update={"revisits": True}
    )


async def _later_turns(runner: Runner, opening: Message, among: list[str] | None) -> Sequence[Row]:
    place = opening.model_dump(include={"id", "at", "owner_id", "session_id", "turn_id", "turn_index"})
    return await runner.run("extraction/read_later_turns", opening=place, among=among)


async def _turns_to_revisit(transaction: Runner, draft: Draft, opening: Message) -> list[str]:
    commitments, wanted = unsettled(draft), draft.revisited_turn_ids
    if not commitments and not wanted:
        return []
    later = await _later_turns(transaction, opening, None if commitments else list(wanted))
    wanted = wanted | turns_about(commitments, {turn["id"]: " ".join(turn["texts"]) for turn in later})
    # The very next turn may close a promise with no more than "Done!".
    return [turn["id"] for turn in later if turn["id"] in wanted or (commitments and turn["is_next"])]


def turns_about(commitments: Sequence[Memory], turns: Mapping[str, str]) -> set[str]:
    """Returns the ids of the turns whose text names the act or the object of one of the commitments."""
    said = {turn_id: set(re.findall(r"\w+", plain(text))) for turn_id, text in turns.items()}
    vocabulary = {word for words in said.values() for word in words}
    tasks = [
        task_of(OpenCommitment(row.id, row.text, row.promised_by)) for row in commitments if row.promised_by
    ]
    keywords = {term for row in commitments for term in content_terms(row.text)}
    telling = telling_words(vocabulary, tasks)
    return {
        id for id, words in said.items() if words & telling or keywords.intersection(terms_of_words(words))
    }
