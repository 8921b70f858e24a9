"""Neo4j is read-committed, so a plain read could see one half of a turn's commit."""

import asyncio

import pytest

from memory_graph.conversations.turns import TurnRequest, complete_turn, prepare_turn
from memory_graph.store.positions import read_position


@pytest.mark.parametrize("by", ["turn", "key"])
def test_a_position_that_is_read_during_a_commit_has_all_of_it_or_none(api, user, by):
    session, seen = user.session("TEST"), set()

    async def watch(services, completing, **which):
        while not completing.done():
            at = await read_position(services.database, **which)
            seen.add((at.turn.state, len(at.messages), 3 * at.turn.index - at.session.event_count))

    async def take_a_watched_turn(services, key):
        turn = await prepare_turn(services, TurnRequest(session.id, "Any tents?", key))
        which = {"turn_id": turn.id} if by == "turn" else {"session_id": session.id, "key": turn.key}
        completing = asyncio.create_task(complete_turn(services, turn.id, "Yes."))
        await asyncio.gather(completing, *(watch(services, completing, **which) for _ in range(6)))

    for number in range(40):
        api.server.call(take_a_watched_turn, str(number))

    assert seen == {("PREPARED", 1, 1), ("COMPLETED", 2, 0)}
