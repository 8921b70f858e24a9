"""Brings a database up to this release's format, and refuses one that this process would damage."""

import asyncio
import hmac
import random

from neo4j.exceptions import Neo4jError

import cypher
from memory_graph.model.errors import StartupError
from memory_graph.store.database import Database
from memory_graph.store.disk import using_the_reserve

MIGRATIONS = cypher.names("migrations")
FORMAT = len(MIGRATIONS)

_RACES = 5


async def stored_format(database: Database) -> int:
    """Returns the database's format, which is 0 in a new one, and refuses a later release's."""
    [found] = await database.run("store/read_format")
    if found["format"] > FORMAT:
        raise StartupError(
            f"This database has format {found['format']}, and this Rastro reads up to {FORMAT}. "
            "Upgrade Rastro. Nothing was changed."
        )
    return int(found["format"])


@using_the_reserve()
async def migrate(database: Database) -> None:
    """Runs the migrations that the database lacks.

    Each can be run twice, so one that was interrupted heals. One process runs them at a time, since Neo4j can leave
    an index unfinished for good if several make it together.
    """
    if await stored_format(database) == FORMAT:
        return
    await _run_step(database, _steps(MIGRATIONS[0])[0])  # The constraint that the lock rests on.
    async with database.holding("store/lock_migrations"):
        for number, name in list(enumerate(MIGRATIONS, start=1))[await stored_format(database) :]:
            for step in _steps(name):
                await _run_step(database, step)
            await database.run("store/record_format", format=number)


def _steps(migration: str) -> list[str]:
    return [step for step in cypher.statement(migration).split(";\n") if step.strip()]


async def _run_step(database: Database, step: str) -> None:
    """Runs one statement, again if it met another process's. `IF NOT EXISTS` looks before it takes its lock."""
    for races_left in reversed(range(_RACES)):
        try:
            grows_with_the_store = "IN TRANSACTIONS" in step
            await (database.run_untimed(step) if grows_with_the_store else database.run_text(step, {}))
            return
        except Neo4jError as error:
            # A wait for indexes times out while another process's statement holds one of them up.
            raced = any(sign in (error.code or "") for sign in (".Schema.", ".TransactionTimedOut"))
            if not (races_left and raced):
                raise
            await asyncio.sleep(random.uniform(0, 0.5))


@using_the_reserve()
async def check_installation(database: Database, trace_key: bytes, embedding_model: str) -> None:
    """Refuses a store that is half made, and a trace key or an embedding model other than the store's."""
    key_check = hmac.digest(trace_key, b"installation", "sha256").hex()
    [found] = await database.run("store/claim_installation", key_check=key_check, model=embedding_model)
    if found["restoring"]:
        raise StartupError("A restore into this database has not finished. Run `rastro restore` again.")
    if not hmac.compare_digest(found["key_check"], key_check):
        raise StartupError(
            "This database's traces are sealed with another key. Set RASTRO_TRACE_KEY to that key, "
            "which is in `secrets/trace_key` in the data folder that first used the database."
        )
    if target := found["reembedding_with"]:
        raise StartupError(
            f"This database's vectors are being changed from `{found['model']}` to `{target}`. Finish that with "
            f"`rastro reembed {target}`, or go back with `rastro reembed {found['model']}`."
        )
    if found["model"] != embedding_model:
        raise StartupError(
            f"This database's vectors come from the `{found['model']}` embedding model and cannot be mixed "
            f"with those of `{embedding_model}`. Set RASTRO_EMBEDDING_MODEL={found['model']}, or change them all "
            f"with `rastro reembed {embedding_model}`."
        )
