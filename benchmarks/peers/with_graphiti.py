"""Graphiti with each message saved as an edge's fact, and its default `search`."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from graphiti_core import Graphiti
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder import EmbedderClient
from graphiti_core.nodes import EntityNode

from benchmarks.peers.serving import embedder, serve

_GROUP = "user"


class _Embedder(EmbedderClient):  # type: ignore[misc]
    def __init__(self, folder: str) -> None:
        self._model = embedder(folder)

    async def create(self, input_data: Any) -> list[float]:
        return list(map(float, next(iter(self._model.embed(input_data)))))


class GraphitiPeer:
    def __init__(self, uri: str, user: str, password: str, model_folder: str) -> None:
        logging.getLogger("neo4j").setLevel(
            logging.ERROR
        )  # Printing its notices would be counted against it.
        self._run = asyncio.Runner().run
        self._graphiti = Graphiti(uri, user, password, embedder=_Embedder(model_folder))
        self._run(self._graphiti.build_indices_and_constraints())
        self._run(self._graphiti.driver.execute_query("CALL db.awaitIndexes(300)"))

    def empty(self) -> None:
        self._run(self._graphiti.driver.execute_query("MATCH (node) DETACH DELETE node"))
        self._speakers: dict[str, EntityNode] = {}

    def add(self, messages: Sequence[dict[str, Any]]) -> None:
        self._run(self._add(messages))

    def search(self, text: str, limit: int) -> list[str]:
        edges = self._run(self._graphiti.search(text, group_ids=[_GROUP], num_results=limit))
        return [edge.episodes[0] for edge in edges]

    async def _add(self, messages: Sequence[dict[str, Any]]) -> None:
        for each in messages:
            speaker, listener = await self._entity(each["speaker"]), await self._entity(each["listener"])
            edge = EntityEdge(
                group_id=_GROUP,
                source_node_uuid=speaker.uuid,
                target_node_uuid=listener.uuid,
                name="SAID",
                fact=each["line"],
                episodes=[each["id"]],
                created_at=datetime.fromisoformat(each["at"]),
            )
            await edge.generate_embedding(self._graphiti.embedder)
            await edge.save(self._graphiti.driver)

    async def _entity(self, name: str) -> Any:
        if name not in self._speakers:
            self._speakers[name] = node = EntityNode(name=name, group_id=_GROUP)
            await node.generate_name_embedding(self._graphiti.embedder)
            await node.save(self._graphiti.driver)
        return self._speakers[name]


if __name__ == "__main__":
    serve(GraphitiPeer)
