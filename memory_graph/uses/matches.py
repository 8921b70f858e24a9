"""Matches each passage of a reply with the items of its prompt, by the signals."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from more_itertools import unique_everseen

from memory_graph.model.vectors import Vectors
from memory_graph.text.passages import Span, split_passages
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.scoring import Weights, probabilities
from memory_graph.uses.signals import Table, measure

_LONGEST_JUDGED = 300
_SINGLED_OUT = 0.3
"""From this probability a statement is judged alone, since the rest of its item would only blur it."""


class Match(NamedTuple):
    """An item, and the clause of a passage that is likeliest to rest on it."""

    memory: int
    text: str
    """What is judged: its likeliest statement, or all of a short item in which none stands out."""
    span: Span
    probability: float
    """By the signals alone."""


class Passage(NamedTuple):
    span: Span
    matches: list[Match]
    """One for each item, the likeliest first."""


def match_passages(comparison: Comparison, vectors: Mapping[str, Vectors], weights: Weights) -> list[Passage]:
    """Returns the reply's passages, from the one that seems to use most."""
    table, passages = probabilities(measure(comparison, vectors), weights), []
    for start, end in split_passages(comparison.exchange.reply[: comparison.spans[-1][1]]):
        if columns := [at for at, (opens, _) in enumerate(comparison.spans) if start <= opens < end]:
            clauses = [comparison.spans[at] for at in columns]
            passages.append(Passage((start, end), _matches(comparison, clauses, table[:, columns])))
    return sorted(passages, key=lambda passage: -sum(each.probability for each in passage.matches))


def _matches(comparison: Comparison, clauses: list[Span], table: Table) -> list[Match]:
    def match(row: int) -> Match:
        memory, statement = comparison.statements[row]
        whole, probability = comparison.exchange.memories[memory], float(table[row].max())
        alone = probability >= _SINGLED_OUT or len(whole) > _LONGEST_JUDGED
        text = statement[:_LONGEST_JUDGED] if alone else whole
        return Match(memory, text, clauses[table[row].argmax()], probability)

    rows = np.argsort(-table.max(axis=1), kind="stable")
    return [match(row) for row in unique_everseen(rows, key=lambda row: comparison.statements[row].memory)]
