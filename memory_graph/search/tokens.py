"""What Neo4j's full-text index is given, and asked for.

Lucene keeps a deleted entry on disk until it merges its files. So it never sees a word: only keyed hashes, sorted
and without repeats. They also keep agents apart, and keep a query from being read as Lucene's syntax.
"""

import hashlib
import hmac
from collections.abc import Iterable, Iterator

_SECONDS_BEFORE_1970 = 62_135_596_800
_BITS, _LEVELS = 4, 9
"""An entry names its second, and the periods of 16, 256 and more seconds that hold it."""


class Tokens:
    """The tokens of one agent's entries."""

    def __init__(self, trace_key: bytes, agent_id: str) -> None:
        self._key = hmac.digest(trace_key, f"search\n{agent_id}".encode(), "sha256")

    def of_terms(self, terms: Iterable[str]) -> list[str]:
        return sorted({self._hashed(term) for term in terms})

    def of_facets(self, **facets: str | None) -> list[str]:
        """Returns a token for each facet that has a value, such as `role`."""
        return self.of_terms(f"{name} {value}" for name, value in facets.items() if value is not None)

    def _hashed(self, text: str) -> str:
        return hashlib.blake2b(text.encode(errors="replace"), key=self._key, digest_size=5).hexdigest()


def periods_holding(second: int) -> list[str]:
    return [_period(second + _SECONDS_BEFORE_1970, level) for level in range(_LEVELS)]


def periods_covering(start: int, end: int) -> Iterator[str]:
    """Yields the fewest periods that make up the seconds from `start` to just before `end`."""
    start, end = start + _SECONDS_BEFORE_1970, end + _SECONDS_BEFORE_1970
    while start < end:
        level = max(n for n in range(_LEVELS) if start % _length(n) == 0 and start + _length(n) <= end)
        yield _period(start, level)
        start += _length(level)


def _length(level: int) -> int:
    return 1 << (_BITS * level)


def _period(second: int, level: int) -> str:
    return f"{level}t{second // _length(level):x}"


def all_of(field: str, tokens: Iterable[str]) -> str:
    return " ".join(f"+{field}:{token}" for token in tokens)


def any_of(field: str, tokens: Iterable[str]) -> str:
    return f"+{field}:({' '.join(tokens)})"
