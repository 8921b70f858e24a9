from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.fields import node_field
from graph_api.schema.links import CommitmentType, FactType, SourceType, TurnType
from graph_api.schema.payloads import Payload, subject
from memory_graph.model import claims as records
from memory_graph.model.conversations import Message
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ClaimKind, ClaimOutcome
from memory_graph.traces.sources import Evidence


async def quote_of(claim: records.Claim, info: Info) -> Evidence | None:
    message = await info.context.loaders.find(Message, claim.message_id)
    return Evidence(message, claim.start, claim.end) if message else None


@strawberry.type(
    description="What an extractor or a caller made of someone's words, and what the check said."
)
class Claim(Node):
    kind: ClaimKind = described("What it would put into memory.")
    text: str = described("What was claimed, or `[hidden]` if that may not be remembered.")
    outcome: ClaimOutcome = described("What became of it.")
    reason: str | None = described("Why, in a sentence.")
    score: float | None = described(
        "From 0 to 1, how firmly its quote bears it out. Null unless the check kept it."
    )
    extractor: str = described("The model that made it, `rules`, or `caller`.")
    created_at: datetime = described("When it was first made.")
    turn = node_field(TurnType, "turn_id", "The turn that it was made of.")

    @strawberry.field(
        graphql_type=SourceType | None, description="Its quote, if it has one that may be shown."
    )
    @staticmethod
    async def source(claim: Parent[records.Claim], info: Info) -> Evidence | None:
        return await quote_of(claim, info)

    @strawberry.field(graphql_type=FactType | None, description="The fact that it became, or is a source of.")
    @staticmethod
    async def fact(claim: Parent[records.Claim], info: Info) -> Memory | None:
        return await info.context.loaders.find(
            Memory, claim.memory_id if claim.kind == ClaimKind.FACT else None
        )

    @strawberry.field(
        graphql_type=CommitmentType | None, description="The commitment that it became, or closes."
    )
    @staticmethod
    async def commitment(claim: Parent[records.Claim], info: Info) -> Memory | None:
        return await info.context.loaders.find(
            Memory, None if claim.kind == ClaimKind.FACT else claim.memory_id
        )


@strawberry.input(description="A fact that the caller's own extractor found.")
class FactProposeInput:
    turn_id: strawberry.ID = described("The turn in which it was said. It need not have a reply yet.")
    text: str = described('The fact. It needs no subject: "Lives in Porto."')
    quote: str = described("The user's words in that turn, exactly.")
    essential: bool | None = described(
        "Whether to send it in every turn. Left out, its text decides.", default=strawberry.UNSET
    )


@strawberry.type(description="The result of proposing a claim, or of a decision on one.")
class ClaimPayload(Payload):
    claim: object = subject(Claim | None)
