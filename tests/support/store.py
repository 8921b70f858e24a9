"""Searching the whole store."""

import zlib
from contextlib import suppress


def everything(cypher):
    """Each node and relationship, as its `kinds` and its `own` properties."""
    return cypher(
        "MATCH (n) RETURN labels(n) AS kinds, properties(n) AS own "
        "UNION ALL MATCH ()-[r]->() RETURN [type(r)] AS kinds, properties(r) AS own"
    )


def readable(value):
    if isinstance(value, bytes) and value[1:2] == b"\x78":  # Perhaps a packed manifest.
        with suppress(zlib.error):
            value = zlib.decompress(value[1:])
    return (value.decode(errors="ignore") if isinstance(value, bytes) else str(value)).lower()


def holders_of(cypher, text):
    """The labels and types of whatever has this text in any property."""
    rows = (
        row for row in everything(cypher) if any(text.lower() in readable(v) for v in row["own"].values())
    )
    return {kind for row in rows for kind in row["kinds"]}
