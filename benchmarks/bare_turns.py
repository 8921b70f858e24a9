"""Stores a turn again with only what the documented graph must have of it: its messages, manifest and edges.

It gets no parts, jobs, search entries or claims, takes no lock, and belongs to no session.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import neo4j

from memory_graph.model.ids import new_id

Properties = dict[str, Any]

_LATEST = (
    "MATCH (:Session)-[:HAS_TURN]->(turn {call_count: 1}) RETURN turn.id ORDER BY turn.id DESC LIMIT $count"
)
_READ = """
MATCH (turn:Turn) WHERE turn.id IN $ids
MATCH (turn)-[:HAS_MANIFEST]->(manifest)
MATCH (message {role: 'USER'})<-[:HAS_MESSAGE]-(turn)-[:HAS_MESSAGE]->(reply {role: 'ASSISTANT'})
RETURN turn {.*, at: null}, message {.*, at: null, changed: null}, reply {.*, at: null, changed: null},
  manifest {.*, at: null}, [()-[edge:INJECTED_IN]->(turn) | properties(edge)]
"""
_OPEN = """
CREATE (manifest:Manifest)<-[:HAS_MANIFEST]-(turn:Turn)-[:HAS_MESSAGE]->(message:Message:Item)
SET turn = $turn, message = $message, manifest = $manifest
SET turn.at = datetime(), message.at = datetime(), manifest.at = datetime()
WITH turn UNWIND $edges AS properties
MATCH (item:Item {id: properties.item_id})
CREATE (item)-[edge:INJECTED_IN]->(turn) SET edge = properties, edge.turn_id = $turn.id
"""
_REPLY = """
MATCH (turn:Turn {id: $id})
CREATE (turn)-[:HAS_MESSAGE]->(reply:Message:Item) SET reply = $reply, reply.at = datetime()
"""


@dataclass(frozen=True)
class BareTurn:
    bolt: neo4j.Driver
    turn: Properties
    message: Properties
    reply: Properties
    manifest: Properties
    edges: list[Properties]

    @classmethod
    def read(cls, bolt: neo4j.Driver, ids: Sequence[str]) -> list["BareTurn"]:
        return [cls(bolt, *record) for record in bolt.execute_query(_READ, ids=ids).records]

    def commit_opening(self) -> str:
        """Returns the new turn's id."""
        turn = self.turn | {"id": (turn_id := new_id("turn")), "session_id": new_id("session")}
        message = self.message | {"id": new_id("message")}
        self._commit(_OPEN, turn=turn, message=message, manifest=self.manifest, edges=self.edges)
        return turn_id

    def commit_reply(self, turn_id: str) -> None:
        self._commit(_REPLY, id=turn_id, reply=self.reply | {"id": new_id("message")})

    def _commit(self, statement: str, **parameters: Any) -> None:
        with self.bolt.session(database="neo4j") as session:
            session.run(statement, parameters).consume()


def latest_turns(bolt: neo4j.Driver, count: int) -> list[BareTurn]:
    return BareTurn.read(bolt, [turn_id for (turn_id,) in bolt.execute_query(_LATEST, count=count).records])
