"""What an END_USER token may see of its own facts. Nothing here leads to another node."""

from datetime import datetime
from typing import Any

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.payloads import Outcome, Payload
from memory_graph.memories.listing import MEMORIES
from memory_graph.memories.own_memory import OwnChange, own_facts
from memory_graph.model.errors import Refusal
from memory_graph.model.keys import ApiKey
from memory_graph.model.memories import Memory
from memory_graph.store.paging import Page, Window


@strawberry.type(description="A fact, as the user whom it is about sees it.")
class OwnMemory:
    id: strawberry.ID = described("For `ownMemoryCorrect` and `ownMemoryForget`.")
    text: str = described("What is remembered.")
    learned_at: datetime = described("When it was first said or written.")
    by_builder: bool = described("Whether a builder wrote it. A change to it then waits for one.")


@strawberry.type(description="The result of a user's change to one of their own facts.")
class OwnMemoryPayload(Payload):
    @strawberry.field(graphql_type=OwnMemory | None, description="The fact, if it is still listed.")
    @staticmethod
    def memory(outcome: Parent[Outcome]) -> Memory | None:
        return outcome.subject.memory if isinstance(outcome.subject, OwnChange) else None

    @strawberry.field(description="Whether the change waits for a builder's review.")
    @staticmethod
    def held(outcome: Parent[Outcome]) -> bool:
        return isinstance(outcome.subject, OwnChange) and outcome.subject.held


def own_memories_field() -> Any:
    async def memories(key: Parent[ApiKey], info: Info, window: Window) -> Page[Memory] | None:
        try:
            facts = await own_facts(info.context.services, key)
        except Refusal:
            return None
        return MEMORIES.page_by_id(facts, window)

    description = (
        "Its user's facts in force, oldest first. Null for other keys, and without `usersManageMemory`."
    )
    return paged(Connection[OwnMemory] | None, description)(memories)
