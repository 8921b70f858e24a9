import strawberry

from graph_api.context import Info
from graph_api.schema.claims import ClaimPayload, FactProposeInput
from graph_api.schema.common import or_none
from graph_api.schema.payloads import mutation
from memory_graph.extraction.held_claims import review_claim
from memory_graph.extraction.proposing import propose_fact
from memory_graph.model.claims import Claim
from memory_graph.model.vocabulary import ReviewState


@strawberry.type
class ClaimMutations:
    @mutation(
        ClaimPayload, "Checks a fact against its quote before it answers, and keeps, holds or rejects it."
    )
    async def fact_propose(self, info: Info, input: FactProposeInput) -> Claim:
        return await propose_fact(
            info.context.services, input.turn_id, input.text, input.quote, or_none(input.essential)
        )

    @mutation(ClaimPayload, "Puts a HELD claim into memory, with its quote as the source.")
    async def claim_accept(self, info: Info, id: strawberry.ID) -> Claim:
        return await review_claim(info.context.services, id, ReviewState.RELEASED, info.context.author)

    @mutation(ClaimPayload, "Rejects a HELD claim. Extracting from its turn again does not bring it back.")
    async def claim_dismiss(self, info: Info, id: strawberry.ID) -> Claim:
        return await review_claim(info.context.services, id, ReviewState.DISMISSED, info.context.author)
