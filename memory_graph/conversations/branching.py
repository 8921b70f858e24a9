"""Taking another branch of a conversation: its turns come into force, and all others are replaced."""

from collections.abc import Sequence

from memory_graph.cache.working_set import WorkingSet
from memory_graph.extraction.queueing import extraction_jobs
from memory_graph.extraction.revisiting import jobs_owed
from memory_graph.memories.draft import Draft
from memory_graph.memories.replacement import bring_back, set_aside
from memory_graph.memories.upkeep import owed_after_change, rewrite_job
from memory_graph.model.branches import Conversation
from memory_graph.model.conversations import Place, Session, Turn
from memory_graph.model.derived import SessionSummary
from memory_graph.model.errors import ErrorCode, Refusal, erased
from memory_graph.model.jobs import Job
from memory_graph.model.vocabulary import SessionMode
from memory_graph.queue.lanes import add_jobs, wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.nodes import require


async def restore_turn(services: Services, turn_id: str) -> Turn:
    """Goes back to a replaced turn's branch, as far as that had got. For any other turn it changes nothing."""
    while True:
        turn = await require(services.database, Turn, turn_id, "id")
        session = await require(services.database, Session, turn.session_id, "id")
        if session.deleted_at:
            raise Refusal(ErrorCode.CONFLICT, "This turn's session was deleted.", "id")
        if not turn.replaced_at:
            return turn
        conversation = (await services.working_sets.current(session.owner_id)).conversation(session.id)
        await take_branch(services, session, conversation.end_of_branch(turn.place))


async def take_branch(services: Services, session: Session, tip: Place) -> None:
    """Makes `tip` the turn that the session's next one follows, and has memory follow, in one transaction.

    It does nothing if the session has gained a turn since it was read.
    """

    async def work(transaction: Runner) -> list[Job]:
        talk = await services.working_sets.locked(transaction, session.owner_id)
        if talk.erased:
            raise erased("session", "sessionId")
        conversation = talk.conversation(session.id)
        if conversation.sessions[session.id].turn_count != session.turn_count:
            return []
        if tip.session_id not in conversation.sessions:  # A new session takes an ended one's conversation on.
            earlier = talk.conversation(tip.session_id)
            conversation = Conversation({**earlier.sessions, **conversation.sessions})
        changed = conversation.continued_from(tip)
        if not changed:
            return []
        training = session.mode == SessionMode.TRAINING
        memory = await services.working_sets.locked(transaction, session.agent_id) if training else talk
        jobs = await _save(transaction, services, talk, Draft(memory, services.now()), changed)
        await add_jobs(transaction, jobs)
        return jobs

    wake_lanes(services, await services.database.transact(work))
    services.positions.take(session.id)


async def _save(
    transaction: Runner, services: Services, talk: WorkingSet, draft: Draft, changed: Sequence[Session]
) -> list[Job]:
    """Marks the turns and changes memory. Returns the jobs that this calls for."""
    summaries = [summary for session in changed if (summary := _outdated_summary(talk, session))]
    [row] = await transaction.run(
        "conversations/take_branch",
        owner_id=talk.owner_id,
        now=draft.now,
        sessions=[each.model_dump(include={"id", "replaced_indexes", "forks"}) for each in changed],
        summary_ids=[summary.id for summary in summaries],
    )
    turns = [Turn.model_validate(each) for each in row["turns"]]
    set_aside(draft, {turn.id for turn in turns if turn.replaced_at})
    bring_back(draft, {turn.id for turn in turns if not turn.replaced_at}, talk.messages)
    await draft.save(transaction)

    jobs = owed_after_change(draft.working_set, draft.memories, draft.changed, services)
    jobs = [job for job in jobs if job.subject_id not in {summary.session_id for summary in summaries}]
    jobs += [rewrite_job(summary, draft.now) for summary in summaries]
    for turn in (turn for turn in turns if turn.id in row["unextracted_ids"]):
        jobs += extraction_jobs(talk.sessions[turn.session_id], [turn], draft.now)
    if turns and (first := talk.turn(turns[0].session_id, turns[0].index)):
        jobs += await jobs_owed(transaction, draft, talk.sessions[turns[0].session_id], first[0])
    return jobs


def _outdated_summary(talk: WorkingSet, changed: Session) -> SessionSummary | None:
    """Returns the session's summary, if it covers a turn that is now replaced or restored."""
    summary, before = talk.summary_of(changed.id), talk.sessions[changed.id]
    moved = set(before.replaced_indexes or ()) ^ set(changed.replaced_indexes or ())
    return summary if summary and any(index <= summary.last_turn_index for index in moved) else None
