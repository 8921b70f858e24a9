"""What follows the end of a LIVE session: its summary, the user's trajectory, and the snapshot."""

from memory_graph.memories.draft import Draft, change_memories
from memory_graph.model.conversations import Session
from memory_graph.model.vocabulary import Channel, JobOutcome
from memory_graph.queue.lanes import Attempt
from memory_graph.store.database import Runner
from memory_graph.tiers.summaries import summarise
from memory_graph.tiers.trajectory import apply_rewrite, next_trajectory
from memory_graph.tiers.writing import WritingContext


async def post_process(attempt: Attempt) -> None:
    services = attempt.services
    [row] = await services.database.read("tiers/read_session_to_post_process", id=attempt.job.subject_id)
    if row["extracting"]:  # A turn's extraction is waiting to retry, and the snapshot should have its facts.
        return await attempt.postpone(services.settings.sweep_seconds)
    context, session = await WritingContext.open(attempt), Session.model_validate(row["session"])
    if session.deleted_at:
        return await context.finish_unchanged()
    old = context.memory.summary_of(session.id)
    # Queries are none of the user's words, and what one call added is only a piece of a conversation.
    no_conversation = session.channel.only_records or session.channel == Channel.ADD
    summary = None if no_conversation else await summarise(context, session, session.turn_count)
    rewrite = await next_trajectory(context)

    def decide(draft: Draft) -> None:
        if summary:
            context.check_current(draft.working_set, summary.full_text, summary.basis)
        if rewrite:
            apply_rewrite(context, draft, rewrite, session.id)

    async def finish(transaction: Runner, _: Draft) -> None:
        if summary:
            await context.save(transaction, summary, old)
        await transaction.run("tiers/take_snapshot", id=session.id, now=services.now())
        await attempt.finish(transaction, JobOutcome.REMEMBERED)

    return await change_memories(services, session.owner_id, decide, and_then=finish)
