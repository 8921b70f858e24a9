"""Copies the graph while it is in use.

Neo4j gives no reader a snapshot, so each owner is copied under their own lock, and the others go on meanwhile. What
joins owners is an agent: its knowledge is in their prompts and comes from their Training turns, and its erasures
have their text. So an agent is copied last, under its lock, with any of its owners who has since changed in such a way.
"""

import gzip
import os
import tempfile
import zipfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import IO, Any

from more_itertools import chunked

from memory_graph.archive.format import Json, as_line, labels_of
from memory_graph.model.ids import kind_of
from memory_graph.progress import Progress
from memory_graph.store.backup_file import GRAPH
from memory_graph.store.database import Database, Runner

_NODES_AT_ONCE = 500
_BYTES_AT_ONCE = 2**20
_SUBJECTS_OF_JOBS = ("agent", "user", "session", "turn")


async def add_graph(database: Database, archive: zipfile.ZipFile, scratch: Path, progress: Progress) -> None:
    """Adds every node and relationship to a backup, but for the search index, which a restore makes again."""
    with tempfile.TemporaryFile(dir=scratch) as spool:
        copy = _Copy(spool)
        [store] = await database.read("backup/list_agents")
        with progress("Copying the database", store["owners"]) as advance:
            for agent_id in store["ids"]:
                for owner_id, mark in (await copy.marks(database, agent_id)).items():
                    await database.transact(partial(copy.owner, owner_id, mark), timed=False)
                    advance(1)
                # Catching up first leaves less to do while the agent is locked.
                for owner_id, mark in await copy.outdated(database, agent_id):
                    await database.transact(partial(copy.owner, owner_id, mark), timed=False)
                await database.transact(partial(copy.agent, agent_id), timed=False)
                advance(1)
        with archive.open(GRAPH, "w", force_zip64=True) as graph:
            graph.write(_packed(await database.read("backup/read_installation")))
            copy.write_to(graph)


class _Copy:
    """The latest copy of each owner, as a stretch of the spool. Gzip's members can be joined in any order."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._stretches: dict[str, range] = {}
        self._marks: dict[str, list[Any]] = {}

    async def marks(self, runner: Runner, agent_id: str) -> dict[str, list[Any]]:
        """Returns for each owner what changes whenever the agent's copy would no longer agree with theirs."""
        return {row["id"]: row["mark"] for row in await runner.run("backup/read_marks", id=agent_id)}

    async def outdated(self, runner: Runner, agent_id: str) -> list[tuple[str, list[Any]]]:
        """Returns the owners to copy again. A user who came since the backup began, and has no mark, is left out."""
        marks = await self.marks(runner, agent_id)
        return [(id, mark) for id, mark in marks.items() if any(mark) and mark != self._marks.get(id)]

    async def agent(self, agent_id: str, transaction: Runner) -> None:
        """Copies the agent. Each owner that this locks can change no further, so the rounds come to an end."""
        await self.owner(agent_id, [], transaction)
        while outdated := await self.outdated(transaction, agent_id):
            for owner_id, mark in outdated:
                await self.owner(owner_id, mark, transaction)
            await self.owner(agent_id, [], transaction)

    async def owner(self, owner_id: str, mark: list[Any], transaction: Runner) -> None:
        [owned] = await transaction.run("archive/list_owned_nodes", id=owner_id)
        start, ids = self._spool.seek(0, os.SEEK_END), set(owned["ids"])
        for batch in chunked(owned["ids"], _NODES_AT_ONCE):
            nodes = (
                each for each in await transaction.run("archive/read_nodes", ids=batch) if each["properties"]
            )
            self._spool.write(_packed(each | {"labels": labels_of(each["properties"])} for each in nodes))
        ids.add(None)  # That of a node which was deleted while it was read.
        subjects = [each for each in owned["ids"] if kind_of(each) in _SUBJECTS_OF_JOBS]
        others = await transaction.run("backup/read_unexported_nodes", id=owner_id, subject_ids=subjects)
        self._spool.write(_packed(each for each in others if each["properties"].get("id") not in ids))
        self._stretches[owner_id], self._marks[owner_id] = range(start, self._spool.tell()), mark

    def write_to(self, graph: IO[bytes]) -> None:
        for stretch in self._stretches.values():
            self._spool.seek(stretch.start)
            for start in stretch[::_BYTES_AT_ONCE]:
                graph.write(self._spool.read(min(_BYTES_AT_ONCE, stretch.stop - start)))


def _packed(nodes: Iterable[Json]) -> bytes:
    return gzip.compress("".join(map(as_line, nodes)).encode(), compresslevel=1)
