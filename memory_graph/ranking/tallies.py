"""Figures over all of an index's passages, which would take too long to work out at every query."""

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.postings import Postings
from memory_graph.ranking.tables import Numbers, Scores, Table


class Tallies:
    """They can only be added to. When a passage is removed, the index starts new ones."""

    def __init__(self, dimensions: int) -> None:
        self.rows_read = 0
        self.vector_sum = np.zeros(dimensions)
        self.new_terms: Numbers = np.zeros(0, np.intp)
        """For each item, how many terms it was the first message to use."""
        self._first_used = Table(np.float64)
        self._first_item = Table(np.intp)

    @property
    def nbytes(self) -> int:
        return (
            self.vector_sum.nbytes + self.new_terms.nbytes + self._first_used.nbytes + self._first_item.nbytes
        )

    def read(
        self, passages: Numbers, item: Numbers, said_at: Scores, vectors: Vectors, postings: Postings
    ) -> None:
        """Takes in the passages that the index has gained, whether or not they were said last.

        `item` has a value for each of them, and `said_at` for each of the index's items.
        """
        self.rows_read = len(vectors)
        self.vector_sum += vectors[passages].sum(axis=0, dtype=np.float64)
        self._first_used.extend(np.inf, postings.vocabulary - len(self._first_used))
        self._first_item.extend(0, postings.vocabulary - len(self._first_item))
        terms, place = postings.in_rows(passages)
        when = said_at[item][place]
        np.minimum.at(self._first_used.rows, terms, when)
        first = when == self._first_used.rows[terms]
        self._first_item.rows[terms[first]] = item[place[first]]
        self.new_terms = np.bincount(self._first_item.rows, minlength=len(said_at))
