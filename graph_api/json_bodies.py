"""JSON as callers send it and get it."""

import json
from typing import Any

import orjson

from memory_graph.text.unicode import well_formed_json


def decode_object(data: str | bytes) -> dict[str, Any]:
    try:
        found = orjson.loads(data)
    except orjson.JSONDecodeError as strict:
        try:  # Half an emoji is JSON that orjson will not read.
            found = well_formed_json(json.loads(data))
        except (ValueError, RecursionError):
            raise strict from None
    if not isinstance(found, dict):
        raise json.JSONDecodeError("Expected an object", "", 0)
    return found


def encode(data: object) -> bytes:
    try:
        return orjson.dumps(data)
    except TypeError:  # A caller's own JSON, such as a tool's schema, may hold a number over 64 bits.
        return json.dumps(data).encode()
