"""A builder dismissing the doubt about a memory, or taking that back."""

from memory_graph.memories.draft import Draft
from memory_graph.memories.editing import change_one, check_not_deleted
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind
from memory_graph.services import Services
from memory_graph.store.nodes import require


async def dismiss_doubt(services: Services, memory_id: str, author: str) -> Memory:
    """Sets aside all that has counted against the memory so far."""

    def dismiss(draft: Draft, memory: Memory) -> Memory:
        check_not_deleted(memory)
        return draft.change(memory, ChangeKind.DOUBT_DISMISSED, doubt_dismissed_at=draft.now)

    return await change_one(
        services, await require(services.database, Memory, memory_id, "id"), author, dismiss
    )


async def restore_doubt(services: Services, memory_id: str, author: str) -> Memory:
    """Has everything that was set aside count again."""

    def restore(draft: Draft, memory: Memory) -> Memory:
        check_not_deleted(memory)
        if not memory.doubt_dismissed_at:
            return memory
        return draft.change(memory, ChangeKind.DOUBT_RESTORED, doubt_dismissed_at=None)

    return await change_one(
        services, await require(services.database, Memory, memory_id, "id"), author, restore
    )
