from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described, or_none
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import node_field, nodes_field
from graph_api.schema.links import SessionType, TurnType, UserType
from memory_graph.investigation import impact as records
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import Reception, SessionMode
from memory_graph.store.paging import Page, Window


@strawberry.type
class _Affected:
    revisions: list[int] = described("Which of the memory's revisions reached it.")
    through = nodes_field(
        list[Node], "through_ids", "What carried them: the memory, texts built on it, or its sources."
    )


@strawberry.type
class _AffectedOverTime(_Affected):
    turn_count: int = described("In how many turns.")
    first_at: datetime = described("When the first of them began.")
    last_at: datetime = described("When the last did.")


@strawberry.type(description="A turn that received a memory.")
class AffectedTurn(_Affected):
    turn: object = node_field(TurnType, "id", "The turn.")


@strawberry.type(description="A session that received a memory.")
class AffectedSession(_AffectedOverTime):
    session: object = node_field(SessionType, "id", "The session.")


@strawberry.type(description="A user whose turns received a memory.")
class AffectedUser(_AffectedOverTime):
    user: object = node_field(UserType, "id", "The user.")


def _affected(by: str, connection: object, description: str) -> Any:
    async def affected(impact: Parent[records.Impact], info: Info, window: Window) -> Page[records.Affected]:
        return await info.context.loaders.page(
            records.AFFECTED, impact.memory_id, window, by=by, **impact.parameters
        )

    return paged(connection, description)(affected)


def _count(name: str, description: str) -> Any:
    async def count(impact: Parent[records.Impact], info: Info) -> int:
        return int(getattr(await info.context.loaders.load(records.count_affected, impact), name))

    return strawberry.field(count, description=description)


@strawberry.type(
    description="Who received a memory, as it is or in a portrait, digest, summary or trajectory."
)
class Impact:
    revision: int | None = described("The one revision that this counts. Null for all of them.")
    turn_count: int = _count("turn_count", "How many turns.")
    session_count: int = _count("session_count", "How many sessions.")
    user_count: int = _count("user_count", "How many users.")
    turns: object = _affected("turn", Connection[AffectedTurn], "The turns, oldest first.")
    sessions: object = _affected("session", Connection[AffectedSession], "The sessions, oldest first.")
    users: object = _affected(
        "user", Connection[AffectedUser], "The users. GET /memories/{id}/affected.csv exports them."
    )

    @strawberry.field(
        graphql_type="Impact",
        description="The same for only those turns whose reply drew on it, or on a text that says it. "
        "It is an estimate.",
    )
    @staticmethod
    def used(impact: Parent[records.Impact]) -> records.Impact:
        return impact.used

    @strawberry.field(graphql_type=list["Impact"], description="The same for each revision, oldest first.")
    @staticmethod
    def by_revision(impact: Parent[records.Impact]) -> list[records.Impact]:
        return [
            impact.of_revision(each) for each in sorted({carrier.revision for carrier in impact.carriers})
        ]


def impact_field() -> Any:
    async def impact(
        memory: Parent[Memory],
        info: Info,
        revision: int | None = UNSET,
        mode: Annotated[
            list[SessionMode] | None, strawberry.argument("By default, LIVE sessions only.")
        ] = UNSET,
        reception: Annotated[
            list[Reception] | None,
            strawberry.argument(
                "Only the turns that it reached in these ways. Without this, a text written from it counts whether "
                "it says it or not, and an excerpt of its source does not."
            ),
        ] = UNSET,
    ) -> records.Impact:
        carriers = await info.context.loaders.load(records.read_carriers, memory.id)
        return records.Impact.of(memory.id, carriers, or_none(revision), or_none(mode), or_none(reception))

    return strawberry.field(
        impact, graphql_type=Impact, description="Who received it, itself or through another text."
    )
