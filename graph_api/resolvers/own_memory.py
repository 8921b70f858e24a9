import strawberry

from graph_api.context import Info
from graph_api.schema.own_memory import OwnMemoryPayload
from graph_api.schema.payloads import mutation
from memory_graph.memories.own_memory import OwnChange, correct_own_fact, forget_own_fact


@strawberry.type
class OwnMemoryMutations:
    @mutation(OwnMemoryPayload, "Gives one of `viewer.memories` its user's own wording.")
    async def own_memory_correct(self, info: Info, id: strawberry.ID, text: str) -> OwnChange:
        return await correct_own_fact(info.context.services, info.context.key, id, text)

    @mutation(OwnMemoryPayload, "Keeps one of `viewer.memories` out of every later prompt.")
    async def own_memory_forget(self, info: Info, id: strawberry.ID) -> OwnChange:
        return await forget_own_fact(info.context.services, info.context.key, id)
