import strawberry

from graph_api.context import Info
from graph_api.schema.payloads import ReviewPayload, mutation
from memory_graph.memories.review import review
from memory_graph.model.conversations import Reviewable
from memory_graph.model.vocabulary import ReviewState


@strawberry.type
class ReviewMutations:
    @mutation(ReviewPayload, "Lets a held text into prompts. In a conflict, it supersedes the builder's.")
    async def review_release(self, info: Info, id: strawberry.ID) -> Reviewable:
        return await review(info.context.services, id, ReviewState.RELEASED, info.context.author)

    @mutation(ReviewPayload, "Keeps a text held back and on file. In a conflict, the builder's stays.")
    async def review_keep(self, info: Info, id: strawberry.ID) -> Reviewable:
        return await review(info.context.services, id, ReviewState.KEPT, info.context.author)

    @mutation(ReviewPayload, "Keeps a text held back and, if it is a memory, deletes it.")
    async def review_dismiss(self, info: Info, id: strawberry.ID) -> Reviewable:
        return await review(info.context.services, id, ReviewState.DISMISSED, info.context.author)
