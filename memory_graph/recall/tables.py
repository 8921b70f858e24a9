"""Arrays that grow a row at a time, and the postings of keyword search."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbers = NDArray[np.intp]
Mask = NDArray[np.bool_]
Scores = NDArray[np.floating[Any]]

_BYTES_PER_TERM = 190  # Its string, its array and its place in the dictionary.


class Table:
    def __init__(self, row: DTypeLike) -> None:
        self._data: NDArray[Any] = np.zeros(4, row)
        self._size = 0

    def __len__(self) -> int:
        return self._size

    @property
    def rows(self) -> NDArray[Any]:
        """A view, good until the table next changes size."""
        return self._data[: self._size]

    @property
    def nbytes(self) -> int:
        return self._data.nbytes

    def append(self, row: Any) -> None:
        if self._size == len(self._data):
            grown = np.zeros((self._size * 3 // 2 + 4, *self._data.shape[1:]), self._data.dtype)
            grown[: self._size] = self._data
            self._data = grown
        self._data[self._size] = row
        self._size += 1

    def keep(self, wanted: Mask) -> None:
        self._data = self.rows[wanted]
        self._size = len(self._data)


@dataclass(frozen=True)
class Matches:
    """Three parallel arrays: the term at this place in the query is in this row so many times."""

    term: Numbers
    row: Numbers
    count: Numbers


class Postings:
    def __init__(self) -> None:
        self._by_term: dict[str, array[int]] = {}  # row, count, row, count...
        self._entries = 0

    @property
    def nbytes(self) -> int:
        return len(self._by_term) * _BYTES_PER_TERM + self._entries * 9

    def add(self, row: int, terms: Sequence[str]) -> None:
        counts = Counter(terms)
        self._entries += len(counts)
        for term, count in counts.items():
            entries = self._by_term.get(term)
            if entries is None:
                entries = self._by_term[term] = array("i")
            entries.append(row)
            entries.append(count)

    def find(self, terms: Sequence[str], among: Mask) -> Matches:
        found = [self._by_term.get(term, b"") for term in terms]
        row, count = np.frombuffer(b"".join(found), np.intc).astype(np.intp).reshape(-1, 2).T
        term = np.repeat(np.arange(len(terms)), [len(entries) // 2 for entries in found])
        wanted = among[row]
        return Matches(term[wanted], row[wanted], count[wanted])

    def keep(self, wanted: Mask) -> None:
        """Drops the other rows, and numbers these afresh from zero."""
        renumbered = np.cumsum(wanted) - 1
        kept = {}
        for term, entries in self._by_term.items():
            pairs = np.frombuffer(entries, np.intc).reshape(-1, 2)
            pairs = pairs[wanted[pairs[:, 0]]]
            if len(pairs):
                pairs[:, 0] = renumbered[pairs[:, 0]]
                kept[term] = array("i", pairs.tobytes())
        self._by_term = kept
        self._entries = sum(map(len, kept.values())) // 2
