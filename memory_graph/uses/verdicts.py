"""Weighs the signals' estimate of a match against the entailment model's."""

from collections.abc import Iterable

import numpy as np
from more_itertools import unique_everseen

from memory_graph.model.vocabulary import UseRelation
from memory_graph.uses.amounts import gives_another
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.exchange import FoundUse
from memory_graph.uses.matches import Match

# The least probabilities of a use.
USED_BY_SIGNALS = 0.55
_USED = 0.45
_SHARES, _OFFSET = (0.63, 0.77), -0.92
"""Of the signals' log odds and the model's, fitted on the tuning set."""
# Probabilities of contradiction. The model is poor with numbers, so a changed one leaves it less to prove.
_CONTRADICTS = 0.9
_CONTRADICTS_IN_A_VALUE = 0.3


def by_both(comparison: Comparison, match: Match, draws_on: float, contradicts: float) -> FoundUse | None:
    """Returns the use, if the signals and the model's two probabilities together make it likely."""
    both = np.clip([match.probability, draws_on + contradicts], 0.001, 0.999)
    used = float(1 / (1 + np.exp(-(np.log(both / (1 - both)) @ _SHARES + _OFFSET))))
    if used < _USED:
        return None
    reply, sentence = comparison.exchange.reply, comparison.sentence_of(match.span)
    changed = gives_another(match.text, reply[slice(*sentence)], f"{comparison.question}\n{reply}")
    against = used * contradicts / (draws_on + contradicts)
    if against >= (_CONTRADICTS_IN_A_VALUE if changed else _CONTRADICTS):
        return FoundUse(match.memory, UseRelation.CONTRADICTS, sentence, against)
    return FoundUse(match.memory, UseRelation.DRAWS_ON, match.span, used)


def by_signals(match: Match) -> FoundUse | None:
    if match.probability < USED_BY_SIGNALS:
        return None
    return FoundUse(match.memory, UseRelation.DRAWS_ON, match.span, match.probability)


def best_of_each(findings: Iterable[FoundUse | None]) -> list[FoundUse]:
    """Returns each memory's contradiction if it has one, or else its likeliest use."""
    ranked = sorted(filter(None, findings), key=FoundUse.precedence, reverse=True)
    return list(unique_everseen(ranked, key=lambda each: each.memory))
