from datetime import datetime

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.activity import Modes, among, count_field
from graph_api.schema.common import AsOf, Node, described, or_none
from graph_api.schema.connections import Connection, paged
from graph_api.schema.erasure import erasure_field, unfinished_erasure_field
from graph_api.schema.fields import node_field, page_field
from graph_api.schema.links import AgentType, CommitmentType, PortraitType, SessionType, TrajectoryType
from graph_api.schema.memories import facts_field
from graph_api.schema.recall import RecallFilter, RecallHit, checked_filter
from graph_api.schema.turn_lists import user_turns_field
from graph_api.schema.usage import usage_report_field
from memory_graph.conversations.history import read_activity
from memory_graph.conversations.sessions import SESSIONS
from memory_graph.investigation.as_of import read_portraits_as_of
from memory_graph.memories import listing
from memory_graph.memories.listing import MemoryFilter
from memory_graph.memories.recall import recall
from memory_graph.model import conversations as records
from memory_graph.model.derived import Portrait
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import CommitmentState, MemoryKind, SessionMode
from memory_graph.prompts.candidates import Recalled
from memory_graph.store.paging import Page, Window
from memory_graph.tiers.portraits import PORTRAITS


@strawberry.type(description="An amount of money.")
class Money:
    amount: float = described("In the currency's main unit.")
    currency: str = described("A three-letter code, such as EUR.")


@strawberry.type(description="How many rows of one kind a user has, deleted ones aside.")
class MemoryCount:
    kind: MemoryKind = described("The kind.")
    active: int = described("Rows that are ACTIVE, and neither quarantined nor expired.")
    inactive: int = described("The other rows.")


@strawberry.type(description="An end user of one agent.")
class User(Node):
    external_id: str = described("The caller's own id for them.")
    name: str | None = described("Their name.")
    email: str | None = described("Their email address.")
    time_zone: str | None = described("The IANA zone that their dates are read in. Null means UTC.")
    created_at: datetime = described("When Rastro first heard of them.")
    usage: object = usage_report_field()
    erasure: object = erasure_field()
    unfinished_erasure: object = unfinished_erasure_field()
    facts: object = facts_field("Deleted rows are left out; with no status given, every status is listed.")
    turns: object = user_turns_field("Their turns, session by session in time order, deleted sessions aside.")
    turn_count: int = count_field("turn_count", "How many turns they have had, deleted sessions aside.")

    @strawberry.field(description="When a LIVE session of theirs last began or had a turn.")
    @staticmethod
    async def last_active_at(user: Parent[records.User], info: Info) -> datetime | None:
        activity = await info.context.loaders.load(read_activity, user.id)
        return next((each.last_active_at for each in activity if each.mode == SessionMode.LIVE), None)

    @strawberry.field(description="Their total revenue, as the caller supplied it.")
    @staticmethod
    def revenue(user: Parent[records.User]) -> Money | None:
        if user.revenue_amount is None or user.revenue_currency is None:
            return None
        return Money(amount=user.revenue_amount, currency=user.revenue_currency)

    agent = node_field(AgentType, "agent_id", "The agent that they talk to.")
    session_count: int = count_field("session_count", "How many sessions they have, deleted ones aside.")

    @paged(Connection[SessionType], "Their sessions, by number, deleted ones aside.")
    @staticmethod
    async def sessions(
        user: Parent[records.User], info: Info, window: Window, mode: Modes = UNSET
    ) -> Page[records.Session]:
        key = info.context.key
        return await info.context.loaders.page(
            SESSIONS, user.id, window, modes=among(mode, key.modes), channels=key.channels
        )

    @paged(Connection[CommitmentType], "Promises made by them or to them, oldest first.")
    @staticmethod
    async def commitments(
        user: Parent[records.User],
        info: Info,
        window: Window,
        state: list[CommitmentState] | None = UNSET,
        deleted: bool = False,
        as_of: AsOf = UNSET,
    ) -> Page[Memory]:
        wanted = MemoryFilter(MemoryKind.COMMITMENT, state=state or None, deleted=deleted)
        return await info.context.loaders.memories(user.id, wanted, window, as_of)

    @strawberry.field(graphql_type=TrajectoryType | None, description="Who this user is becoming.")
    @staticmethod
    async def trajectory(user: Parent[records.User], info: Info, as_of: AsOf = UNSET) -> Memory | None:
        wanted = MemoryFilter(MemoryKind.TRAJECTORY)
        page = await info.context.loaders.memories(user.id, wanted, Window(last=1), as_of)
        return next(iter(page.nodes), None)

    @strawberry.field(graphql_type=PortraitType | None, description="Their latest portrait.")
    @staticmethod
    async def portrait(user: Parent[records.User], info: Info, as_of: AsOf = UNSET) -> Portrait | None:
        if as_of:
            return await info.context.loaders.load(read_portraits_as_of, (user.id, as_of))
        return next(iter((await info.context.loaders.page(PORTRAITS, user.id, Window(1))).nodes), None)

    portraits = page_field(Connection[PortraitType], PORTRAITS, "Their portraits, the latest version first.")

    @strawberry.field(graphql_type=list[MemoryCount], description="Active and inactive rows, by kind.")
    @staticmethod
    async def memory_counts(user: Parent[records.User], info: Info) -> list[listing.MemoryCount]:
        return await info.context.loaders.load(listing.count_memories, (user.id, info.context.services.now()))

    @strawberry.field(
        graphql_type=list[RecallHit],
        description="What a turn's own ranking would recall for this text, best first. Writes nothing.",
    )
    @staticmethod
    async def recall(
        user: Parent[records.User],
        info: Info,
        query: str,
        limit: int = 50,
        token_budget: int | None = UNSET,
        filter: RecallFilter | None = UNSET,
    ) -> list[Recalled]:
        context, wanted = info.context, checked_filter(filter)
        return await recall(
            context.services, user, query, limit, or_none(token_budget), context.prefetched, wanted
        )


@strawberry.input(description="An amount of money.")
class MoneyInput:
    amount: float = described("In the currency's main unit.")
    currency: str = described("A three-letter code, such as EUR.")


@strawberry.input(description="Changes to a user. A field that is left out stays; null clears one.")
class UserUpdateInput:
    name: str | None = described("Their name.", default=UNSET)
    email: str | None = described("Their email address.", default=UNSET)
    time_zone: str | None = described("An IANA zone, such as America/Guayaquil.", default=UNSET)
    revenue: MoneyInput | None = described("Their total revenue.", default=UNSET)


@strawberry.input(description="A new user.")
class UserCreateInput(UserUpdateInput):
    agent_id: strawberry.ID = described("The agent that they talk to.")
    external_id: str = described("Your own id for them.")
