"""Where sessions stood when this process last wrote to them."""

from collections import OrderedDict

from memory_graph.store.positions import Position

_MOST_KEPT = 2000


class PositionCache:
    """Sessions that this process wrote to last. Their next turn can most likely skip its read."""

    def __init__(self) -> None:
        self._by_session: OrderedDict[str, Position] = OrderedDict()

    def put(self, position: Position) -> None:
        self._by_session[position.session.id] = position
        if len(self._by_session) > _MOST_KEPT:
            self._by_session.popitem(last=False)

    def take(self, session_id: str) -> Position | None:
        return self._by_session.pop(session_id, None)

    def forget(self, owner_id: str) -> None:
        for position in [each for each in self._by_session.values() if each.session.owner_id == owner_id]:
            self.take(position.session.id)
