import asyncio
from collections.abc import Coroutine
from typing import Annotated, Any, TypeVar

import strawberry
from strawberry import ID, UNSET

from graph_api.context import Info
from graph_api.schema.erasure import ErasurePreview
from graph_api.schema.payloads import AgentPayload, CommitmentPayload, FactPayload, UserPayload, mutation
from memory_graph.erasure import erasing
from memory_graph.model.conversations import Agent, User
from memory_graph.model.erasures import Tally
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import MemoryKind

T = TypeVar("T")

Phrases = Annotated[list[str] | None, strawberry.argument("More words to redact wherever they stand.")]


@strawberry.type
class ErasureQueries:
    @strawberry.field(
        graphql_type=ErasurePreview,
        description="What erasing this fact, commitment, user or agent would change.",
    )
    async def erasure_preview(self, info: Info, id: ID, also_redact: Phrases = UNSET) -> Tally:
        return await erasing.preview_erasure(info.context.services, id, also_redact or ())


@strawberry.type
class ErasureMutations:
    @mutation(FactPayload, "Removes a fact's text, and its repeats, from everywhere. It cannot be undone.")
    async def fact_erase(self, info: Info, id: ID, also_redact: Phrases = UNSET) -> Memory:
        services, author = info.context.services, info.context.author
        return await _shielded(
            info, erasing.erase_memory(services, MemoryKind.FACT, id, also_redact or (), author)
        )

    @mutation(CommitmentPayload, "Erases a commitment, as `factErase` does a fact.")
    async def commitment_erase(self, info: Info, id: ID, also_redact: Phrases = UNSET) -> Memory:
        services, author = info.context.services, info.context.author
        return await _shielded(
            info, erasing.erase_memory(services, MemoryKind.COMMITMENT, id, also_redact or (), author)
        )

    @mutation(
        UserPayload, "Removes all of a user's text and details, and leaves tombstones. It cannot be undone."
    )
    async def user_erase(self, info: Info, id: ID) -> User:
        return await _shielded(info, erasing.erase_user(info.context.services, id, info.context.author))

    @mutation(AgentPayload, "Erases an agent with its knowledge, keys and users. It cannot be undone.")
    async def agent_erase(self, info: Info, id: ID) -> Agent:
        return await _shielded(info, erasing.erase_agent(info.context.services, id, info.context.author))


async def _shielded(info: Info, erasure: Coroutine[Any, Any, T]) -> T:
    """Runs an erasure to its end, even if the caller hangs up."""
    return await asyncio.shield(info.context.services.detach(erasure))
