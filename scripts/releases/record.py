"""Records what a release offers and stores, as the fixtures that `tests/releases` holds later code to.

    python -m scripts.releases.record CHECKOUT

CHECKOUT is a clone at the released commit, installed in its own `.venv`. The data is written and read only through
its `rastro` command and over HTTP.
"""

import argparse
import json
import lzma
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from graphql import build_client_schema, get_introspection_query, parse, print_ast, print_schema
from graphql.utilities import separate_operations

from scripts.releases.client import Client, data_of
from scripts.releases.history import SETTINGS, History, write_history

HERE = Path(__file__).parent
FIXTURES = HERE.parents[1] / "tests" / "releases" / "fixtures"
CENSUS = HERE / "census.cypher"

_IDS = "MATCH (node:Memory|Session) RETURN node.id AS id, node:Session AS is_session ORDER BY id"


class Installation:
    """A release's `rastro` command, on a data folder of its own."""

    def __init__(self, checkout: Path, scratch: Path) -> None:
        self.data_dir = scratch / "data"
        self._programs = checkout / ".venv" / "bin"
        self._scratch = scratch
        settings = {**SETTINGS, "data_dir": self.data_dir, "port": 0, "embedding_model": "english"}
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("RASTRO_")},
            **{f"RASTRO_{name.upper()}": str(value) for name, value in settings.items()},
            "PYTHONPATH": str(checkout),
            "PYTHONUNBUFFERED": "1",
        }

    def run(self, program: str, *arguments: str | Path) -> str:
        command = [self._programs / program, *arguments]
        return subprocess.check_output(command, cwd=self._scratch, env=self._environment, encoding="utf-8")

    def cypher(self, statement: str | Path) -> Any:
        return json.loads(self.run("rastro", "cypher", statement, "--format", "json"))

    @contextmanager
    def serving(self) -> Iterator[tuple[str, str]]:
        """Yields the server's address and its admin key, from the link that it prints."""
        command = [str(self._programs / "rastro"), "serve"]
        environment = self._environment | {"RASTRO_LOG_LEVEL": "warning"}
        with subprocess.Popen(
            command, cwd=self._scratch, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                links = (re.search(r"(http://\S+)/#key=(\S+)", line) for line in server.stdout or [])
                if not (link := next(filter(None, links), None)):
                    raise SystemExit("The release's server did not start.")
                yield link[1], unquote(link[2])
            finally:
                server.terminate()
                server.communicate()


def record(release: Installation, folder: Path) -> None:
    with release.serving() as (url, admin_key):
        client = Client(url, admin_key)
        history = write_history(client)
        recording = {
            **asdict(history),
            "admin_key": admin_key,
            "at": datetime.now(UTC).isoformat(),
            "answers": list(_answers(client, history, release.cypher(_IDS))),
            "census": {row["name"]: row["count"] for row in release.cypher(CENSUS)},
            "verified": release.run("rastro", "verify").strip(),
        }
        (folder / "schema.graphql").write_text(_schema(client), encoding="utf-8")
        export = release.run("rastro", "export", "--agent", history.agent_id)
    _pack_store(release.data_dir, folder / "store.tar.xz")
    release.run("rastro", "backup", folder / "backup.zip")
    (folder / "export.jsonl.xz").write_bytes(lzma.compress(export.encode()))
    (folder / "recording.json.xz").write_bytes(lzma.compress(json.dumps(recording, indent=1).encode()))
    (folder / "surface.json").write_text(release.run("python", HERE / "surface.py"), encoding="utf-8")


def _answers(client: Client, history: History, nodes: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each request with its response's body. A fixture keeps its own requests, so the questions may change."""
    questions = separate_operations(parse((HERE / "questions.graphql").read_text(encoding="utf-8")))
    asked = [("Facts", {"agent": history.agent_id})] + [
        ("Manifests", {"session": node["id"]}) if node["is_session"] else ("Trace", {"memory": node["id"]})
        for node in nodes
    ]
    for name, variables in asked:
        body = {"query": print_ast(questions[name]), "variables": variables}
        response = client.http.post("/graphql", json=body)
        data_of(response)
        yield {"request": {"method": "POST", "url": "/graphql", "json": body}, "body": response.text}
    for path in (
        f"/agents/{history.agent_id}/notes.jsonl",
        f"/memories/{history.edited_fact_id}/affected.csv",
    ):
        yield {
            "request": {"method": "GET", "url": path},
            "body": client.http.get(path).raise_for_status().text,
        }


def _schema(client: Client) -> str:
    introspection = client.query(get_introspection_query(descriptions=False, specified_by_url=True))
    return print_schema(build_client_schema({"__schema": introspection})) + "\n"


def _pack_store(data_dir: Path, file: Path) -> None:
    """Packs a stopped data folder, without what names this machine: its logs and the files' owner."""

    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return None if member.name == "./neo4j/logs" else member

    with tarfile.open(file, "w:xz") as archive:
        archive.add(data_dir, ".", filter=anonymous)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    checkout = parser.parse_args().checkout.resolve()
    if not (checkout / ".venv" / "bin" / "rastro").exists():
        parser.error(f"{checkout} has no .venv/bin/rastro. Install it there, with `make .venv/.installed`.")
    commit = subprocess.check_output(["git", "-C", checkout, "rev-parse", "HEAD"], encoding="utf-8")[:7]
    if (target := FIXTURES / commit).exists():
        parser.error(f"{target} exists, and a release's fixtures never change.")
    with tempfile.TemporaryDirectory() as scratch:
        (draft := Path(scratch) / "fixtures").mkdir()
        record(Installation(checkout, Path(scratch)), draft)
        shutil.copytree(draft, target)
    print(f'Wrote {target}. Add "{commit}" to RELEASES in tests/releases/recorded.py.')


if __name__ == "__main__":
    main()
