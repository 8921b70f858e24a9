"""One session of 2,000 turns: does a turn at the end cost more than one at turn 100?

    python -m benchmarks.long_session PATH/TO/locomo.json

The messages are LoCoMo's, one after another. A shorter session is run first and discarded, or the
JVM's warming up would flatter the later turns.
"""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import median

import typer

from benchmarks.harness import Rastro, machine, running_rastro, timed
from benchmarks.locomo import load_conversations

WINDOW = 100
_RECORD_BYTES = {"node": 15, "relationship": 34, "property": 41}  # Neo4j's aligned store format.

_STORED = """
MATCH (node {agent_id: $id})
RETURN properties(node) AS own, [(node)-[edge]->() | properties(edge)] AS edges
"""


def stored_bytes(rastro: Rastro, agent_id: str) -> int:
    """Records and values. The store's files grow in steps too large to tell 100 turns apart."""

    def size(properties: dict[str, object]) -> int:
        values = (v if isinstance(v, bytes) else str(v).encode() for v in properties.values())
        return sum(_RECORD_BYTES["property"] + len(value) for value in values)

    rows = rastro.bolt.execute_query(_STORED, id=agent_id).records
    edges = sum(_RECORD_BYTES["relationship"] + size(edge) for row in rows for edge in row["edges"])
    return edges + sum(_RECORD_BYTES["node"] + size(row["own"]) for row in rows)


def run_session(rastro: Rastro, texts: Sequence[str], turns: int, report: bool) -> None:
    client = rastro.client()
    agent_id = client.create_agent()
    session_id = client.start_session(agent_id, "talker")
    said, results, largest = iter(texts), [], 0

    def turn() -> int:
        prepared = client.prepare(session_id, next(said), "id manifest { messages tokenCount tokenBudget }")
        client.complete(prepared["id"], next(said))
        assert prepared["manifest"]["tokenCount"] <= prepared["manifest"]["tokenBudget"]
        return int(prepared["manifest"]["tokenCount"])

    for skipped in (100 - WINDOW // 2, turns - 100 - WINDOW * 3 // 2):
        largest = max(largest, *(turn() for _ in range(skipped)))
        client.settle(agent_id)
        before = stored_bytes(rastro, agent_id) if report else 0
        times = []
        for _ in range(WINDOW):
            milliseconds, tokens = timed(turn)
            times.append(milliseconds)
            largest = max(largest, tokens)
            client.settle(agent_id)
        results.append((median(times), (stored_bytes(rastro, agent_id) - before) / WINDOW if report else 0))
    if report:
        (early_ms, early_bytes), (late_ms, late_bytes) = results
        print(f"{machine()}; {turns} turns; the largest prompt had {largest:,} tokens")
        print(
            f"time     {early_ms:.1f} ms around turn 100, {late_ms:.1f} at the end: {late_ms / early_ms:.2f} times"
        )
        print(
            f"storage  {early_bytes:,.0f} bytes a turn, then {late_bytes:,.0f}: {late_bytes / early_bytes:.2f} times"
        )


def main(locomo: Path, turns: int = 2000, warm_up: int = 1000, embedding_model: str = "multilingual") -> None:
    messages = [m.text for conversation in load_conversations(locomo) for m in conversation.messages.values()]
    texts = list(islice((text for _ in range(turns) for text in messages), 2 * turns))
    with running_rastro(embedding_model=embedding_model) as rastro:
        run_session(rastro, texts, warm_up, report=False)
        run_session(rastro, texts, turns, report=True)


if __name__ == "__main__":
    typer.run(main)
