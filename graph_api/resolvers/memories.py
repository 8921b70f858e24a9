from collections.abc import AsyncGenerator

import strawberry
from strawberry import ID, UNSET

from graph_api.context import Info
from graph_api.schema.common import Node, given, or_none
from graph_api.schema.memories import Fact
from graph_api.schema.memory_inputs import CommitmentUpdateInput, FactAddInput, FactUpdateInput
from graph_api.schema.payloads import CommitmentPayload, FactPayload, TrajectoryPayload, mutation
from memory_graph.memories import editing, standing
from memory_graph.memories.watching import watch_memory
from memory_graph.memories.wording import Writing
from memory_graph.model.base import Record
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import MemoryKind

FACT, COMMITMENT = MemoryKind.FACT, MemoryKind.COMMITMENT


@strawberry.type
class MemoryQueries:
    @strawberry.field(
        graphql_type=Fact | None, description="A fact, deleted or not. Null if the id is unknown."
    )
    async def fact(self, info: Info, id: ID) -> Memory | None:
        found = await info.context.loaders.find(Memory, id)
        return found if found and found.kind == FACT else None


@strawberry.type
class MemoryMutations:
    @mutation(
        FactPayload,
        "Adds a fact by hand, or returns the one in force that has this text. "
        "One that seems to give the model orders is stored in quarantine.",
    )
    async def fact_add(self, info: Info, input: FactAddInput) -> Memory:
        writing = Writing(input.text, info.context.author, input.allow_secret)
        details = {
            name: value
            for name, value in given(input).items()
            if name in ("tags", "expires_at", "essential", "metadata")
        }
        user, session = or_none(input.user_external_id), or_none(input.session_id)
        return await editing.add_fact(info.context.services, input.agent_id, user, writing, details, session)

    @mutation(FactPayload, "Gives a fact a new revision. Past turns keep the old text.")
    async def fact_edit(
        self, info: Info, id: ID, text: str, expected_revision: int | None = UNSET, allow_secret: bool = False
    ) -> Memory:
        writing = Writing(text, info.context.author, allow_secret)
        return await editing.edit_memory(info.context.services, FACT, id, writing, or_none(expected_revision))

    @mutation(FactPayload, "Sets a fact's tags, metadata or expiry, or whether it is essential.")
    async def fact_update(self, info: Info, id: ID, input: FactUpdateInput) -> Memory:
        return await standing.update_memory(
            info.context.services, FACT, id, given(input), info.context.author
        )

    @mutation(FactPayload, "Keeps a fact out of every later prompt, by every route. It can be restored.")
    async def fact_delete(self, info: Info, id: ID) -> Memory:
        return await standing.delete_memory(info.context.services, FACT, id, info.context.author)

    @mutation(FactPayload, "Undoes a deletion.")
    async def fact_restore(self, info: Info, id: ID) -> Memory:
        return await standing.restore_memory(info.context.services, FACT, id, info.context.author)

    @mutation(
        FactPayload, "Undoes a contradiction: this fact is ACTIVE again, beside the one that replaced it."
    )
    async def fact_reinstate(self, info: Info, id: ID) -> Memory:
        return await standing.reinstate_fact(info.context.services, id, info.context.author)

    @mutation(CommitmentPayload, "Sets a commitment's state, due date, tags or expiry.")
    async def commitment_update(self, info: Info, id: ID, input: CommitmentUpdateInput) -> Memory:
        services, author = info.context.services, info.context.author
        return await standing.update_memory(services, COMMITMENT, id, given(input), author)

    @mutation(CommitmentPayload, "Keeps a commitment out of every later prompt. It can be restored.")
    async def commitment_delete(self, info: Info, id: ID) -> Memory:
        return await standing.delete_memory(info.context.services, COMMITMENT, id, info.context.author)

    @mutation(CommitmentPayload, "Undoes a deletion.")
    async def commitment_restore(self, info: Info, id: ID) -> Memory:
        return await standing.restore_memory(info.context.services, COMMITMENT, id, info.context.author)

    @mutation(TrajectoryPayload, "Writes a user's trajectory. No machine writes over it afterwards.")
    async def trajectory_edit(
        self,
        info: Info,
        user_id: ID,
        text: str,
        expected_revision: int | None = UNSET,
        allow_secret: bool = False,
    ) -> Memory:
        writing = Writing(text, info.context.author, allow_secret)
        return await editing.edit_trajectory(
            info.context.services, user_id, writing, or_none(expected_revision)
        )


@strawberry.type
class MemorySubscriptions:
    @strawberry.subscription(
        graphql_type=list[Node],
        description="The memories and derived texts of a user, or of an agent, as they change. The first event "
        "is an empty list, after which no change is missed.",
    )
    async def memory_changed(self, info: Info, id: ID) -> AsyncGenerator[list[Record], None]:
        async for changed in watch_memory(info.context.services.database, id):
            yield changed
