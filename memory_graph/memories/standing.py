"""A builder changing how a memory stands: deleting, restoring, reinstating, and setting its details."""

from collections.abc import Mapping
from typing import Any

from memory_graph.memories.details import checked_details
from memory_graph.memories.draft import Draft
from memory_graph.memories.editing import change_one, check_not_deleted, find_memory
from memory_graph.memories.timeline import contradict, last_said
from memory_graph.model.errors import ErrorCode, Refusal, erased
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, MemoryKind, MemoryStatus, ReviewState
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve


@using_the_reserve()
async def delete_memory(services: Services, kind: MemoryKind, memory_id: str, author: str) -> Memory:
    """Deletes a memory, softly. Once this returns, it reaches no new prompt. Past traces still resolve."""
    return await change_one(services, await find_memory(services, kind, memory_id), author, delete)


def delete(draft: Draft, memory: Memory) -> Memory:
    if memory.deleted_at and not memory.replaced_at:
        return memory
    undecided = memory.review_state == ReviewState.OPEN
    review = decision(draft, ReviewState.DISMISSED) if undecided else {}
    return draft.withdraw(memory, ChangeKind.DELETED, deleted_at=draft.now, replaced_at=None, **review)


def decision(draft: Draft, state: ReviewState) -> dict[str, Any]:
    return {"review_state": state, "reviewed_at": draft.now, "reviewed_by": draft.author}


async def restore_memory(services: Services, kind: MemoryKind, memory_id: str, author: str) -> Memory:
    """Undoes a deletion. If it was added again, or the user has spoken on its subject, it comes back as history."""
    being_erased = await services.database.read("erasure/find_unfinished", ids=[memory_id])

    def restore(draft: Draft, memory: Memory) -> Memory:
        if memory.erasure_id or being_erased:
            raise erased(kind.lower(), "id")
        if memory.merged_into_id:
            raise Refusal(
                ErrorCode.CONFLICT, f"It was not deleted, but merged into {memory.merged_into_id}.", "id"
            )
        if not memory.deleted_at:
            return memory
        review = {"review_state": ReviewState.OPEN} if memory.review_state == ReviewState.DISMISSED else {}
        if memory.flag_state == ReviewState.DISMISSED:
            review["flag_state"] = ReviewState.KEPT
        twin = draft.twin_of(memory.text) if kind == MemoryKind.FACT else None
        undone = dict.fromkeys(("deleted_at", "replaced_at", "forgotten_in_id"))
        deleted_at, memory = memory.deleted_at, draft.change(memory, ChangeKind.RESTORED, **undone, **review)
        since = (
            m for m in draft if m.standing and m.learned_at > deleted_at and last_said(m) > last_said(memory)
        )
        subject = memory.topic, memory.speaker
        heir = next((m for m in since if memory.topic and (m.topic, m.speaker) == subject), twin)
        return contradict(draft, memory, by=heir) if heir and memory.standing else memory

    return await change_one(services, await find_memory(services, kind, memory_id), author, restore)


async def reinstate_fact(services: Services, fact_id: str, author: str) -> Memory:
    """Undoes a contradiction. The fact that had replaced it stays too; delete that one if it is wrong."""

    def reinstate(draft: Draft, fact: Memory) -> Memory:
        check_not_deleted(fact)
        if fact.status != MemoryStatus.CONTRADICTED:
            raise Refusal(
                ErrorCode.CONFLICT, "This fact is not contradicted, so there is nothing to undo.", "id"
            )
        return draft.change(fact, ChangeKind.REINSTATED, status=MemoryStatus.ACTIVE, superseded_by_id=None)

    return await change_one(
        services, await find_memory(services, MemoryKind.FACT, fact_id), author, reinstate
    )


async def update_memory(
    services: Services, kind: MemoryKind, memory_id: str, details: Mapping[str, Any], author: str
) -> Memory:
    """Sets whichever are given of tags, expiry, metadata, `essential`, and a commitment's state and due date."""
    checked = checked_details(details)

    def update(draft: Draft, memory: Memory) -> Memory:
        check_not_deleted(memory)
        if "metadata" in details:
            sessions = (draft.working_set.sessions.get(source.session_id) for source in memory.sources)
            overridden = sorted({session.id for session in sessions if session and session.metadata_json})
            checked["metadata_overrides"] = tuple(overridden) or None
        new = memory.model_copy(update=checked)
        if new == memory:
            return memory
        revived = (
            memory.status == MemoryStatus.STALE and memory.expired(draft.now) and not new.expired(draft.now)
        )
        status = new.status_when_fresh if revived or new.state != memory.state else memory.status
        marking = memory.marking(True) if new.essential and not new.expired(draft.now) else {}
        change = draft.withdraw if new.expired(draft.now) and not memory.expired(draft.now) else draft.change
        return change(memory, ChangeKind.UPDATED, **{"status": status} | checked | marking)

    return await change_one(services, await find_memory(services, kind, memory_id), author, update)
