"""Lays one premise and several hypotheses out as one input, so that the premise is read once and not for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_FIRST, _SEPARATOR = 1, 2  # DeBERTa's [CLS] and [SEP].
_LONGEST_PREMISE = 256
_LONGEST_HYPOTHESIS = 64


class Packed(NamedTuple):
    """The inputs of the graph in `deberta`, by their names there."""

    input_ids: NDArray[np.int64]
    positions: NDArray[np.int64]
    visible: NDArray[np.bool_]
    """For each token, those that it may attend to."""
    classified: NDArray[np.int64]
    """The places of the tokens that get a verdict."""


def as_written(ids: Sequence[int]) -> Packed:
    """Returns the usual layout, of a tokenised pair."""
    size = len(ids)
    return Packed(np.array([ids]), np.arange(size), np.ones((size, size), bool), np.array([0]))


def pack(premise: Sequence[int], hypotheses: Sequence[Sequence[int]]) -> Packed:
    """Each hypothesis has the positions that it would have alone, and a first token of its own to be classified.

    It sees only itself and the premise, which sees them all. A long premise loses its start.
    """
    ids = [_FIRST, *premise[-_LONGEST_PREMISE:], _SEPARATOR]
    shared = len(ids)
    positions, owners, classified = list(range(shared)), [0] * shared, []
    for owner, hypothesis in enumerate(hypotheses, 1):
        tokens = [_FIRST, *hypothesis[:_LONGEST_HYPOTHESIS], _SEPARATOR]
        classified.append(len(ids))
        ids += tokens
        positions += [0, *range(shared, shared + len(tokens) - 1)]
        owners += [owner] * len(tokens)
    visible = np.equal.outer(owners, owners)
    visible[:shared] = visible[:, :shared] = True
    visible[:shared, classified] = visible[shared:, 0] = False  # So each token sees one first token.
    return Packed(np.array([ids]), np.array(positions), visible, np.array(classified))
