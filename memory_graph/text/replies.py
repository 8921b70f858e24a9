"""Reads the JSON that language models write, which is often looser than its schema."""

from typing import Any


def listed(value: Any) -> Any:
    """The value as a list, since models write null for an empty one and leave a single item bare."""
    return [] if value is None else value if isinstance(value, list) else [value]
