"""`turnPrepare` over HTTP for a LoCoMo user, against its floor: one embedding and one bare commit.

    python -m benchmarks.turn_prepare PATH/TO/locomo.json [--embedding-model english]

Each sample of the turn is followed by one of the floor, with the same text and the same edges.
"""

import asyncio
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import typer

from benchmarks.harness import machine, running_rastro, spread, timed
from benchmarks.locomo import load_conversations
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.progress import silent

TURNS_IN_A_SESSION = 10

_EDGES = "MATCH ()-[edge:INJECTED_IN]->(:Turn {id: $id}) RETURN collect(properties(edge)) AS edges"
_BARE_COMMIT = """
CREATE (turn:Floor)
WITH turn UNWIND $edges AS properties
MATCH (item:Item {id: properties.item_id})
CREATE (item)-[edge:INJECTED_IN]->(turn) SET edge = properties
"""


def main(
    locomo: Path, embedding_model: str = "multilingual", warm_up: int = 1500, samples: int = 500
) -> None:
    conversation = load_conversations(locomo)[0]
    embedder = load_local_embedder(embedding_model, cache_dir(), silent)
    rows: list[tuple[float, float, float, int]] = []
    with running_rastro(embedding_model=embedding_model) as rastro, closing(asyncio.new_event_loop()) as loop:
        client, bolt = rastro.client(), rastro.bolt.session(database="neo4j")
        agent_id = client.create_agent()
        client.import_conversation(agent_id, conversation)
        client.settle(agent_id)

        def commit(edges: list[dict[str, Any]]) -> None:
            bolt.run(_BARE_COMMIT, edges=edges).consume()

        for n, question in enumerate(islice(cycle(conversation.questions), warm_up + samples)):
            if n % TURNS_IN_A_SESSION == 0:
                # TEST sessions take the same path, and keep the user's history from growing as it is measured.
                session_id = client.start_session(agent_id, conversation.id, "TEST")
            turn_ms, turn = timed(client.prepare, session_id, question.text)
            client.complete(turn["id"], "I do remember that.")
            edges = [e | {"turn_id": f"floor_{n:027}"} for e in bolt.run(_EDGES, id=turn["id"]).value()[0]]
            embed_ms, _ = timed(loop.run_until_complete, embedder.embed([question.text]))
            rows.append((turn_ms, embed_ms, timed(commit, edges)[0], len(edges)))
        bolt.close()

    turns, embeddings, commits, edge_counts = zip(*rows[warm_up:], strict=True)
    floor = median(embeddings) + median(commits)
    print(f"{machine()}; {embedding_model}; {len(conversation.messages)} messages; {samples} samples")
    print(f"turnPrepare  {spread(turns)}, with a median of {median(edge_counts):.0f} edges")
    print(f"embedding    {spread(embeddings)}\nbare commit  {spread(commits)}")
    print(f"turnPrepare takes {median(turns) / floor:.2f} times its floor of {floor:.1f} ms")


if __name__ == "__main__":
    typer.run(main)
