"""Reads a session's turns and their messages."""

from collections.abc import Sequence

from memory_graph.model.base import surviving
from memory_graph.model.conversations import Message, Turn
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

TURNS = Listing("traces/list_turns", (int,), Turn.model_validate)


async def read_messages(database: Database, turn_ids: Sequence[str]) -> list[list[Message]]:
    rows = await database.read("traces/read_messages", ids=turn_ids)
    return [list(surviving(Message.model_validate, row["messages"])) for row in rows]
