"""An export that has been read, checked line by line, and put where its nodes can be looked up on disk."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from memory_graph.archive.format import CHILDREN, EDGES, KINDS, VERSION, Json, from_line
from memory_graph.files.encodings import open_text
from memory_graph.files.sources import sources_in
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import FileError
from memory_graph.model.ids import kind_of
from memory_graph.progress import Advance, Progress

_TABLE = """
PRAGMA journal_mode = OFF;
CREATE TABLE node (id PRIMARY KEY, kind, owner, session, line);
CREATE INDEX of_owner ON node (owner, kind);
CREATE INDEX of_session ON node (session, kind);
"""


class StagedExport:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLE)
        self.header: Json = {}
        self.broken_sessions: set[str] = set()

    @classmethod
    def of(cls, path: Path, progress: Progress) -> "StagedExport":
        staged = cls()
        with (
            sources_in(path) as [source],
            open_text(source.name, source.open_bytes) as text,
            progress("Reading", source.size) as advance,
        ):
            staged._fill(text, advance)
        return staged

    def close(self) -> None:
        self._db.close()

    @property
    def agent(self) -> Agent:
        if not (found := self.get([self.header["agent_id"]])):
            raise FileError(None, "This export lacks its agent. Export it again.")
        return Agent.model_validate(found[0]["properties"])

    def count(self, kind: str | None = None) -> int:
        return int(
            self._db.execute("SELECT count(*) FROM node WHERE kind = coalesce(?, kind)", [kind]).fetchone()[0]
        )

    def owners(self) -> list[str]:
        """Returns the owners' ids, the agent first, since the others' turns received what it has."""
        rows = self._db.execute(
            "SELECT owner FROM node WHERE kind = 'counter' ORDER BY owner NOT LIKE 'agent%', owner"
        )
        return [owner for (owner,) in rows]

    def has(self, node_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM node WHERE id = ?", [node_id]).fetchone())

    def get(self, ids: Iterable[str]) -> list[Json]:
        return [node for each in ids for node in self._nodes("id = ?", each)]

    def of_owner(self, owner_id: str, kind: str | None = None) -> Iterator[Json]:
        return self._nodes("owner = ? AND kind = coalesce(?, kind)", owner_id, kind)

    def of_session(self, session_id: str, kind: str) -> Iterator[Json]:
        return self._nodes("session = ? AND kind = ?", session_id, kind)

    def _nodes(self, condition: str, *values: object) -> Iterator[Json]:
        return (
            from_line(line)
            for (line,) in self._db.execute(f"SELECT line FROM node WHERE {condition}", values)
        )

    def _fill(self, lines: Iterable[str], advance: Advance) -> None:
        checksum, expected = hashlib.sha256(), None
        for number, text in enumerate(lines, 1):
            advance(len(text))
            if not (line := text.strip()):
                continue
            try:
                record = from_line(line)
                if expected is None and "sha256" in record:
                    expected = record["sha256"]
                    continue
                checksum.update(f"{line}\n".encode())
                self._take(record, line, number)
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError, sqlite3.IntegrityError):
                raise FileError(
                    number, "This is not a line that `rastro export` writes. Export it again."
                ) from None
        if expected is None:
            raise FileError(
                None, "This export is cut short: its last line is missing. Export or copy it again."
            )
        if expected != checksum.hexdigest():
            raise FileError(
                None, "This export does not match its checksum: it was changed after it was written."
            )

    def _take(self, record: Json, line: str, number: int) -> None:
        if not self.header:
            if record["version"] > VERSION:
                raise FileError(
                    number, f"This export has version {record['version']}, which needs a newer Rastro."
                )
            self.header = {name: record[name] for name in ("agent_id", "user_id", "embedding_model")}
        elif "broken_sessions" in record:
            self.broken_sessions = set(record["broken_sessions"])
        else:
            own, agent_id = record["properties"], self.header["agent_id"]
            nodes = [KINDS[kind_of(own["id"])][0].model_validate(own)]
            nodes += [CHILDREN[kind_of(child["id"])].model_validate(child) for child in record["children"]]
            if (
                any(node.agent_id != agent_id for node in nodes)
                or not {kind for kind, *_ in record["edges"]} <= EDGES
            ):
                raise ValueError
            if own.get("owner_id", record["owner"]) != record["owner"]:
                raise ValueError
            row = own["id"], kind_of(own["id"]), record["owner"], own.get("session_id"), line
            self._db.execute("INSERT INTO node VALUES (?, ?, ?, ?, ?)", row)
