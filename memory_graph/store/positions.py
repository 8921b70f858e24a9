"""Reads where a session stands, which is all that its next write depends on."""

from dataclasses import dataclass
from datetime import UTC, tzinfo

from memory_graph.model.conversations import Agent, Message, Session, Turn, User
from memory_graph.model.errors import not_found
from memory_graph.store.database import Database


@dataclass(frozen=True)
class Position:
    """Where a session stands. `turn` is the one that the request may be about, with what it holds so far."""

    agent: Agent
    user: User | None
    session: Session
    counter: int
    agent_counter: int
    turn: Turn | None
    messages: list[Message]
    received: set[tuple[str, int | None]]
    locators: set[str]
    """Of the session's references. Read only for a turn that is already complete."""
    prompt_tokens: int
    """Of the turn's latest prompt. Read only for a turn that was asked for by its id."""
    cached: bool = False
    """It was not read, so the write that relies on it must check all of it."""

    @property
    def zone(self) -> tzinfo:
        return self.user.zone if self.user else UTC


async def read_position(
    database: Database, *, session_id: str | None = None, key: str | None = None, turn_id: str | None = None
) -> Position:
    if turn_id is None:
        rows = await database.read("store/read_session_position", id=session_id, key=key)
    else:
        rows = await database.read("store/read_turn_position", id=turn_id)
    if not rows:
        raise not_found("session", "sessionId") if turn_id is None else not_found("turn", "turnId")
    [row] = rows
    return Position(
        agent=Agent.model_validate(row["agent"]),
        user=row["user"] and User.model_validate(row["user"]),
        session=Session.model_validate(row["session"]),
        counter=row["counter"],
        agent_counter=row["agent_counter"],
        turn=row["turn"] and Turn.model_validate(row["turn"]),
        messages=sorted(map(Message.model_validate, row["messages"]), key=lambda message: message.position),
        received={(item_id, revision) for item_id, revision in row["received"]},
        locators=set(row.get("locators", ())),
        prompt_tokens=row.get("prompt_tokens") or 0,
    )
