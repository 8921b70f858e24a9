"""Rastro's Cypher: one statement a file, loaded by name."""

from functools import cache
from importlib.resources import files


@cache
def statement(name: str) -> str:
    """The text of a statement such as `owners/create_agent`."""
    return (files(__name__) / f"{name}.cypher").read_text(encoding="utf-8")


def names(folder: str) -> list[str]:
    """The statements of one folder, in order."""
    found = (entry.name for entry in (files(__name__) / folder).iterdir())
    return sorted(f"{folder}/{name.removesuffix('.cypher')}" for name in found if name.endswith(".cypher"))
