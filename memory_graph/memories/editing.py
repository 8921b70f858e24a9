"""A builder writing memory: adding a fact, editing one, rewriting the trajectory."""

from collections.abc import Callable, Mapping
from typing import Any

from memory_graph.memories.details import checked_details
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.wording import Writing, worded
from memory_graph.model.checks import checked_label, invalid
from memory_graph.model.conversations import Agent, Session, User
from memory_graph.model.errors import ErrorCode, Refusal, erased, not_found, stale
from memory_graph.model.ids import kind_of, new_id
from memory_graph.model.memories import NO_FLAG, Memory
from memory_graph.model.vocabulary import ChangeKind, MemoryKind, MemoryStatus, Provenance
from memory_graph.owners.users import ensure_user, find_users
from memory_graph.services import Services
from memory_graph.store.nodes import require

_MOST_METADATA = 200


async def add_fact(
    services: Services,
    agent_id: str,
    user_external_id: str | None,
    writing: Writing,
    details: Mapping[str, Any] = {},
    session_id: str | None = None,
) -> Memory:
    """Adds a builder's fact, or returns the one in force that says the same.

    With no user it is agent knowledge. With a session it shows in that session's snapshot.
    """
    agent = await require(services.database, Agent, agent_id, "agentId")
    fields: dict[str, Any] = checked_details(details) | {"session_id": session_id}
    if user_external_id is not None:
        checked_label(user_external_id, "userExternalId")
    if session_id is not None:
        session = await require(services.database, Session, session_id, "sessionId")
        [user] = await find_users(services.database, [(agent.id, user_external_id or "")])
        if user is None or session.user_id != user.id:
            raise invalid("sessionId", "This session is not one of that user's.")
    fields |= await worded(services, writing, MemoryKind.FACT, agent, user_external_id is not None)
    owner = agent if user_external_id is None else await ensure_user(services, agent.id, user_external_id)

    def decide(draft: Draft) -> Memory:
        # A held twin stands in only for a text that would be held too.
        if twin := draft.twin_of(fields["text"], held_too=fields["review_state"] is not None):
            return _add_again(draft, twin, fields)
        return _author(draft, agent, MemoryKind.FACT, fields)

    return await change_memories(services, owner.id, decide, author=writing.author)


async def edit_memory(
    services: Services, kind: MemoryKind, memory_id: str, writing: Writing, expected_revision: int | None
) -> Memory:
    """Gives a memory a new revision. Past turns keep the old text. Every later prompt gets the new."""
    found = await find_memory(services, kind, memory_id)
    agent = await require(services.database, Agent, found.agent_id, "id")
    fields = await worded(services, writing, kind, agent, not found.of_agent)
    return await change_one(
        services, found, writing.author, lambda d, m: revise(d, m, fields, expected_revision)
    )


async def edit_trajectory(
    services: Services, user_id: str, writing: Writing, expected_revision: int | None
) -> Memory:
    """Writes the user's trajectory. From then on it is the builder's, and no machine writes over it."""
    user = await require(services.database, User, user_id, "userId")
    agent = await require(services.database, Agent, user.agent_id, "userId")
    fields = await worded(services, writing, MemoryKind.TRAJECTORY, agent, about_a_user=True)

    def decide(draft: Draft) -> Memory:
        if trajectory := draft.trajectory:
            return revise(draft, trajectory, fields, expected_revision)
        return _author(draft, agent, MemoryKind.TRAJECTORY, fields)

    return await change_memories(services, user.id, decide, author=writing.author)


async def find_memory(services: Services, kind: MemoryKind, memory_id: str) -> Memory:
    if kind_of(memory_id) == kind.lower():
        return await require(services.database, Memory, memory_id, "id", kind.lower())
    raise not_found(kind.lower(), "id")


async def change_one(
    services: Services, found: Memory, author: str, decide: Callable[[Draft, Memory], Memory]
) -> Memory:
    """Changes one memory. `decide` gets it as it stands under the lock, which may not be as it was found."""
    return await change_memories(
        services, found.owner_id, lambda draft: decide(draft, draft.memories[found.id]), author=author
    )


def check_not_deleted(memory: Memory) -> None:
    if memory.erasure_id:
        raise erased(memory.kind.lower(), "id")
    if memory.deleted_at:
        raise Refusal(ErrorCode.CONFLICT, f"This {memory.kind.lower()} is deleted. Restore it first.", "id")


def _author(draft: Draft, agent: Agent, kind: MemoryKind, fields: dict[str, Any]) -> Memory:
    memory = Memory(
        id=new_id(kind.lower()),
        agent_id=agent.id,
        owner_id=draft.working_set.owner_id,
        kind=kind,
        provenance=Provenance.BUILDER_AUTHORED,
        learned_at=draft.now,
        last_seen_at=draft.now,
        type_label=agent.type_label,
        **fields,
    )
    return draft.add(memory, ChangeKind.ADDED)


def _add_again(draft: Draft, twin: Memory, fields: dict[str, Any]) -> Memory:
    """Gives a fact the details that came with its repeat. If a machine had found it, it is now the builder's."""
    new = checked_details({"tags": tuple(dict.fromkeys((*twin.tags, *fields.get("tags", ()))))})
    new |= {name: fields[name] for name in ("expires_at", "session_id") if fields.get(name)}
    if added := fields.get("metadata_jsons"):
        new["metadata_jsons"] = (*(each for each in twin.metadata_jsons or () if each not in added), *added)
        if len(new["metadata_jsons"]) > _MOST_METADATA:
            message = (
                f"This fact already has {_MOST_METADATA} sets of metadata. Replace them with `factUpdate`."
            )
            raise Refusal(ErrorCode.TOO_LARGE, message, "metadata")
    if "essential" in fields:
        new |= twin.marking(fields["essential"])
    if not twin.by_builder:
        new |= {name: fields[name] for name in ("confidence", "revised_at", "topic", "value") if fields[name]}
        new |= {"provenance": Provenance.BUILDER_AUTHORED, "status": MemoryStatus.ACTIVE}
        new |= {"expires_at": fields.get("expires_at"), **NO_FLAG}
    if (repeated := twin.model_copy(update=new)) == twin:
        return twin
    change = draft.withdraw if repeated.expired(draft.now) else draft.change
    return change(twin, ChangeKind.UPDATED, **new)


def revise(
    draft: Draft, memory: Memory, fields: dict[str, Any], expected_revision: int | None = None
) -> Memory:
    """Gives a memory the text in `fields`, as a builder's unless they have another provenance."""
    check_not_deleted(memory)
    if expected_revision not in (None, memory.revision):
        raise stale(memory.revision)
    if fields["text"] == memory.text and memory.source_ids is None:
        return memory
    own = memory.provenance == Provenance.BUILDER_AUTHORED
    provenance = Provenance.BUILDER_AUTHORED if own else Provenance.BUILDER_EDITED
    aged = memory.status in (MemoryStatus.STALE, MemoryStatus.ARCHIVED)
    return draft.withdraw(
        memory,
        ChangeKind.EDITED,
        **({"provenance": provenance} | fields | {"topic": fields["topic"] or memory.topic}),
        revision=memory.revision + 1,
        former_texts=(*memory.former_texts, memory.text),
        status=memory.status_when_fresh if aged else memory.status,
    )
