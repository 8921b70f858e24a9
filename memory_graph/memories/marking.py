"""Marks the essential facts among those that are already stored."""

from collections.abc import AsyncIterator
from datetime import datetime

from memory_graph.memories.draft import Draft, change_memories
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, MemoryKind
from memory_graph.owners.agents import one_or_all
from memory_graph.rules.essential import is_essential
from memory_graph.services import Services


async def mark_essential(services: Services, agent_id: str | None, *, dry_run: bool) -> AsyncIterator[Memory]:
    """Yields each fact about a user that it marks, for one agent or for all. One that was unmarked stays so."""
    for agent in await one_or_all(services.database, agent_id):
        [users] = await services.database.read("archive/list_owners", id=agent.id)
        for user_id in users["ids"]:
            memory = await services.working_sets.current(user_id)
            due = [row for row in memory.by_priority() if _is_due(row, services.now())]
            for fact in await change_memories(services, user_id, _mark) if due and not dry_run else due:
                yield fact


def _mark(draft: Draft) -> list[Memory]:
    due = (row for row in draft if _is_due(row, draft.now))
    return [draft.change(row, ChangeKind.UPDATED, **row.marking(True)) for row in due]


def _is_due(row: Memory, now: datetime) -> bool:
    undecided = row.kind == MemoryKind.FACT and row.essential is None and row.usable(now)
    return undecided and is_essential(row.text, row.tags)
