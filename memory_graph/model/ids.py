"""Ids: a kind, then the time of creation and some randomness, so that they sort roughly by age."""

import hashlib
import hmac
import os
import threading
import time
from base64 import b32hexencode

_lock = threading.Lock()
_latest = 0


def new_id(kind: str, length: int = 22) -> str:
    """Returns a new id. Those of one process sort exactly, which orders messages that share a timestamp."""
    global _latest
    with _lock:
        _latest = micros = max(_latest + 1, time.time_ns() // 1000)
    # 22 characters keep the longest id within what Neo4j stores inline.
    code = b32hexencode((micros << 1).to_bytes(7, "big") + os.urandom(8))[:length]
    return f"{kind}_{code.decode().lower()}"


def micros_of(node_id: str) -> int:
    """Returns when `new_id` made the id."""
    return int(node_id.partition("_")[2][:11], 32)


def kind_of(node_id: str) -> str:
    return node_id.partition("_")[0]


def lookup_key(scope_id: str, chosen: str) -> str:
    """An indexable stand-in for a key that a caller chose, which may be too long to index."""
    return hashlib.blake2b(f"{scope_id}\n{chosen}".encode(), digest_size=16).hexdigest()


def fingerprint(trace_key: bytes, scope_id: str, text: str) -> str:
    """Returns a lookup key that nobody can test guesses against, since it outlives an erasure of the text."""
    return hmac.digest(trace_key, f"fingerprint\n{scope_id}\n{text}".encode(), "sha256")[:16].hex()
