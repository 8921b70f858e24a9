"""Names that their spelling does not give away, looked up in public lists."""

import pkgutil
import tomllib
from functools import cache

from babel import Locale

from memory_graph.text.plain import plain

_ALSO_WORDS = tomllib.loads((pkgutil.get_data(__name__, "known_names.toml") or b"").decode())
TOWNS = frozenset(_ALSO_WORDS["towns"].split())
FIRST_NAMES = frozenset(_ALSO_WORDS["people"].split())
"""Both hold only the names that pass for ordinary words, such as "bath" and "will"."""


def are_of_a_kind(one: str, other: str) -> bool:
    """Whether both words name a language, or both a country."""
    return any({plain(one), plain(other)} <= names for names in _languages_and_countries())


@cache
def _languages_and_countries() -> tuple[set[str], set[str]]:
    locales = Locale("en"), Locale("es")
    return (
        {plain(name) for each in locales for name in each.languages.values()},
        {plain(name) for each in locales for name in each.territories.values()},
    )
