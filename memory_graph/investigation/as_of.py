"""An owner's memories as they stood at a past moment, by the time that each change was recorded."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from memory_graph.model.base import surviving
from memory_graph.model.derived import Portrait
from memory_graph.model.memories import Change, Memory, Revision
from memory_graph.store.database import Database

_STATE = (Change.model_fields.keys() & Memory.model_fields.keys()) - {"id", "kind"}
_EARLIEST, _LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)

Moments = Sequence[tuple[str, datetime]]
"""Each an owner's id and a time. One with no offset is in UTC."""


async def read_memories_as_of(database: Database, wanted: Moments) -> list[list[Memory]]:
    rows = await database.read("investigation/read_memories_as_of", wanted=_sendable(wanted))
    return [list(surviving(_as_it_stood, row["memories"])) for row in rows]


async def read_portraits_as_of(database: Database, wanted: Moments) -> list[Portrait | None]:
    rows = await database.read("investigation/read_portraits_as_of", wanted=_sendable(wanted))
    return [next(surviving(Portrait.model_validate, row["portraits"]), None) for row in rows]


def _sendable(wanted: Moments) -> list[tuple[str, datetime]]:
    aware = ((owner_id, at.replace(tzinfo=at.tzinfo or UTC)) for owner_id, at in wanted)
    return [(owner_id, min(max(at, _EARLIEST), _LATEST).astimezone(UTC)) for owner_id, at in aware]


def _as_it_stood(row: list[dict[str, Any]]) -> Memory:
    memory, change, revision = row
    stood, wording = Change.model_validate(change), Revision.model_validate(revision)
    state = {name: getattr(stood, name) for name in _STATE} | {
        "text": wording.text,
        "provenance": wording.provenance,
    }
    return Memory.model_validate(memory | state | {"vector": b""})
