"""References: what a reply found, kept for the rest of its session so that "open that one" resolves."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.checks import TextLimit, checked_label
from memory_graph.model.conversations import Reference, Turn
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import new_id
from memory_graph.store.paging import Listing

REFERENCES = Listing("conversations/list_references", (str,), Reference.model_validate)

_LONGEST_LOCATOR = 2000
_MOST_IN_A_REPLY = 50


class Found(NamedTuple):
    name: str
    kind: str
    locator: str


def checked_references(reported: Sequence[Found]) -> list[Found]:
    if len(reported) > _MOST_IN_A_REPLY:
        message = f"A reply can report at most {_MOST_IN_A_REPLY} references. Send the most relevant."
        raise Refusal(ErrorCode.TOO_LARGE, message, "references")
    checked = (
        Found(
            checked_label(each.name, f"references.{i}.name"),
            checked_label(each.kind, f"references.{i}.kind"),
            TextLimit(_LONGEST_LOCATOR).check(each.locator, f"references.{i}.locator"),
        )
        for i, each in enumerate(reported)
    )
    return list({each.locator: each for each in checked}.values())


def as_references(
    reported: Sequence[Found], turn: Turn, memory: WorkingSet, now: datetime
) -> list[Reference]:
    """Returns the records to store. One whose locator the session already has keeps its id, and so updates it."""
    known = memory.references.get(turn.session_id, {})
    scope = {"agent_id": turn.agent_id, "owner_id": turn.owner_id, "session_id": turn.session_id}
    replaced = memory.sessions[turn.session_id].has_replaced(turn.index)
    in_force = {locator for locator, reference in known.items() if not reference.replaced}
    return [
        Reference(
            id=known[each.locator].id if each.locator in known else new_id("reference"),
            reported_at=now,
            replaced=replaced or None,
            **scope,
            **each._asdict(),
        )
        for each in reported
        if not (replaced and each.locator in in_force)
    ]
