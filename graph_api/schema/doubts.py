"""An agent's memories to doubt, and the evidence against each."""

from typing import Any

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import node_field
from graph_api.schema.links import ClaimType, FactType, MemoryType, TurnType
from graph_api.schema.payloads import Payload, subject
from graph_api.schema.uses import Use
from memory_graph.investigation import doubts as records
from memory_graph.model.conversations import Agent, Turn
from memory_graph.model.uses import Use as UseRecord
from memory_graph.model.vocabulary import DoubtKind
from memory_graph.store.paging import Page, Window
from memory_graph.traces.corrections import read_corrections
from memory_graph.traces.uses import read_uses


@strawberry.type(description="One thing that counts against a memory.")
class DoubtEvidence:
    turn = node_field(
        TurnType | None,
        "turn_id",
        "The turn whose reply used it, or in which the weak claim or the other fact was said.",
    )
    claim = node_field(ClaimType | None, "claim_id", "The claim that barely passed.")
    conflicts_with = node_field(FactType | None, "rival_id", "The other fact of a conflict.")

    @strawberry.field(graphql_type=Use | None, description="The words of that turn's reply that used it.")
    @staticmethod
    async def use(evidence: Parent[records.DoubtEvidence], info: Info) -> UseRecord | None:
        uses = await info.context.loaders.load(read_uses, evidence.turn_id) if evidence.turn_id else []
        return next((each for each in uses if each.item_id == evidence.memory_id), None)

    @strawberry.field(
        graphql_type=TurnType | None, description="The turn whose message seems to correct that use."
    )
    @staticmethod
    async def corrected_in(evidence: Parent[records.DoubtEvidence], info: Info) -> Turn | None:
        return await info.context.loaders.load(read_corrections, (evidence.turn_id or "", evidence.memory_id))


@strawberry.type(description="The evidence of one kind against a memory.")
class DoubtReason:
    kind: DoubtKind = described("What it is.")

    @paged(Connection[DoubtEvidence], "Each instance, oldest first.")
    @staticmethod
    async def evidence(reason: Parent[records.Reason], window: Window) -> Page[records.DoubtEvidence]:
        return reason.page(window)


@strawberry.type(
    description="A memory that may be wrong. It rests on uses, so it is an estimate as they are."
)
class Doubt:
    memory = node_field(MemoryType, "memory_id", "The memory.")
    score: float = described(
        "The evidence against it for each use, drawn towards what is usual for its agent."
    )
    use_count: int = described(
        f"The replies that were weighed: the latest {records.MOST_USES:,} since it was edited or dismissed."
    )
    reasons: list[DoubtReason] = described("Why it is listed, the weightiest first.")


@strawberry.type(description="The result of a decision on a doubt.")
class DoubtPayload(Payload):
    memory: object = subject(MemoryType | None)


def doubts_field() -> Any:
    async def doubts(agent: Parent[Agent], info: Info, window: Window) -> Page[records.Doubt]:
        now = info.context.services.now()
        return records.page_of_doubts(
            await info.context.loaders.load(records.read_doubts, (agent.id, now)), window
        )

    description = "Its own and its users' memories that may be wrong, the most doubtful first. An estimate."
    return paged(Connection[Doubt], description)(doubts)
