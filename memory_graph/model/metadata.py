"""A caller's own JSON about a session's messages or about a fact. It is kept as text, and never sent to a model."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from memory_graph.model.checks import TextLimit, invalid
from memory_graph.model.memories import Memory

Metadata = Mapping[str, Any]

LONGEST_METADATA = 8000


def metadata_json(metadata: object, field: str) -> str | None:
    """Returns the text to store, which is the same for equal metadata, or None if there is none."""
    if metadata is None or metadata == {}:
        return None
    if not isinstance(metadata, dict):
        raise invalid(field, f'`{field}` must be a JSON object, such as {{"project": "atlas"}}.')
    try:
        text = json.dumps(metadata, ensure_ascii=False, allow_nan=False, sort_keys=True)
    except (ValueError, RecursionError):
        raise invalid(field, f"`{field}` is nested too deeply, or has a number that JSON has not.") from None
    return TextLimit(LONGEST_METADATA).check(text, field)


def metadata_of(memory: Memory, sessions: Iterable[tuple[str, str | None]]) -> list[Metadata]:
    """Returns each metadata that a memory is found under, the latest last.

    That is its own, and that of the `sessions` it was said in, unless its own has since taken their place.
    """
    overridden = set(memory.metadata_overrides or ())
    texts = [
        *(memory.metadata_jsons or ()),
        *(text for id, text in sessions if text and id not in overridden),
    ]
    return [json.loads(text) for text in reversed(dict.fromkeys(reversed(texts)))]


def has_all(metadata: Metadata, wanted: Metadata) -> bool:
    return all(name in metadata and _equal(metadata[name], value) for name, value in wanted.items())


def _equal(one: Any, other: Any) -> bool:
    """As JSON has it, where true is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return len(one) == len(other) and has_all(one, other)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_equal, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)
