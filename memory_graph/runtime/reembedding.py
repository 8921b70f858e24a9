"""Changes a store's embedding model.

Each vector is stored with its model's name, so a run that was stopped finds what is left. From its first write to
its last the store is marked, and nothing else starts on it.
"""

import asyncio
from collections.abc import Sequence
from functools import partial

from memory_graph.embedding.embedders import Embedder
from memory_graph.embedding.renewing import renewed_vectors
from memory_graph.model.errors import ModelError, RateLimited, StartupError
from memory_graph.model.vectors import Vectors
from memory_graph.progress import Progress
from memory_graph.store.database import Database, Row
from memory_graph.store.migrations import migrate

_ITEMS_AT_ONCE = 200
_PAUSES_IN_A_ROW = 10
_LONGEST_PAUSE_SECONDS = 60


async def reembed(database: Database, embedder: Embedder, progress: Progress) -> int:
    """Returns how many messages and memories it gave new vectors."""
    try:
        await embedder.embed(["Rastro"])  # Before the store is marked for a name that is a typo.
    except ModelError as error:
        raise StartupError(f"`{embedder.name}` cannot be used, and nothing was changed. {error}") from error
    await migrate(database)
    await _check_alone(database)
    await database.run("reembedding/begin", model=embedder.name)
    try:
        done = await _renew_all(database, embedder, progress)
    except ModelError as error:
        raise StartupError(f"{error} Run the same command to go on from here.") from error
    await _check_alone(database)
    await database.run("reembedding/finish", model=embedder.name)
    return done


async def _check_alone(database: Database) -> None:
    if await database.has_other_users():
        raise StartupError(
            "A server, a worker or a command is using this database, and would go on making vectors with the old "
            "model. Stop it, and run this again."
        )


async def _renew_all(database: Database, embedder: Embedder, progress: Progress) -> int:
    async def scan(statement: str, **page: object) -> list[Row]:
        """Reads with no limit of time, since it passes over all that an earlier run has done."""
        return await database.transact(
            lambda transaction: transaction.run(statement, model=embedder.name, **page), timed=False
        )

    [left] = await scan("reembedding/count_items")
    done, after = 0, ""
    with progress(f"Embedding {left['items']:,} messages and memories", left["items"]) as advance:
        while items := await scan("reembedding/list_items", after=after, limit=_ITEMS_AT_ONCE):
            renewed = await renewed_vectors(partial(_embed_patiently, embedder), items)
            vectors = [{"id": item["id"], "new": new} for item, new in zip(items, renewed, strict=True)]
            await database.run("reembedding/save_vectors", model=embedder.name, items=vectors)
            done, after = done + len(items), items[-1]["id"]
            advance(len(items))
    return done


async def _embed_patiently(embedder: Embedder, texts: Sequence[str]) -> Vectors:
    """Waits out a provider's rate limit, which a whole store is bound to reach."""
    for _ in range(_PAUSES_IN_A_ROW):
        try:
            return await embedder.embed(texts)
        except RateLimited as limit:
            await asyncio.sleep(min(limit.retry_after or _LONGEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS))
    return await embedder.embed(texts)
