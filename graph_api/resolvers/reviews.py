import strawberry

from graph_api.context import Info
from graph_api.schema.payloads import ReviewPayload, mutation
from memory_graph.extraction.held_claims import review_claim
from memory_graph.memories.review import review
from memory_graph.model.conversations import Reviewable
from memory_graph.model.ids import kind_of
from memory_graph.model.vocabulary import ReviewState


@strawberry.type
class ReviewMutations:
    @mutation(
        ReviewPayload, "Lets a text into prompts, or accepts a claim. In a conflict, it supersedes the other."
    )
    async def review_release(self, info: Info, id: strawberry.ID) -> Reviewable:
        return await _decide(info, id, ReviewState.RELEASED)

    @mutation(
        ReviewPayload, "Leaves all as it is: a held text stays held back, and a flagged fact stays in force."
    )
    async def review_keep(self, info: Info, id: strawberry.ID) -> Reviewable:
        return await _decide(info, id, ReviewState.KEPT)

    @mutation(ReviewPayload, "Keeps a text out of prompts: a memory is deleted, and a claim is rejected.")
    async def review_dismiss(self, info: Info, id: strawberry.ID) -> Reviewable:
        return await _decide(info, id, ReviewState.DISMISSED)


async def _decide(info: Info, subject_id: str, verdict: ReviewState) -> Reviewable:
    decide = review_claim if kind_of(subject_id) == "claim" else review
    return await decide(info.context.services, subject_id, verdict, info.context.author)
