"""The cases in which an extraction job ends, or waits, without reading its turn."""

from memory_graph.extraction.queueing import early_key
from memory_graph.model.conversations import Turn
from memory_graph.model.vocabulary import JobOutcome, TurnState
from memory_graph.queue.lanes import Attempt, Outdated
from memory_graph.store.database import Runner


async def put_aside(attempt: Attempt, turn: Turn) -> bool:
    """Ends or postpones the job if this is no time to extract from its turn, and returns whether it did."""
    services, early = attempt.services, attempt.job.key == early_key(turn)

    async def pass_over(transaction: Runner) -> None:
        if not await transaction.run("extraction/pass_over_turn", id=turn.id):
            raise Outdated
        await attempt.finish(transaction, JobOutcome.NOTHING_TO_REMEMBER)

    if turn.replaced_at:
        await services.database.transact(pass_over)
    elif early and turn.state == TurnState.CALLING:
        await attempt.postpone(services.settings.tool_wait_seconds)
    elif early and turn.state == TurnState.COMPLETED:  # Its reply has queued another.
        await attempt.finish(services.database, JobOutcome.NOTHING_TO_REMEMBER)
    else:
        return False
    return True
