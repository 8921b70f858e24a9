"""Stores an export. All of it is checked first, and an owner appears only once the last of their nodes is in."""

import zlib
from dataclasses import dataclass, field

from more_itertools import chunked

from memory_graph.archive.format import Json, children_by_kind, labels_of
from memory_graph.archive.resealing import Resealer
from memory_graph.archive.staging import StagedExport
from memory_graph.embedding.renewing import renewed_vectors
from memory_graph.memories.announcing import announcement
from memory_graph.model.errors import FileError
from memory_graph.model.ids import kind_of
from memory_graph.model.memories import Memory
from memory_graph.owners.users import find_users
from memory_graph.progress import Advance, Progress
from memory_graph.services import Services
from memory_graph.store.nodes import read_nodes
from memory_graph.traces.erasures import ERASURES

_NODES_AT_ONCE = 200


@dataclass
class Loading:
    """One import of a staged export, with counts of what it adds."""

    services: Services
    staged: StagedExport
    progress: Progress
    users: int = 0
    sessions: int = 0
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._resealer = Resealer(self.staged, self.services.trace_key)
        self._agent_id = self.staged.agent.id

    async def run(self, dry_run: bool) -> None:
        owners = await self._new_owners()
        await self._check_erasures()
        with self.progress("Checking traces", len(owners)) as advance:
            for owner_id in owners:
                await self._check(owner_id)
                advance(1)
        if self._other_model:
            self.remarks.append(
                f"Its vectors are from another model, and are made again with {self.services.embedder.name}."
            )
        if dry_run:
            return
        with self.progress("Importing", self.staged.count()) as advance:
            for owner_id in owners:
                await self._store(owner_id, advance)
        await self.services.database.run("erasure/mark_interrupted")

    @property
    def _other_model(self) -> bool:
        return bool(self.staged.header["embedding_model"] != self.services.embedder.name)

    async def _new_owners(self) -> list[str]:
        """Returns the owners to store: the agent, and those that are not here yet.

        An agent that is here still gets those of its nodes that are not, which its new users' traces need.
        """
        owners = self.staged.owners()
        here = {row["id"] for row in await self.services.database.read("archive/read_counters", ids=owners)}
        if known := len([each for each in here if kind_of(each) == "user"]):
            self.remarks.append(f"Users who are here already, and are left as they are: {known:,}.")
        return [each for each in owners if each == self._agent_id or each not in here]

    async def _check_erasures(self) -> None:
        async for erasure in ERASURES.every(self.services.database, self._agent_id):
            subject = self.staged.get([erasure.subject_id])
            if subject and subject[0]["owner"] == self._agent_id and not self.staged.get([erasure.id]):
                raise FileError(
                    None, f"{erasure.subject_id} has been erased here, and this export would bring it back."
                )

    async def _check(self, owner_id: str) -> None:
        for user in (node["properties"] for node in self.staged.of_owner(owner_id, "user")):
            self.users += 1
            [other] = await find_users(self.services.database, [(self._agent_id, user["external_id"])])
            if other and "key" in user:
                raise FileError(
                    None, f"The agent has another user called {user['external_id']!r} here: {other.id}."
                )
        for session in (node["properties"] for node in self.staged.of_owner(owner_id, "session")):
            self.sessions += 1
            if session["id"] in self.staged.broken_sessions:
                self.remarks.append(
                    f"{session['id']} failed verification where it came from, and will fail here."
                )
                continue
            try:
                result = await self._resealer.check(session)
            except (ValueError, TypeError, KeyError, zlib.error):
                raise FileError(
                    None, f"A manifest of {session['id']} cannot be read. Nothing was imported."
                ) from None
            if not result.intact:
                raise FileError(
                    None,
                    f"{session['id']} was altered after its export. {result.detail} Nothing was imported.",
                )

    async def _store(self, owner_id: str, advance: Advance) -> None:
        database, staged, added = self.services.database, self.staged, False
        nodes = (node for node in staged.of_owner(owner_id) if _kind(node) != "counter")
        for batch in chunked(nodes, _NODES_AT_ONCE):
            here = await read_nodes(database, (node["properties"]["id"] for node in batch))
            if new := [
                self._resealer.resealed(node) for node in batch if node["properties"]["id"] not in here
            ]:
                await database.run(
                    "archive/create_nodes", nodes=[await self._as_stored(node) for node in new]
                )
                added = True
            advance(len(batch))
        # A user is linked to their agent last of all.
        linked = (node for node in staged.of_owner(owner_id) if node["edges"] and _kind(node) != "user")
        for batch in chunked(linked, _NODES_AT_ONCE):
            await database.run("archive/create_edges", edges=[self._edges_of(node) for node in batch])
        if added or not await database.read("archive/read_counters", ids=[owner_id]):
            await self._finish(owner_id)

    async def _finish(self, owner_id: str) -> None:
        [counter] = (node["properties"] for node in self.staged.of_owner(owner_id, "counter"))
        own: Json = next((node["properties"] for node in self.staged.get([owner_id])), {})
        await self.services.database.run(
            "archive/finish_owner",
            counter=counter | ({"sessions": 0} if owner_id == self._agent_id else {}),
            user_key=own.get("key") if kind_of(owner_id) == "user" else None,
            session_numbers=[own["number"]] if kind_of(owner_id) == "session" else [],
        )

    def _edges_of(self, node: Json) -> Json:
        """Returns a node's edges from within the export, so that no file can link to another agent's nodes."""
        return {
            "to": node["properties"]["id"],
            "edges": [edge for edge in node["edges"] if self.staged.has(edge[1])],
        }

    async def _as_stored(self, node: Json) -> Json:
        own = dict(node["properties"])
        kind = kind_of(own["id"])
        if kind == "user":
            own["key"] = None  # Until they are whole.
        if kind == "commitment" and own.get("due_at") and own["due_at"] > self.services.now():
            own |= announcement(None, Memory.model_validate(own))  # The first format has no `announce_at`.
        if kind == "session":
            own |= {"imported": True, "resealed_at": self.services.now()}
        if self._other_model and (own.get("vectors") or own.get("vector")):
            [renewed] = await renewed_vectors(self.services.embed, [own])
            own |= renewed | {"embedding_model": self.services.embedder.name}
        return {"labels": labels_of(own), "properties": own, **children_by_kind(node)}


def _kind(node: Json) -> str:
    return kind_of(node["properties"]["id"])
