from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.links import FactType, UserType
from memory_graph.model.conversations import Reviewable, User
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ReviewKind, ReviewState
from memory_graph.safety.policy import Policy


@strawberry.type(description="A memory or a message that was held back from prompts.")
class Review:
    id: strawberry.ID = described("Its subject's id, which the review mutations take.")
    reviewed_at: datetime | None = described("When a builder decided.")
    reviewed_by: str | None = described("Who did.")

    @strawberry.field(description="Why it was held back.")
    @staticmethod
    def kind(held: Parent[Reviewable]) -> ReviewKind:
        return (
            ReviewKind.CONFLICT
            if isinstance(held, Memory) and held.conflicts_with_id
            else ReviewKind.QUARANTINE
        )

    @strawberry.field(description="The same, in a sentence.")
    @staticmethod
    def reason(held: Parent[Reviewable]) -> str:
        return held.quarantine_reason or ""

    @strawberry.field(description="What was decided, if anything.")
    @staticmethod
    def state(held: Parent[Reviewable]) -> ReviewState:
        return held.review_state or ReviewState.RELEASED

    @strawberry.field(description="The text, with any secret hidden.")
    @staticmethod
    def text(held: Parent[Reviewable]) -> str:
        return Policy().redact(held.text)

    @strawberry.field(graphql_type=Node, description="The memory or the message.")
    @staticmethod
    def subject(held: Parent[Reviewable]) -> Reviewable:
        return held

    @strawberry.field(graphql_type=FactType | None, description="The builder's fact that it contradicts.")
    @staticmethod
    async def conflicts_with(held: Parent[Reviewable], info: Info) -> Memory | None:
        return await info.context.loaders.find(
            Memory, held.conflicts_with_id if isinstance(held, Memory) else None
        )

    @strawberry.field(graphql_type=UserType | None, description="Whose it is. Null for agent knowledge.")
    @staticmethod
    async def user(held: Parent[Reviewable], info: Info) -> User | None:
        return await info.context.loaders.find(User, held.owner_id)
