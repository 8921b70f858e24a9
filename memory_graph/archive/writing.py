"""Writes an export."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from more_itertools import chunked

from memory_graph.archive.format import NAME, VERSION, Json, as_line
from memory_graph.model.ids import kind_of
from memory_graph.progress import Progress
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.traces.verify import verify_session

_NODES_AT_ONCE = 500


@dataclass
class Export:
    services: Services
    agent_id: str
    user_id: str | None
    write: Callable[[str], object]
    broken: dict[str, str] = field(default_factory=dict)
    """The sessions that fail verification here, and why. Nothing that takes them in will seal them."""

    def __post_init__(self) -> None:
        self._checksum = hashlib.sha256()

    async def run(self, progress: Progress) -> None:
        """Writes the export, one owner at a time, each as they stood at one moment.

        The agent comes last, so that all of its own that the others refer to is there.
        """
        services, database = self.services, self.services.database
        about = {
            "agent_id": self.agent_id,
            "user_id": self.user_id,
            "embedding_model": services.embedder.name,
        }
        self._put(
            as_line({"format": NAME, "version": VERSION, **about, "exported_at": services.now().isoformat()})
        )
        owners = (
            [self.user_id]
            if self.user_id
            else (await database.read("archive/list_owners", id=self.agent_id))[0]["ids"]
        )
        with progress("Exporting", len(owners) + 1) as advance:
            for owner_id in (*owners, self.agent_id):
                await self._owner(owner_id)
                advance(1)
        self._put(as_line({"broken_sessions": list(self.broken)}))
        self.write(as_line({"sha256": self._checksum.hexdigest()}))

    async def _owner(self, owner_id: str) -> None:
        """Writes one owner's nodes, and verifies their sessions.

        The nodes pass through a file, so that a slow reader of the export does not keep the owner locked.
        """
        database = self.services.database
        with TemporaryFile("w+", encoding="ascii", newline="\n") as lines:
            ids = await database.transact(partial(_read_owner, owner_id, lines))
            lines.seek(0)
            for line in lines:
                self._put(line)
        for session_id in (each for each in ids if kind_of(each) == "session"):
            result = await verify_session(database, self.services.trace_key, session_id)
            if not result.intact:
                self.broken[session_id] = result.detail

    def _put(self, line: str) -> None:
        self._checksum.update(line.encode())
        self.write(line)


async def _read_owner(owner_id: str, lines: IO[str], transaction: Runner) -> list[str]:
    lines.seek(0)
    lines.truncate()
    [owned] = await transaction.run("archive/list_owned_nodes", id=owner_id)
    ids: list[str] = owned["ids"]
    counter: Json = {name: value for name, value in owned["counter"].items() if name != "busy_until"}
    lines.write(as_line({"owner": owner_id, "properties": counter, "children": [], "edges": []}))
    for batch in chunked(ids, _NODES_AT_ONCE):
        for node in await transaction.run("archive/read_nodes", ids=batch):
            lines.write(as_line({"owner": owner_id, **node}))
    return ids
