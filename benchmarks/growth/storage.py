"""How much the store's files and indexes grow for each LIVE turn, transaction logs aside.

    python -m benchmarks.growth.storage PATH/TO/locomo.json

A user with one LoCoMo conversation behind them talks on with the messages of the others. The budget for core
facts sets the number of injected items, which is printed. Last, that store is backed up and restored in both ways.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import typer

from benchmarks.harness import Rastro, running_rastro, timed
from benchmarks.locomo import load_conversations

_TURNS_IN_A_SESSION = 10
_RECORDS = """MATCH (node) RETURN split(node.id, '_')[0] AS kind, count(*) AS records
UNION ALL MATCH ()-[edge:INJECTED_IN|USED_IN]->() RETURN type(edge) AS kind, count(*) AS records"""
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
            holds = "indexes" if "schema" in file.parts else _HOLDS.get(file.name, "the rest")
            sizes[holds] += file.stat().st_size
    return sizes


def _records(rastro: Rastro) -> Counter[str]:
    return Counter({row["kind"]: row["records"] for row in rastro.bolt.execute_query(_RECORDS).records})


def _time_command(name: str, *arguments: object) -> None:
    command = [sys.executable, "-m", "graph_api", *map(str, arguments)]
    milliseconds, _ = timed(subprocess.run, command, check=True, capture_output=True)
    print(f"{name}: {milliseconds / 1000:.0f} s", flush=True)


def _time_backups(folder: str, settings: dict[str, object]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        live, dump = Path(scratch, "live.zip"), Path(scratch, "dump.zip")
        with running_rastro(data_dir=folder, **settings):
            _time_command("Backup while it runs", "backup", live, "--data-dir", folder)
        _time_command("Backup once it has stopped", "backup", dump, "--data-dir", folder)
        for file in (live, dump):
            name = f"Restoring {file.name}, of {file.stat().st_size / 1e6:.0f} MB"
            _time_command(name, "restore", file, "--data-dir", file.with_suffix(""))


def main(path: Path, turns: int = 2000, core_fact_tokens: int = 70, uses: bool = False) -> None:
    first, *others = load_conversations(path)
    said = cycle([message.text for talk in others for message in talk.messages.values()])
    settings = {
        "embedding_model": "english",
        "core_fact_tokens": core_fact_tokens,
        "search_index_seconds": 1,
        "warm_up": False,
    }
    with tempfile.TemporaryDirectory() as folder:
        with running_rastro(data_dir=folder, **settings) as rastro:
            agent_id = rastro.client().create_agent(uses)
            rastro.client().import_conversation(agent_id, first)
            rastro.client().settle(agent_id)
            had = _records(rastro)
        before = stored(folder)
        with running_rastro(data_dir=folder, **settings) as rastro:
            client = rastro.client()
            for n in range(turns):
                if n % _TURNS_IN_A_SESSION == 0:
                    session_id = client.start_session(agent_id, first.id)
                client.complete(client.prepare(session_id, next(said), "id")["id"], next(said))
            client.settle(agent_id)
            added = _records(rastro) - had
        grown = stored(folder) - before
        shares = ", ".join(f"{holds} {size / turns / 1000:.1f}" for holds, size in grown.most_common())
        print(f"{turns:,} turns: {grown.total() / turns / 1000:.1f} kB a turn ({shares})")
        print(
            "Records a turn:", ", ".join(f"{kind} {count / turns:.2f}" for kind, count in added.most_common())
        )
        _time_backups(folder, settings)


if __name__ == "__main__":
    typer.run(main)
