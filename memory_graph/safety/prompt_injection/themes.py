"""Sort words into the themes of `themes.toml`, so that one wording of an injection teaches the weights another."""

import pkgutil
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, pairwise

_THEMES: dict[str, str] = tomllib.loads((pkgutil.get_data(__name__, "themes.toml") or b"").decode())
_THEME_OF = {entry: theme for theme, entries in _THEMES.items() for entry in entries.split()}
_PHRASE_OPENINGS = frozenset(tuple(entry.split("_")[:2]) for entry in _THEME_OF if "_" in entry)


def themes_of(tokens: Sequence[str]) -> list[str | None]:
    """One for each token. The words of a phrase all take its theme."""
    themes = list(map(_theme, tokens))
    for place in compress(count(), map(_PHRASE_OPENINGS.__contains__, pairwise(tokens))):
        for phrase in (tokens[place : place + 2], tokens[place : place + 3]):
            if theme := _THEME_OF.get("_".join(phrase)):
                themes[place : place + len(phrase)] = [theme] * len(phrase)
    return themes


@lru_cache(maxsize=20_000)
def _theme(token: str) -> str | None:
    beginnings = (f"{token[:length]}-" for length in range(len(token), 2, -1))
    return next((_THEME_OF[form] for form in (token, *beginnings) if form in _THEME_OF), None)
