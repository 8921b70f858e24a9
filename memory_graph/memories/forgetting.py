"""What a user's request to forget does to their memories."""

from memory_graph.memories.draft import Draft
from memory_graph.memories.standing import delete
from memory_graph.memories.timeline import Order, first_said, split
from memory_graph.model.memories import Memory, Source


def forget(draft: Draft, memory: Memory, request: Source, until: Order) -> None:
    """Deletes, softly, what was said of a memory up to the request, or to what that covers.

    What was said after it is news, and stays.
    """
    if memory.deleted_at or memory.by_builder or first_said(memory) > until:
        return
    earlier = delete(draft, split(draft, memory, (*until[:2], until[2] + 1)))
    draft.give_reason(earlier, request)
