"""The fields that say where a memory or a derived text was sent."""

from typing import Annotated, Any

import strawberry
from strawberry import ID, UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import node_field, page_field
from graph_api.schema.links import InjectionType, SessionType
from memory_graph.model.base import Record
from memory_graph.model.derived import Derived
from memory_graph.model.injections import Injection as InjectionRecord
from memory_graph.model.memories import Memory
from memory_graph.store.paging import Page, Window
from memory_graph.traces.injections import INJECTIONS, RECEIVING_SESSIONS, SESSION_INJECTIONS


@strawberry.type(description="A session in which an item was sent.")
class ReceivingSession:
    turn_count: int = described("How many of its turns received the item.")
    revisions: list[int] = described("Which revisions of a memory they received. Empty for other items.")
    session = node_field(SessionType, "session_id", "The session.")


def injections_field() -> Any:
    async def injections(
        item: Parent[Record],
        info: Info,
        window: Window,
        session_id: Annotated[ID | None, strawberry.argument("Only this session's turns.")] = UNSET,
    ) -> Page[InjectionRecord]:
        loaders = info.context.loaders
        if session_id:
            return await loaders.page(SESSION_INJECTIONS, item.id, window, session_id=session_id)
        return await loaders.page(INJECTIONS, item.id, window)

    return paged(Connection[InjectionType], "Every turn that received it, oldest first.")(injections)


def expired_injections_field() -> Any:
    def count(item: Parent[Memory | Derived]) -> int:
        return item.expired_injection_count or 0

    description = (
        "How many more injections it had, in prompts that have expired. No list or `impact` has those."
    )
    return strawberry.field(count, description=description)


def receiving_sessions_field() -> Any:
    description = "Its injections grouped by session, oldest first."
    return page_field(Connection[ReceivingSession], RECEIVING_SESSIONS, description)
