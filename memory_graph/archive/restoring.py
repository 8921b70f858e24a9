"""Loads a live backup into an empty database. Until it has finished, nothing else will start on that."""

import gzip
from collections.abc import Iterator
from datetime import UTC, datetime

from more_itertools import constrained_batches

from cypher import statement
from memory_graph.archive.format import Json, children_by_kind, from_line
from memory_graph.archive.grace_period import RETENTION_JOBS, retention_notice
from memory_graph.model.errors import StartupError
from memory_graph.model.retention import RETENTION_EVERY
from memory_graph.progress import Progress
from memory_graph.store.backup_file import GRAPH, Backup
from memory_graph.store.database import Database
from memory_graph.store.migrations import migrate

_BYTES_AT_ONCE = 1_000_000


async def restore_graph(database: Database, backup: Backup, progress: Progress) -> list[str]:
    """Loads the backup, and returns the remarks of `prepare_restored`."""
    await _clear(database)
    installation: Json = {}
    for nodes in _batches(backup, progress, "Restoring nodes"):
        installation = installation or nodes.pop(0)["properties"]
        await database.run("archive/create_nodes", nodes=[each | children_by_kind(each) for each in nodes])
    for nodes in _batches(backup, progress, "Restoring relationships"):
        linked = (each for each in nodes if each.get("edges"))
        edges = [{"to": each["properties"]["id"], "edges": each["edges"]} for each in linked]
        await database.run("archive/create_edges", edges=edges)
    with progress("Preparing the search index", None):
        await database.run_untimed(statement("whole_store/queue_search_updates"))
    remarks = await prepare_restored(database)
    await database.run("backup/finish_restore", installation=installation)
    await migrate(database)
    return remarks


async def prepare_restored(database: Database) -> list[str]:
    """Puts retention off for a day, and returns a remark on each thing that a server will then do unasked."""
    due_at = datetime.now(UTC) + RETENTION_EVERY
    agents = await database.run("archive/put_off_retention", due_at=due_at, kinds=RETENTION_JOBS)
    remarks = [retention_notice((agent["name"] for agent in agents), due_at)] if agents else []
    [live] = await database.read("archive/count_live_webhooks")
    if live["webhooks"]:
        remarks.append(
            f"Webhooks that are live: {live['webhooks']:,}. A server calls them as soon as it starts, "
            "and may send events again."
        )
    return remarks


async def _clear(database: Database) -> None:
    """Refuses a database that holds anything but an unfinished restore, which is begun again."""
    [found] = await database.read("backup/read_vacancy")
    if found["occupied"] and not found["restoring"]:
        raise StartupError("This Neo4j is not empty. Restore into a new one. Nothing was changed.")
    if await database.has_other_users():
        raise StartupError("A server or a worker is using this Neo4j. Stop it first. Nothing was changed.")
    await migrate(database)
    await database.run("backup/begin_restore")
    await database.run_untimed(statement("whole_store/delete_everything"))


def _batches(backup: Backup, progress: Progress, description: str) -> Iterator[list[Json]]:
    size, done = backup.archive.getinfo(GRAPH).file_size, 0
    with (
        backup.archive.open(GRAPH) as packed,
        gzip.open(packed) as lines,
        progress(description, size) as advance,
    ):
        for batch in constrained_batches(lines, _BYTES_AT_ONCE, strict=False):
            yield [from_line(line.decode()) for line in batch]
            advance(packed.tell() - done)
            done = packed.tell()
