"""Reading what was said: a user's turns across sessions, and how much there is."""

from collections.abc import Sequence

from memory_graph.model.base import Moment, Value, micros
from memory_graph.model.conversations import Session, Turn
from memory_graph.model.vocabulary import SessionMode
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

USER_TURNS = Listing("conversations/list_user_turns", (int, int, int), Turn.model_validate)


class Activity(Value):
    mode: SessionMode
    session_count: int
    turn_count: int
    last_active_at: Moment


def place_of(session: Session) -> list[int]:
    """What the keys of a session's turns begin with, among its user's."""
    return [micros(session.started_at) // 1000, session.number]


async def read_activity(database: Database, owner_ids: Sequence[str]) -> list[list[Activity]]:
    """Returns each user's or agent's activity, in each mode that it has sessions in."""
    rows = await database.read("conversations/read_activity", ids=owner_ids)
    return [[Activity.model_validate(each) for each in row["modes"]] for row in rows]
