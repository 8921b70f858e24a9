"""Whose a node is, and so whether a key may name it."""

from collections.abc import Collection
from typing import NamedTuple

from memory_graph.model.conversations import Turn
from memory_graph.model.keys import ApiKey
from memory_graph.model.vocabulary import KeyRole, TurnState
from memory_graph.store.database import Database

_MOST_KEPT = 50_000


class _Scope(NamedTuple):
    agent_id: str
    user_id: str | None
    mode: str | None
    channel: str | None
    """These two are of the session that it is, or is part of."""


class Scopes:
    """Knows whose each node is. A node never changes hands, so what is read once is kept."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, _Scope] = {}

    async def out_of_reach(self, key: ApiKey, ids: Collection[str]) -> set[str]:
        """Returns the ids that are unknown, or someone else's."""
        if key.role == KeyRole.ADMIN:
            return set()
        found = {each: self._known[each] for each in ids if each in self._known}
        if unread := [each for each in ids if each not in found and each != key.agent_id]:
            for row in await self._database.read("cache/read_whose", ids=unread):
                found[row["id"]] = _Scope(*row["whose"])
                self._keep(row["id"], found[row["id"]])
        return {each for each in ids if each != key.agent_id and not _reaches(key, found.get(each))}

    def note(self, turn: Turn) -> None:
        """Spares the request that completes a new turn from reading whose it is."""
        if turn.state == TurnState.COMPLETED:
            self._known.pop(turn.id, None)
        elif whose := self._known.get(turn.session_id):
            self._keep(turn.id, whose)

    def _keep(self, node_id: str, whose: _Scope) -> None:
        if len(self._known) >= _MOST_KEPT:
            self._known.clear()
        self._known[node_id] = whose


def _reaches(key: ApiKey, whose: _Scope | None) -> bool:
    return (
        whose is not None
        and whose.agent_id == key.agent_id
        and key.user_id in (None, whose.user_id)
        and whose.mode in (None, *key.modes)
        and whose.channel in (None, *key.channels)
    )
