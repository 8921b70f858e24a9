"""A turn while Rastro is waiting on a model for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from memory_graph.model.conversations import Turn
from memory_graph.model.errors import DatabaseUnavailable, ErrorCode, ModelError, Refusal
from memory_graph.model.vocabulary import TurnState
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.positions import read_position

_POLL_SECONDS = 0.1
_STOPPED = "The server stopped or failed during the call."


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


def has_failed(services: Services, turn: Turn) -> bool:
    """Whether its call failed, or was abandoned by a server that died."""
    return turn.state == TurnState.FAILED or bool(
        turn.calling_until and not is_being_answered(services, turn)
    )


@using_the_reserve()
async def fail_abandoned_calls(services: Services) -> None:
    await services.database.run("conversations/fail_abandoned_calls", now=services.now(), error=_STOPPED)


@asynccontextmanager
async def holding_the_turn(services: Services, turn: Turn) -> AsyncIterator[None]:
    """Keeps the turn's lease during the block, and marks the turn FAILED if the block fails.

    A failed turn keeps its message and manifests, and can be retried at once.
    """
    heartbeat = asyncio.create_task(_keep_lease(services, turn))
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
        await _fail(services, turn, _STOPPED)
        raise
    finally:
        heartbeat.cancel()


async def _keep_lease(services: Services, turn: Turn) -> None:
    async def renew() -> None:
        with suppress(DatabaseUnavailable):
            await services.database.run(
                "conversations/renew_call", until=services.lease_end(), **_call_of(turn)
            )

    while True:
        await asyncio.sleep(services.settings.job_lease_seconds / 4)
        await asyncio.shield(renew())  # Cancelling a statement midway would cost the connection.


async def _fail(services: Services, turn: Turn, error: str) -> Turn:
    await services.database.run("conversations/fail_call", error=error, **_call_of(turn))
    return turn.model_copy(update={"state": TurnState.FAILED, "error": error, "calling_until": None})


def _call_of(turn: Turn) -> dict[str, object]:
    return {"id": turn.id, "state": turn.state, "call_count": turn.call_count}
