"""Finds the key that a secret belongs to."""

import time

from memory_graph.access.records import SECRET_PREFIX, ApiKey, hashed
from memory_graph.store.database import Database

TRUST_SECONDS = 0.5
"""A server reads a key again after this long. Revoking one waits as long, so every server has heard."""

_MOST_KEPT = 10_000


class Keyring:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[str, tuple[float, ApiKey]] = {}

    async def find(self, secret: str) -> ApiKey | None:
        if not secret.startswith(SECRET_PREFIX):
            return None
        secret_hash, asked_at = hashed(secret), time.monotonic()
        read_at, key = self._read.get(secret_hash, (0, None))
        if key and asked_at - read_at < TRUST_SECONDS:
            return key
        rows = await self._database.read("access/find_key", secret_hash=secret_hash)
        if not rows:
            return None
        if len(self._read) >= _MOST_KEPT:
            self._read.clear()
        self._read[secret_hash] = asked_at, (key := ApiKey.model_validate(rows[0]["key"]))
        return key
