import strawberry

from graph_api.context import Info
from graph_api.schema.memories import Fact
from memory_graph.memories.records import Memory
from memory_graph.vocabulary import MemoryKind


@strawberry.type
class MemoryQueries:
    @strawberry.field(
        graphql_type=Fact | None, description="A fact, deleted or not. Null if the id is unknown."
    )
    async def fact(self, info: Info, id: strawberry.ID) -> Memory | None:
        found = await info.context.loaders.find(Memory, id)
        return found if found and found.kind == MemoryKind.FACT else None
