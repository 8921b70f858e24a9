"""A turn while Rastro is waiting on a model for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from memory_graph.model.conversations import Turn
from memory_graph.model.errors import ErrorCode, ModelError, Refusal
from memory_graph.model.vocabulary import TurnState
from memory_graph.services import Services
from memory_graph.store.positions import read_position

_POLL_SECONDS = 0.1


def is_being_answered(services: Services, turn: Turn) -> bool:
    return turn.calling_until is not None and turn.calling_until > services.now()


async def wait_for_first_request(services: Services, turn: Turn | None) -> None:
    """Waits until the request that is answering this turn has ended.

    It may be running on another server, so only the database can tell when it has ended.
    """
    state = turn and turn.state
    while turn and turn.state == state and is_being_answered(services, turn):
        await asyncio.sleep(_POLL_SECONDS)
        turn = (await read_position(services.database, turn_id=turn.id)).turn


@asynccontextmanager
async def failing_the_turn(services: Services, turn: Turn) -> AsyncIterator[None]:
    """Marks the turn FAILED if the block fails. It keeps its message and manifests, and can be retried at once."""
    try:
        yield
    except ModelError as error:
        refusal = Refusal(ErrorCode.MODEL_FAILED, f"{error} The message is stored. To retry, send it again.")
        refusal.kept = await _fail(services, turn, str(error))
        raise refusal from error
    except Refusal as refusal:
        await _fail(services, turn, refusal.message)
        raise
    except (Exception, asyncio.CancelledError):
        await _fail(services, turn, "The server stopped or failed during the call.")
        raise


async def _fail(services: Services, turn: Turn, error: str) -> Turn:
    call = {"id": turn.id, "state": turn.state, "call_count": turn.call_count}
    await services.database.run("conversations/fail_call", error=error, **call)
    return turn.model_copy(update={"state": TurnState.FAILED, "error": error, "calling_until": None})
