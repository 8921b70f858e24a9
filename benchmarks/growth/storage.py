"""How much the store's files and indexes grow for each LIVE turn, transaction logs aside.

    python -m benchmarks.growth.storage PATH/TO/locomo.json

A user with one LoCoMo conversation behind them talks on with the messages of the others. The budget for core
facts sets the number of injected items, which is printed. That store is backed up and restored in both ways.
Then the turns are searched for uses, and copies of them and of their claims give the floor and a claim's size.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import typer

from benchmarks.bare_turns import latest_turns
from benchmarks.harness import Rastro, running_rastro, timed
from benchmarks.locomo import load_conversations
from memory_graph.model.ids import new_id

_TURNS_IN_A_SESSION = 10
_RECORDS = """MATCH (node) RETURN split(node.id, '_')[0] AS kind, count(*) AS records
UNION ALL MATCH ()-[edge:INJECTED_IN|USED_IN]->() RETURN type(edge) AS kind, count(*) AS records"""
_FIND_USES = """mutation ($id: ID!) {
  agentUpdate(id: $id, input: {findsUses: true}) { userErrors { message } }
  agentFindUses(agentId: $id) { userErrors { message } } }"""
_COPY_CLAIMS = """WITH COLLECT { MATCH (turn)-[:HAS_CLAIM]->(claim) RETURN [turn, claim] } AS found
UNWIND range(0, size($ids) - 1) AS n
WITH $ids[n] AS id, found[n % size(found)][0] AS turn, found[n % size(found)][1] AS claim
CREATE (turn)-[:HAS_CLAIM]->(copy:Claim) SET copy = claim {.*, id: id}"""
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


def _growth(
    folder: str, settings: dict[str, object], work: Callable[[Rastro], None]
) -> tuple[Counter[str], Counter[str]]:
    """Returns the bytes and the records that the work adds."""
    before = stored(folder)
    with running_rastro(data_dir=folder, **settings) as rastro:
        had = _records(rastro)
        work(rastro)
        added = _records(rastro) - had
    return stored(folder) - before, added


def _report(name: str, count: int, grown: Counter[str], added: Counter[str]) -> None:
    shares = ", ".join(f"{holds} {size / count / 1000:.1f}" for holds, size in grown.most_common())
    records = ", ".join(f"{kind} {number / count:.2f}" for kind, number in added.most_common())
    print(f"{name}: {grown.total() / count / 1000:.1f} kB ({shares})\n  Records: {records}", flush=True)


def main(path: Path, turns: int = 2000, core_fact_tokens: int = 70) -> None:
    first, *others = load_conversations(path)
    said = cycle([message.text for talk in others for message in talk.messages.values()])
    settings = {
        "embedding_model": "english",
        "core_fact_tokens": core_fact_tokens,
        "search_index_seconds": 1,
        "warm_up": False,
    }

    def talk(rastro: Rastro) -> None:
        client = rastro.client()
        for n in range(turns):
            if n % _TURNS_IN_A_SESSION == 0:
                session_id = client.start_session(agent_id, first.id)
            client.complete(client.prepare(session_id, next(said), "id")["id"], next(said))
        client.settle(agent_id)

    def find_uses(rastro: Rastro) -> None:
        rastro.client()(_FIND_USES, id=agent_id)
        rastro.client().settle(agent_id)

    def copy_turns(rastro: Rastro) -> None:
        for turn in latest_turns(rastro.bolt, turns):
            turn.commit_reply(turn.commit_opening())

    def copy_claims(rastro: Rastro) -> None:
        rastro.bolt.execute_query(_COPY_CLAIMS, ids=[new_id("claim") for _ in range(turns)])

    with tempfile.TemporaryDirectory() as folder:
        with running_rastro(data_dir=folder, **settings) as rastro:
            agent_id = rastro.client().create_agent()
            rastro.client().import_conversation(agent_id, first)
            rastro.client().settle(agent_id)
        _report("A turn", turns, *_growth(folder, settings, talk))
        _time_backups(folder, settings)
        for name, work in ("Its uses", find_uses), ("A bare turn", copy_turns), ("A claim", copy_claims):
            _report(name, turns, *_growth(folder, settings, work))


if __name__ == "__main__":
    typer.run(main)
