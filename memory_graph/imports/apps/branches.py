"""In a chat app, a conversation is a tree of edits and regenerated replies. One branch of it is what was said."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from memory_graph.imports.reader import Reader
from memory_graph.imports.reading import Json

EDITED_AWAY = "Left out, as messages that were edited away or regenerated"
_NO_PARENT = "00000000-0000-"


def active_branch(parents: Mapping[Any, Any], leaf: object, said_at: Callable[[Any], Any]) -> list[Any]:
    """The ids that the user last saw, from the root to `leaf` or, if there is none such, to the latest leaf."""
    if leaf not in parents:
        inner = set(parents.values())
        leaf = max((each for each in reversed(list(parents)) if each not in inner), key=said_at, default=None)
    branch: dict[object, None] = {}
    while leaf in parents and leaf not in branch:
        branch[leaf] = None
        leaf = parents[leaf]
    return list(reversed(branch))


def last_seen(
    messages: Sequence[Json], id_key: str, parent_key: str, leaf: object, line: int, reader: Reader
) -> list[Json]:
    """The active branch of messages that are listed oldest first. One with no known parent follows the last."""
    places = {message.get(id_key): place for place, message in enumerate(messages) if message.get(id_key)}

    def parent_of(place: int) -> int | None:
        parent = messages[place].get(parent_key)
        return None if str(parent).startswith(_NO_PARENT) else places.get(parent, place - 1)

    branch = active_branch({n: parent_of(n) for n in range(len(messages))}, places.get(leaf), said_at=int)
    for _ in range(len(messages) - len(branch)):
        reader.remarks.add(EDITED_AWAY, line)
    return [messages[place] for place in branch]
