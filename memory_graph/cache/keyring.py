"""Finds the key that a secret belongs to."""

import asyncio
import time
from functools import partial

from memory_graph.model.base import surviving
from memory_graph.model.keys import SECRET_PREFIX, ApiKey, hashed
from memory_graph.store.database import Database

TRUST_SECONDS = 0.5
"""A server reads a key again after this long. Revoking one waits as long, so every server has heard."""

_MOST_KEPT = 10_000


class Keyring:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._reads: dict[str, tuple[float, asyncio.Task[ApiKey | None]]] = {}

    async def find(self, secret: str) -> ApiKey | None:
        """Returns the key that has this secret. Requests that arrive together share one read."""
        if not secret.startswith(SECRET_PREFIX):
            return None
        secret_hash, now = hashed(secret), time.monotonic()
        asked_at, read = self._reads.get(secret_hash, (0, None))
        if read is None or now - asked_at >= TRUST_SECONDS:
            if len(self._reads) >= _MOST_KEPT:
                self._reads.clear()
            read = asyncio.create_task(self._read(secret_hash))
            read.add_done_callback(partial(self._keep_only_if_found, secret_hash))
            self._reads[secret_hash] = now, read
        return await asyncio.shield(read)

    async def _read(self, secret_hash: str) -> ApiKey | None:
        rows = await self._database.read("cache/find_key", secret_hash=secret_hash)
        return next(surviving(ApiKey.model_validate, (key for row in rows for key in row["keys"])), None)

    def _keep_only_if_found(self, secret_hash: str, read: asyncio.Task[ApiKey | None]) -> None:
        if read.cancelled() or read.exception() or read.result() is None:
            self._reads.pop(secret_hash, None)
