"""The terms of every row, end to end as numbers.

Reading them all costs a tenth of what reading the rows' vectors does. In return, adding a row is one copy, and
one array tells both which rows have a term and which terms a row has.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, compress, count, repeat
from typing import NamedTuple

import numpy as np

from memory_graph.ranking.tables import Mask, Numbers, Table

_BYTES_PER_TERM = 130  # Its string, its number and their place in the dictionary.
_UNKNOWN = 0  # The number of every term that no row has.


class Mentions(NamedTuple):
    """Parallel arrays, with a value for each use of a term that was looked for, in the order of the text."""

    term: Numbers
    """Its place among the terms looked for."""
    row: Numbers


def each_once(term: Numbers, row: Numbers, terms: int) -> tuple[Numbers, Numbers]:
    """The same pairs, without repeats."""
    pairs = np.sort(row * terms + term)
    first = np.ones(len(pairs), np.bool_)
    first[1:] = pairs[1:] != pairs[:-1]
    row, term = np.divmod(pairs[first], terms)
    return term, row


class Postings:
    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
        self._terms = Table(np.intp)
        self._ends = Table(np.intp)
        self.lengths = Table(np.intp)
        """How many terms each row has."""
        self.asked = Table(np.intp)
        """How many of them, the last, are from questions."""

    @property
    def vocabulary(self) -> int:
        return len(self._numbers) + 1

    @property
    def nbytes(self) -> int:
        tables = (self._terms, self._ends, self.lengths, self.asked)
        return self.vocabulary * _BYTES_PER_TERM + sum(table.nbytes for table in tables)

    def add_rows(self, terms: Sequence[Sequence[str]], asked: Sequence[int]) -> None:
        lengths = list(map(len, terms))
        self._ends.extend(len(self._terms) + np.cumsum(lengths))
        self._terms.extend(list(map(self._numbers.__getitem__, chain.from_iterable(terms))))
        self.lengths.extend(lengths)
        self.asked.extend(asked)

    def numbers(self, terms: Iterable[str]) -> list[int]:
        return list(map(self._numbers.get, terms, repeat(_UNKNOWN)))

    def of_row(self, row: int) -> set[int]:
        end = self._ends.rows[row]
        return set(self._terms.rows[end - self.lengths.rows[row] : end].tolist())

    def in_rows(self, rows: Numbers) -> tuple[Numbers, Numbers]:
        """The number of each term of these rows, and the place of its row among them."""
        lengths = self.lengths.rows[rows]
        place = np.arange(len(rows)).repeat(lengths)
        at = (self._ends.rows[rows] - lengths.cumsum())[place] + np.arange(len(place))
        return self._terms.rows[at], place

    def find(self, terms: Iterable[str], among: Mask) -> Mentions:
        numbers, place = self.numbers(terms), np.full(self.vocabulary, -1)
        place[numbers] = np.arange(len(numbers))
        [at] = (place >= 0).take(self._terms.rows).nonzero()
        row = self._ends.rows.searchsorted(at, "right")
        return Mentions(place[self._terms.rows[at[among[row]]]], row[among[row]])

    def rows_with(self, term: str) -> Numbers:
        [at] = (self._terms.rows == self._numbers.get(term, _UNKNOWN)).nonzero()
        rows: Numbers = self._ends.rows.searchsorted(at, "right")
        return rows

    def keep(self, wanted: Mask) -> None:
        """Drops the other rows and the terms that only they had, and numbers what is left afresh."""
        self._terms.keep(wanted.repeat(self.lengths.rows))
        for table in (self._ends, self.lengths, self.asked):
            table.keep(wanted)
        self._ends.rows[:] = self.lengths.rows.cumsum()
        used = np.bincount(self._terms.rows, minlength=self.vocabulary) > 0
        self._terms.rows[:] = used.cumsum()[self._terms.rows]
        renumbered = dict(zip(compress(self._numbers, used[1:]), count(1)))
        self._numbers = defaultdict(count(len(renumbered) + 1).__next__, renumbered)
