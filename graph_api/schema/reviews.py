from datetime import datetime
from typing import TypeGuard

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.claims import quote_of
from graph_api.schema.common import Node, described
from graph_api.schema.links import FactType, SourceType, UserType
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Reviewable, User
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ReviewKind, ReviewState
from memory_graph.safety.policy import Policy
from memory_graph.traces.sources import Evidence, read_first_sources


@strawberry.type(
    description="A memory, message or claim that was held back from prompts, or a fact that was flagged."
)
class Review:
    id: strawberry.ID = described("Its subject's id, which the review mutations take.")
    reviewed_at: datetime | None = described("When a builder decided.")
    reviewed_by: str | None = described("Who did.")

    @strawberry.field(description="Why it is listed.")
    @staticmethod
    def kind(held: Parent[Reviewable]) -> ReviewKind:
        match held:
            case Claim():
                return ReviewKind.CLAIM
            case Memory(flagged=True):
                return ReviewKind.POSSIBLE_CONFLICT if held.may_conflict_with_id else ReviewKind.DOUBT
            case Memory(conflicts_with_id=str()):
                return ReviewKind.CONFLICT
        return ReviewKind.QUARANTINE

    @strawberry.field(description="The same, in a sentence.")
    @staticmethod
    def reason(held: Parent[Reviewable]) -> str:
        return (held.flag_reason if _is_flagged(held) else held.quarantine_reason) or ""

    @strawberry.field(description="What was decided, if anything.")
    @staticmethod
    def state(held: Parent[Reviewable]) -> ReviewState:
        return (held.flag_state if _is_flagged(held) else held.review_state) or ReviewState.RELEASED

    @strawberry.field(description="The text, with any secret hidden.")
    @staticmethod
    def text(held: Parent[Reviewable]) -> str:
        return Policy().redact(held.text)

    @strawberry.field(graphql_type=Node, description="The memory, the message or the claim.")
    @staticmethod
    def subject(held: Parent[Reviewable]) -> Reviewable:
        return held

    @strawberry.field(graphql_type=SourceType | None, description="A claim's quote, or a memory's first one.")
    @staticmethod
    async def source(held: Parent[Reviewable], info: Info) -> Evidence | None:
        if isinstance(held, Claim):
            return await quote_of(held, info)
        return (
            await info.context.loaders.load(read_first_sources, held.id) if isinstance(held, Memory) else None
        )

    @strawberry.field(graphql_type=FactType | None, description="The fact that it contradicts, or may.")
    @staticmethod
    async def conflicts_with(held: Parent[Reviewable], info: Info) -> Memory | None:
        if not isinstance(held, Memory):
            return None
        other_id = held.may_conflict_with_id if held.flagged else held.conflicts_with_id
        return await info.context.loaders.find(Memory, other_id)

    @strawberry.field(graphql_type=UserType | None, description="Whose it is. Null for agent knowledge.")
    @staticmethod
    async def user(held: Parent[Reviewable], info: Info) -> User | None:
        return await info.context.loaders.find(User, held.owner_id)


def _is_flagged(subject: Reviewable) -> TypeGuard[Memory]:
    return isinstance(subject, Memory) and subject.flagged
