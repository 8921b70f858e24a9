"""One session of 2,000 turns: does a turn at the end cost more than one at turn 100?

    python -m benchmarks.long_session PATH/TO/locomo.json

The messages are LoCoMo's, one after another. A shorter session is run first and discarded, or the
JVM's warming up would flatter the later turns. A new user's prompts grow until their memory fills each layer's
budget, so the later turns hold more items.
"""

from collections import Counter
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
RETURN [label IN labels(node) WHERE label <> 'Item'][0] AS kind, properties(node) AS own,
  [(node)-[edge]->() | [type(edge), properties(edge)]] AS edges
"""
_ITEMS = """
MATCH (session:Session {id: $id})-[:HAS_TURN]->(turn)<-[edge:INJECTED_IN]-()
WHERE turn.index > session.turn_count - $window RETURN edge.layer, count(edge) / $window
"""


def stored_bytes(rastro: Rastro, agent_id: str) -> Counter[str]:
    """Records and values, by label and type. The store's files grow in steps too large to tell 100 turns apart."""

    def size(properties: dict[str, object]) -> int:
        values = (v if isinstance(v, bytes) else str(v).encode() for v in properties.values())
        return sum(_RECORD_BYTES["property"] + len(value) for value in values)

    stored: Counter[str] = Counter()
    for kind, own, edges in rastro.bolt.execute_query(_STORED, id=agent_id).records:
        stored[kind] += _RECORD_BYTES["node"] + size(own)
        for edge_kind, properties in edges:
            stored[edge_kind] += _RECORD_BYTES["relationship"] + size(properties)
    return stored


def run_session(rastro: Rastro, texts: Sequence[str], turns: int, report: bool) -> None:
    client = rastro.client()
    agent_id = client.create_agent()
    session_id = client.start_session(agent_id, "talker")
    said, results, largest, items = iter(texts), [], 0, []

    def turn() -> int:
        prepared = client.prepare(session_id, next(said), "id manifest { messages tokenCount tokenBudget }")
        client.complete(prepared["id"], next(said))
        assert prepared["manifest"]["tokenCount"] <= prepared["manifest"]["tokenBudget"]
        return int(prepared["manifest"]["tokenCount"])

    for skipped in (100 - WINDOW // 2, turns - 100 - WINDOW * 3 // 2):
        largest = max(largest, *(turn() for _ in range(skipped)))
        client.settle(agent_id)
        before = stored_bytes(rastro, agent_id) if report else Counter[str]()
        times = []
        for _ in range(WINDOW):
            milliseconds, tokens = timed(turn)
            times.append(milliseconds)
            largest = max(largest, tokens)
            client.settle(agent_id)
        items.append(rastro.bolt.execute_query(_ITEMS, id=session_id, window=WINDOW).records)
        if report:
            grown = stored_bytes(rastro, agent_id) - before
            results.append((median(times), grown.total() / WINDOW))
            print("items", dict(items[-1]), "bytes", {kind: n // WINDOW for kind, n in grown.most_common(6)})
    if report:
        (early_ms, early_bytes), (late_ms, late_bytes) = results
        print(f"{machine()}; {turns} turns; the largest prompt had {largest:,} tokens")
        print(
            f"time     {early_ms:.1f} ms around turn 100, {late_ms:.1f} at the end: {late_ms / early_ms:.2f} times"
        )
        print(
            f"storage  {early_bytes:,.0f} bytes a turn, then {late_bytes:,.0f}: {late_bytes / early_bytes:.2f} times"
        )


def main(
    locomo: Path,
    turns: int = 2000,
    warm_up: int = 500,
    embedding_model: str = "english",
) -> None:
    messages = [m.text for conversation in load_conversations(locomo) for m in conversation.messages.values()]
    texts = list(islice((text for _ in range(turns) for text in messages), 2 * turns))
    with running_rastro(embedding_model=embedding_model) as rastro:
        if warm_up:
            run_session(rastro, texts, warm_up, report=False)
        run_session(rastro, texts, turns, report=True)


if __name__ == "__main__":
    typer.run(main)
