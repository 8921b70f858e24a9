"""Verifies every session of an installation or of one agent, or just one."""

from collections.abc import AsyncIterator

from memory_graph.model.conversations import Agent, Session
from memory_graph.store.database import Database
from memory_graph.store.nodes import require
from memory_graph.traces.verify import Verification, verify_session

_PAGE = 500


async def audit(
    database: Database, key: bytes, agent_id: str | None, session_id: str | None
) -> AsyncIterator[tuple[str, Verification]]:
    """Yields each session's id and result. One that is gone altogether is reported under its owner's id."""
    if agent_id is not None:
        await require(database, Agent, agent_id, "--agent")
    if session_id is not None:
        await require(database, Session, session_id, "--session")
        yield session_id, await verify_session(database, key, session_id)
        return
    after = ""
    while rows := await database.read(
        "traces/read_owners_to_audit", agent_id=agent_id, after=after, limit=_PAGE
    ):
        for row in rows:
            for each, _ in row["sessions"]:
                yield each, await verify_session(database, key, each)
            for number in sorted(
                set(range(1, row["started"] + 1)) - {number for _, number in row["sessions"]}
            ):
                yield row["id"], Verification(False, None, f"Session {number} is missing.")
        after = rows[-1]["id"]
