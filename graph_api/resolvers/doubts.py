import strawberry

from graph_api.context import Info
from graph_api.schema.doubts import DoubtPayload
from graph_api.schema.payloads import mutation
from memory_graph.memories.dismissing import dismiss_doubt, restore_doubt
from memory_graph.model.memories import Memory


@strawberry.type
class DoubtMutations:
    @mutation(DoubtPayload, "Takes the memory with this id off `Agent.doubts`, until there is new evidence.")
    async def doubt_dismiss(self, info: Info, id: strawberry.ID) -> Memory:
        return await dismiss_doubt(info.context.services, id, info.context.author)

    @mutation(DoubtPayload, "Undoes a memory's dismissals: all the evidence against it counts again.")
    async def doubt_restore(self, info: Info, id: strawberry.ID) -> Memory:
        return await restore_doubt(info.context.services, id, info.context.author)
