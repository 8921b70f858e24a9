"""How much the store's files and indexes grow for each LIVE turn, transaction logs aside.

    python -m benchmarks.growth.storage PATH/TO/locomo.json

A user with one LoCoMo conversation behind them talks on with the messages of the others. The budget for core
facts sets the number of injected items, which is printed.
"""

import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import typer

from benchmarks.harness import running_rastro
from benchmarks.locomo import load_conversations

_TURNS_IN_A_SESSION = 10
_EDGES = "MATCH ()-[edge:INJECTED_IN]->() RETURN count(edge)"
_HOLDS = {
    "neostore.propertystore.db": "small properties",
    "neostore.propertystore.db.arrays": "manifests, vectors and seals",
    "neostore.propertystore.db.strings": "texts",
    "neostore.relationshipstore.db": "relationships",
}


def stored(folder: str) -> Counter[str]:
    """Bytes, by what they hold. Neo4j has written everything out only once it has stopped."""
    sizes: Counter[str] = Counter()
    for file in Path(folder, "neo4j", "data", "databases", "neo4j").rglob("*"):
        if file.is_file():
            holds = "indexes" if file.name.startswith("index-") else _HOLDS.get(file.name, "the rest")
            sizes[holds] += file.stat().st_size
    return sizes


def main(path: Path, turns: int = 2000, core_fact_tokens: int = 70) -> None:
    first, *others = load_conversations(path)
    said = cycle([message.text for talk in others for message in talk.messages.values()])
    settings = {"embedding_model": "english", "core_fact_tokens": core_fact_tokens}
    with tempfile.TemporaryDirectory() as folder:
        with running_rastro(data_dir=folder, **settings) as rastro:
            agent_id = rastro.client().create_agent()
            rastro.client().import_conversation(agent_id, first)
            rastro.client().settle(agent_id)
        before, done = stored(folder), 0
        for total in (turns // 10, turns):
            with running_rastro(data_dir=folder, **settings) as rastro:
                client = rastro.client()
                for n in range(done, total):
                    if n == done or n % _TURNS_IN_A_SESSION == 0:
                        session_id = client.start_session(agent_id, first.id)
                    client.complete(client.prepare(session_id, next(said), "id")["id"], next(said))
                client.settle(agent_id)
                items, done = rastro.bolt.execute_query(_EDGES).records[0][0] / total, total
            grown = stored(folder) - before
            shares = ", ".join(f"{holds} {size / total / 1000:.1f}" for holds, size in grown.most_common())
            print(
                f"{total:,} turns: {grown.total() / total / 1000:.1f} kB a turn, with {items:.1f} items each "
                f"({shares})",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
