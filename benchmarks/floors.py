"""The parts of a request that no ranking or prompt could do without, each timed alone."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from statistics import fmean, median

from benchmarks.harness import Client, Rastro, timed
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.embedding.passages import embed_passages
from memory_graph.progress import silent

_BARE_REQUEST = "{ viewer { role } }"
_EDGES = "MATCH ()-[edge:INJECTED_IN]->(:Turn {id: $id}) RETURN collect(properties(edge)) AS edges"
_BARE_COMMIT = """
CREATE (turn:Floor)
WITH turn UNWIND $edges AS properties
MATCH (item:Item {id: properties.item_id})
CREATE (item)-[edge:INJECTED_IN]->(turn) SET edge = properties, edge.turn_id = elementId(turn)
"""


def mean_embedding(model: str, texts: Sequence[str]) -> float:
    """Returns the milliseconds that a text takes, on one core."""
    embed = load_local_embedder(model, cache_dir(), silent).embed
    with asyncio.Runner() as runner:
        return fmean(timed(runner.run, embed_passages(embed, [text]))[0] for text in texts)


class Floors:
    def __init__(self, rastro: Rastro, client: Client, embedding_model: str) -> None:
        self._bolt, self._client = rastro.bolt, client
        self._embedder = load_local_embedder(embedding_model, cache_dir(), silent)
        self.times: dict[str, list[float]] = defaultdict(list)

    def sample(self, text: str, turn_id: str) -> None:
        """Times each part once, with this turn's own text and edges."""
        with closing(asyncio.new_event_loop()) as loop, self._bolt.session(database="neo4j") as bolt:
            edges = bolt.run(_EDGES, id=turn_id).value()[0]
            self.times["request"].append(timed(self._client, _BARE_REQUEST)[0])
            self.times["embedding"].append(timed(loop.run_until_complete, self._embedder.embed([text]))[0])
            self.times["commit"].append(timed(lambda: bolt.run(_BARE_COMMIT, edges=edges).consume())[0])

    @property
    def of_recall(self) -> float:
        return median(self.times["request"]) + median(self.times["embedding"])

    @property
    def of_a_turn(self) -> float:
        return self.of_recall + median(self.times["commit"])

    def __str__(self) -> str:
        return ", ".join(f"a bare {part} {median(times):.1f} ms" for part, times in self.times.items())
