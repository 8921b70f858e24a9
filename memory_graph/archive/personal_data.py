"""Everything that is held about one user, as JSON Lines: each node, and each relationship that leads to one."""

import json
from base64 import b64encode
from collections.abc import AsyncIterator, Iterator
from typing import Any

from memory_graph.store.database import Database, Row


async def export_personal_data(database: Database, user_id: str) -> AsyncIterator[str]:
    """Yields a user's data, a session at a time. The agent's knowledge and instructions appear only as ids."""
    rows = await database.read("archive/read_personal_nodes", id=user_id)
    yield "".join(_lines(rows))
    for session in (row["properties"] for row in _remaining(rows) if "Session" in row["labels"]):
        yield "".join(_lines(await database.read("archive/read_session_nodes", id=session["id"])))


def _remaining(rows: list[Row]) -> Iterator[Row]:
    """Leaves out the nodes that were deleted while they were read."""
    return (row for row in rows if "id" in row["properties"])


def _lines(rows: list[Row]) -> Iterator[str]:
    for row in _remaining(rows):
        properties = {name: value for name, value in row["properties"].items() if name != "secret_hash"}
        yield _line({"labels": sorted(row["labels"]), "properties": properties})
        for kind, start_id, own in row["edges"]:
            yield _line({"relationship": kind, "from": start_id, "to": properties["id"], "properties": own})


def _line(record: dict[str, Any]) -> str:
    """Encodes a record as one line, in ASCII so that no line separator in a text can split it."""
    return json.dumps(record, default=_as_text) + "\n"


def _as_text(value: Any) -> str:
    return (
        b64encode(value).decode()
        if isinstance(value, bytes | bytearray)
        else str(value.to_native().isoformat())
    )
