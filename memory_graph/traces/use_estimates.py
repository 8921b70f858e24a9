"""Estimates an exchange's uses: a local embedder finds the likely matches, and the entailment model judges them."""

import asyncio
import logging
from collections.abc import Mapping
from typing import NamedTuple

from memory_graph.embedding.embedders import Embedder
from memory_graph.entailment.framing import of_a_reply
from memory_graph.entailment.judging import Entailment
from memory_graph.model.errors import ModelError
from memory_graph.model.vectors import Vectors
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.exchange import FoundUse, TracedExchange
from memory_graph.uses.matches import Passage, match_passages
from memory_graph.uses.scoring import WEIGHTS
from memory_graph.uses.verdicts import best_of_each, by_both, by_signals

log = logging.getLogger(__name__)

METHOD = "judged-signals-2"
WITHOUT_ENTAILMENT = f"{METHOD}-without-entailment"

_MOST_PASSAGES = 4
_MOST_JUDGED = 12
_POSSIBLE = 0.01
"""By the signals alone. Below it, even a sure verdict of the entailment model hardly ever makes a use."""


class Estimate(NamedTuple):
    findings: list[FoundUse]
    """At most one for each memory."""
    method: str


async def estimate_uses(
    exchange: TracedExchange, stored: Mapping[str, Vectors], embedder: Embedder, entailment: Entailment
) -> Estimate:
    """`stored` has the vectors of the texts that need no embedding."""
    comparison = await asyncio.to_thread(Comparison.of, exchange)
    if not (comparison.statements and comparison.spans):
        return Estimate([], METHOD)
    vectors = dict(stored)
    if new := [text for text in comparison.texts if text not in stored]:
        vectors.update(zip(new, await embedder.embed(new), strict=True))
    passages = await asyncio.to_thread(match_passages, comparison, vectors, WEIGHTS[embedder.name])

    findings: list[FoundUse | None] = []
    try:
        for passage in passages[:_MOST_PASSAGES]:
            findings += await _judge(comparison, passage, entailment)
    except ModelError as error:
        log.warning("A reply's uses were estimated without the entailment model: %s", error)
        return Estimate(best_of_each(_unjudged(passages)), WITHOUT_ENTAILMENT)
    return Estimate(best_of_each([*findings, *_unjudged(passages[_MOST_PASSAGES:])]), METHOD)


async def _judge(comparison: Comparison, passage: Passage, entailment: Entailment) -> list[FoundUse | None]:
    """Puts a passage's likeliest matches to the model. The rest go by the signals alone."""
    if not (likeliest := [each for each in passage.matches[:_MOST_JUDGED] if each.probability >= _POSSIBLE]):
        return []
    premise = of_a_reply(comparison.exchange.conversation, comparison.exchange.reply[slice(*passage.span)])
    judgements = await entailment.judge_uses(premise, [each.text for each in likeliest])
    judged = (by_both(comparison, match, *each) for match, each in zip(likeliest, judgements, strict=True))
    return [*await asyncio.to_thread(list, judged), *map(by_signals, passage.matches[_MOST_JUDGED:])]


def _unjudged(passages: list[Passage]) -> list[FoundUse | None]:
    return [by_signals(match) for passage in passages for match in passage.matches]
