"""Allowances for how models fill in JSON."""

from typing import Any


def listed(value: Any) -> Any:
    """Models write null for an empty list, and one item bare."""
    return [] if value is None else value if isinstance(value, list) else [value]
