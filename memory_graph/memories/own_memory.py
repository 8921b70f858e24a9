"""A user listing, correcting and forgetting their own facts, where their agent lets them.

A user's words never change a builder's text, so a request about one goes to the review queue.
"""

import json
from typing import Any, NamedTuple

from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.editing import revise
from memory_graph.memories.external_facts import screened_text
from memory_graph.memories.flags import flag
from memory_graph.memories.reconcile import CONFLICT
from memory_graph.memories.standing import delete
from memory_graph.memories.wording import Writing, worded
from memory_graph.model.conversations import Agent, User
from memory_graph.model.errors import ErrorCode, Refusal, not_found
from memory_graph.model.ids import new_id
from memory_graph.model.keys import ApiKey
from memory_graph.model.memories import Memory, quarantine
from memory_graph.model.vocabulary import ChangeKind, MemoryKind, Provenance, ReviewState
from memory_graph.rules.essential import marked
from memory_graph.safety.policy import Policy
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.nodes import require

_ASKED_TO_FORGET = "Its user asked for it to be forgotten."


class OwnChange(NamedTuple):
    memory: Memory | None
    """The fact as it is now listed, if it is."""
    held: bool = False


async def own_facts(services: Services, key: ApiKey) -> list[Memory]:
    """Returns the facts in force about a token's user, in order of id."""
    _, user = await _allowed(services, key)
    rows, now = (await services.working_sets.of_user(user)).memories.values(), services.now()
    return sorted(
        (row for row in rows if row.kind == MemoryKind.FACT and row.usable(now)), key=lambda row: row.id
    )


async def export_own_facts(services: Services, key: ApiKey) -> list[str]:
    """Returns those facts as JSON Lines."""
    records = (
        {
            "id": row.id,
            "text": row.text,
            "learned_at": row.learned_at.isoformat(),
            "by_builder": row.by_builder,
        }
        for row in await own_facts(services, key)
    )
    return [json.dumps(each) + "\n" for each in records]


async def correct_own_fact(services: Services, key: ApiKey, fact_id: str, text: str) -> OwnChange:
    agent, user = await _allowed(services, key)
    policy = Policy.of(agent, (await services.working_sets.of_user(user)).secrets)
    text = screened_text(text, policy, services.settings)
    fields = await worded(services, Writing(text, key.id), MemoryKind.FACT, agent, about_a_user=True)
    fields |= quarantine(find_prompt_injection(text, Scrutiny.USER_TEXT))
    fields |= {"provenance": Provenance.USER_EDITED, "last_seen_at": services.now()}

    def decide(draft: Draft) -> OwnChange:
        fact = _listed(draft, fact_id)
        if text == fact.text:
            return OwnChange(fact)
        if fact.by_builder:
            _propose(draft, fact, fields)
            return OwnChange(fact, held=True)
        marking = {"essential": marked(None, text, fact.tags)} if fact.essential is None else {}
        fact = revise(draft, fact, fields | marking)
        return OwnChange(None, held=True) if fact.quarantined else OwnChange(fact)

    return await change_memories(services, user.id, decide, author=key.id)


@using_the_reserve()
async def forget_own_fact(services: Services, key: ApiKey, fact_id: str) -> OwnChange:
    _, user = await _allowed(services, key)

    def decide(draft: Draft) -> OwnChange:
        fact = _listed(draft, fact_id)
        if not fact.by_builder:
            delete(draft, fact)
            return OwnChange(None)
        flag(draft, fact.id, _ASKED_TO_FORGET)
        if draft.memories[fact.id].flag_state != ReviewState.OPEN:
            raise Refusal(
                ErrorCode.FORBIDDEN, "The people who run this agent wrote this, and chose to keep it.", "id"
            )
        return OwnChange(fact, held=True)

    return await change_memories(services, user.id, decide, author=key.id)


async def _allowed(services: Services, key: ApiKey) -> tuple[Agent, User]:
    if key.user_id is None:
        raise Refusal(ErrorCode.FORBIDDEN, "Only an END_USER token has memories of its own.")
    agent = await require(services.database, Agent, key.agent_id, "id")
    if not agent.users_manage_memory:
        raise Refusal(ErrorCode.FORBIDDEN, "This agent does not let its users manage their memory.")
    return agent, await require(services.database, User, key.user_id, "id")


def _listed(draft: Draft, fact_id: str) -> Memory:
    fact = draft.memories.get(fact_id)
    if fact is None or fact.kind != MemoryKind.FACT or not fact.usable(draft.now):
        raise not_found("memory", "id")
    return fact


def _propose(draft: Draft, builders: Memory, fields: dict[str, Any]) -> None:
    """Holds the user's wording for review, as a conflict with the builder's, in place of one that is waiting."""
    fields = fields | quarantine(fields["quarantine_reason"] or CONFLICT) | {"conflicts_with_id": builders.id}
    for row in draft:
        waiting = row.conflicts_with_id == builders.id and row.review_state == ReviewState.OPEN
        if waiting and row.provenance == Provenance.USER_EDITED and not row.deleted_at:
            revise(draft, row, fields)
            return
    proposed = Memory(
        id=new_id("fact"),
        agent_id=builders.agent_id,
        owner_id=builders.owner_id,
        kind=MemoryKind.FACT,
        learned_at=draft.now,
        type_label=builders.type_label,
        essential=builders.essential,
        **fields,
    )
    draft.add(proposed, ChangeKind.ADDED)
