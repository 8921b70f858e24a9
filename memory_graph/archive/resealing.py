"""Seals an export's traces under this installation's key.

A chain's links need no key. Each event is sealed as it stands, but the session's end is sealed from the head that
the export recorded. So the usual check passes only if the events still lead to that head.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from memory_graph.archive.format import KINDS, Json
from memory_graph.archive.staging import StagedExport
from memory_graph.model.base import Record
from memory_graph.model.chain import Chain
from memory_graph.model.conversations import Message, Session
from memory_graph.model.erasures import Erasure
from memory_graph.model.ids import fingerprint, kind_of
from memory_graph.model.manifest import Manifest
from memory_graph.model.parts import Part
from memory_graph.model.seals import blank_seal, erasure_seal, expiry_seal
from memory_graph.traces.injections import contents_among
from memory_graph.traces.verify import Verification, seal_event, verify_chain


@dataclass(eq=False)
class Resealer:
    staged: StagedExport
    key: bytes

    def __post_init__(self) -> None:
        self._seals = lru_cache(maxsize=64)(self._seals_of)

    async def check(self, session: Json) -> Verification:
        session_id = session["id"]
        said: dict[str, list[Json]] = {}
        for message in map(self.resealed, self.staged.of_session(session_id, "message")):
            said.setdefault(message["properties"]["turn_id"], []).append(message["properties"])
        turns = [
            _as_chain_row(self.resealed(each), said) for each in self.staged.of_session(session_id, "turn")
        ]
        sealed = self.resealed({"properties": session, "children": []})["properties"]
        return await verify_chain({"session": sealed, "turns": turns}, self.key, self._find)

    def resealed(self, node: Json) -> Json:
        """Returns the node with this installation's seals.

        A session that was broken where it came from keeps that installation's seals, and so stays broken.
        """
        own, kind = self._with_erasure_seals(node["properties"]), kind_of(node["properties"]["id"])
        session_id = (
            own["id"] if kind == "session" else own["session_id"] if kind in ("turn", "message") else None
        )
        if session_id is None or session_id in self.staged.broken_sessions:
            return node | {"properties": own}
        if kind == "session":
            session = Session.model_validate(own)
            expiry = {"expiry_seal": expiry_seal(self.key, session)} if session.expiry_seal else {}
            return node | {"properties": own | {"head_seal": Chain.of(session, self.key).head_seal} | expiry}
        changes = self._seals(session_id)
        children = [child | changes.get(child["id"], {}) for child in node["children"]]
        return node | {"properties": own | changes.get(own["id"], {}), "children": children}

    def _with_erasure_seals(self, own: Json) -> Json:
        """Returns the properties with new seals of the kind that tell an erasure from tampering."""
        if kind_of(own["id"]) == "erasure":
            return own | {"seal": erasure_seal(self.key, Erasure.model_validate(own))}
        if own.get("erasure_seal"):
            content = (Part if kind_of(own["id"]) == "part" else Message).model_validate(own)
            return own | {"erasure_seal": blank_seal(self.key, content)}
        return own

    def _seals_of(self, session_id: str) -> Mapping[str, Json]:
        """Returns, by id, the properties of a session's messages, manifests and turns that depend on the key."""
        turns = {each["properties"]["id"]: each for each in self.staged.of_session(session_id, "turn")}
        messages = [
            Message.model_validate(each["properties"])
            for each in self.staged.of_session(session_id, "message")
        ]
        manifests = [Manifest.model_validate(child) for turn in turns.values() for child in turn["children"]]
        sent = self._records({each for manifest in manifests for each in manifest.detail.content_ids()})
        contents = contents_among(sent)
        events: list[Message | Manifest] = [*messages, *manifests]
        chain, changes = Chain(self.key, session_id), dict[str, Json]()
        for event in sorted(events, key=lambda each: each.position):
            changes[event.id] = {"seal": seal_event(event, chain, contents)}
            turn = turns.get(event.turn_id, {}).get("properties", {})
            if isinstance(event, Message) and turn.get("fingerprint") and event.turn_id not in changes:
                scope_id = event.owner_id if kind_of(event.owner_id) == "user" else event.agent_id
                changes[event.turn_id] = {"fingerprint": fingerprint(self.key, scope_id, event.text)}
        return changes

    def _records(self, ids: Iterable[str]) -> dict[str, Record]:
        found = (self._with_erasure_seals(node["properties"]) for node in self.staged.get(ids))
        return {own["id"]: KINDS[kind_of(own["id"])][0].model_validate(own) for own in found}

    async def _find(self, ids: Iterable[str]) -> Mapping[str, Record]:
        return self._records(ids)


def _as_chain_row(turn: Json, said: Mapping[str, list[Json]]) -> Json:
    own, names = turn["properties"], ("item_id", "turn_id", "part_id", "revision", "layer", "rank", "score")
    edges = [[item, *map(edge.get, names)] for kind, item, edge in turn["edges"] if kind == "INJECTED_IN"]
    held = {"messages": said.get(own["id"], []), "manifests": turn["children"], "edges": edges}
    return {"id": own["id"], "index": own["index"], "turn": own, **held}
