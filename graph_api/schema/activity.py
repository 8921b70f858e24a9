"""How much a user or an agent has talked, in all modes or in some."""

from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from memory_graph.conversations.history import read_activity
from memory_graph.model.base import Record
from memory_graph.model.vocabulary import SessionMode

Modes = Annotated[list[SessionMode] | None, strawberry.argument("Only sessions in these modes.")]


def among(
    modes: list[SessionMode] | None, allowed: tuple[SessionMode, ...] = tuple(SessionMode)
) -> tuple[SessionMode, ...]:
    """Returns the allowed modes that were asked for. Asking for none means all."""
    return tuple(each for each in allowed if not modes or each in modes)


def count_field(name: str, description: str) -> Any:
    async def count(owner: Parent[Record], info: Info, mode: Modes = UNSET) -> int:
        activity = await info.context.loaders.load(read_activity, owner.id)
        modes = among(mode, info.context.key.modes)
        return sum(getattr(each, name) for each in activity if each.mode in modes)

    return strawberry.field(count, description=description)
