"""Stores an export. All of it is checked first, and an owner appears only once the last of their nodes is in."""

import zlib
from dataclasses import dataclass, field

from more_itertools import chunked

from memory_graph.archive.format import Json, children_by_kind, labels_of
from memory_graph.archive.grace_period import RETENTION_JOBS, retention_notice
from memory_graph.archive.resealing import Resealer
from memory_graph.archive.staging import StagedExport
from memory_graph.embedding.renewing import renewed_vectors
from memory_graph.memories.announcing import deadline
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import FileError
from memory_graph.model.ids import kind_of
from memory_graph.model.memories import Memory
from memory_graph.model.retention import RETENTION_EVERY
from memory_graph.owners.users import find_users
from memory_graph.progress import Advance, Progress
from memory_graph.services import Services
from memory_graph.store.nodes import read_node, read_nodes
from memory_graph.traces.erasures import ERASURES

_NODES_AT_ONCE = 200
_NO_EVENTS = dict.fromkeys(("event_count", "last_event", "last_dropped_event"))
"""What a counter says of its feed, which no export holds."""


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
        self._retention_due_at = self.services.now() + RETENTION_EVERY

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
        await self._put_off_retention(owners, dry_run)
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

    async def _put_off_retention(self, owners: list[str], dry_run: bool) -> None:
        """Has retention wait a day if any owner is new here. An agent that is here goes by its own policy."""
        database, due_at = self.services.database, self._retention_due_at
        here = await read_node(database, self._agent_id)
        agent = here if isinstance(here, Agent) else self.staged.agent
        if agent.expires_anything and not (here and owners == [agent.id]):
            self.remarks.append(retention_notice([agent.name], due_at))
            if not dry_run:
                await database.run("retention/note_run", id=agent.id, due_at=due_at)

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
        nodes = (
            node
            for node in staged.of_owner(owner_id)
            if _kind(node) != "counter" and not _runs_retention(node)
        )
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
            counter=counter | _NO_EVENTS | ({"sessions": 0} if owner_id == self._agent_id else {}),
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
        if kind == "agent" and own.get("retention_due_at"):
            own["retention_due_at"] = self._retention_due_at
        if kind == "commitment":
            due_at = deadline(Memory.model_validate(own))
            own["announce_at"] = due_at if due_at and due_at > self.services.now() else None
        if kind == "session":
            own |= {"imported": True, "resealed_at": self.services.now()}
        if self._other_model and (own.get("vectors") or own.get("vector")):
            [renewed] = await renewed_vectors(self.services.embed, [own])
            own |= renewed | {"embedding_model": self.services.embedder.name}
        return {"labels": labels_of(own), "properties": own, **children_by_kind(node)}


def _kind(node: Json) -> str:
    return kind_of(node["properties"]["id"])


def _runs_retention(node: Json) -> bool:
    return _kind(node) == "job" and node["properties"]["kind"] in RETENTION_JOBS
