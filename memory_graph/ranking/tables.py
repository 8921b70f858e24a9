"""Arrays that grow at their end, and two ways to gather their values by group."""

from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbers = NDArray[np.intp]
Mask = NDArray[np.bool_]
Scores = NDArray[np.floating[Any]]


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

    def extend(self, rows: Sized) -> None:
        if not (count := len(rows)):
            return
        if self._size + count > len(self._data):
            self._grow(count)
        self._data[self._size : self._size + count] = rows
        self._size += count

    def keep(self, wanted: Mask) -> None:
        self._data = self.rows[wanted]
        self._size = len(self._data)

    def _grow(self, by_at_least: int) -> None:
        grown = np.zeros((self._size * 3 // 2 + by_at_least, *self._data.shape[1:]), self._data.dtype)
        grown[: self._size] = self.rows
        self._data = grown


def sum_by(groups: Numbers, values: Numbers | Scores | Mask, at_least: int) -> Scores:
    return np.asarray(np.bincount(groups, values, at_least), np.float64)


def best_by(groups: Numbers, values: Scores, size: int) -> Scores:
    """Never below zero."""
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best


def nth_best(values: Scores, n: int) -> float:
    """Minus infinity if there are not so many."""
    return float(np.partition(values, -n)[-n]) if len(values) >= n else -np.inf
