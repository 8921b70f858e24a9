"""The turns of a session or of a user, which can be opened in the middle."""

import asyncio
from collections.abc import Hashable
from typing import Annotated, Any

import strawberry
from strawberry import ID, UNSET, Parent

from graph_api.context import Info
from graph_api.schema.activity import Modes, among
from graph_api.schema.connections import Connection, paged
from graph_api.schema.links import TurnType
from memory_graph.conversations.history import USER_TURNS, place_of
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Session, Turn, User
from memory_graph.model.errors import not_found
from memory_graph.store.paging import Page, Window
from memory_graph.traces.transcripts import TURNS

_Around = Annotated[
    ID | None, strawberry.argument("A turn to have in the middle of the page, in place of a cursor.")
]


def turns_field(description: str) -> Any:
    async def turns(
        session: Parent[Session], info: Info, window: Window, around: _Around = UNSET
    ) -> Page[Turn]:
        return await _page(info, session, window, around)

    return paged(Connection[TurnType], description)(turns)


def user_turns_field(description: str) -> Any:
    async def turns(
        user: Parent[User], info: Info, window: Window, around: _Around = UNSET, mode: Modes = UNSET
    ) -> Page[Turn]:
        return await _page(info, user, window, around, modes=among(mode))

    return paged(Connection[TurnType], description)(turns)


async def _page(
    info: Info, parent: Session | User, window: Window, around: ID | None, **filters: Hashable
) -> Page[Turn]:
    loaders, of_user = info.context.loaders, isinstance(parent, User)
    listing = USER_TURNS if of_user else TURNS
    if not around:
        return await loaders.page(listing, parent.id, window, **filters)
    if window.after is not None or window.before is not None:
        raise invalid("around", "`around` takes the place of a cursor. Leave out `after` and `before`.")
    turn = await loaders.find(Turn, around)
    if not turn or parent.id not in (turn.session_id, turn.owner_id):
        raise not_found("turn", "around")
    place = place_of(await loaders.get(Session, turn.session_id)) if of_user else []
    half = window.size // 2
    windows = (
        Window(last=half, before=listing.cursor([*place, turn.index])),
        Window(window.size - half, after=listing.cursor([*place, turn.index - 1])),
    )
    earlier, later = await asyncio.gather(
        *(loaders.page(listing, parent.id, each, **filters) for each in windows)
    )
    return earlier.followed_by(later)
