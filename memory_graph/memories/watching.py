"""Watching one user's or agent's memory. It polls their counter, so it sees every server's and worker's writes."""

import asyncio
from collections.abc import AsyncIterator

from memory_graph.model.base import Record
from memory_graph.model.errors import not_found
from memory_graph.model.ids import kind_of
from memory_graph.store.database import Database
from memory_graph.store.nodes import parse_node

_POLL_SECONDS = 0.25


async def watch_memory(database: Database, owner_id: str) -> AsyncIterator[list[Record]]:
    """Yields an owner's items as they change.

    The first list is empty, and means that no later change will be missed.
    """
    writes = watch_writes(database, owner_id)
    seen = await anext(writes)
    yield []
    async for _ in writes:
        [row] = await database.read("memories/read_changed_items", owner_id=owner_id, since=seen)
        seen = row["changes"]
        if row["items"]:
            yield [parse_node(each) for each in row["items"]]


async def watch_writes(database: Database, owner_id: str) -> AsyncIterator[int]:
    """Yields an owner's counter at once, and again whenever it has moved."""
    rows = await database.read("cache/read_counter", owner_id=owner_id)
    if not rows or kind_of(owner_id) not in ("user", "agent"):
        raise not_found("user or agent", "id")
    yield (seen := rows[0]["changes"])
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        [counter] = await database.read("cache/read_counter", owner_id=owner_id)
        if counter["changes"] > seen:
            yield (seen := counter["changes"])
