"""Estimates an exchange's uses: a local embedder finds the likely matches, and the entailment model judges them."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from memory_graph.embedding.embedders import Embedder
from memory_graph.entailment.framing import Pair, Words, of_a_use
from memory_graph.entailment.judging import Entailment, Judgement
from memory_graph.model.errors import ModelError
from memory_graph.model.vectors import Vectors
from memory_graph.model.vocabulary import Role, UseRelation
from memory_graph.uses.amounts import gives_another
from memory_graph.uses.comparison import LONGEST_JUDGED, Comparison
from memory_graph.uses.exchange import FoundUse, TracedExchange
from memory_graph.uses.scoring import USED, WEIGHTS, Match, combined, find_matches

log = logging.getLogger(__name__)

METHOD = "judged-signals-1"
WITHOUT_ENTAILMENT = f"{METHOD}-without-entailment"

MOST_JUDGED = 8
# Probabilities of contradiction. The model is poor with numbers, so a changed one leaves it less to prove.
_CONTRADICTS = 0.85
_CONTRADICTS_IN_A_VALUE = 0.3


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
    matches = await asyncio.to_thread(find_matches, comparison, vectors, WEIGHTS[embedder.name])

    try:
        judgements = await entailment.judge([pair_of(comparison, each) for each in matches[:MOST_JUDGED]])
    except ModelError as error:
        log.warning("A reply's uses were estimated without the entailment model: %s", error)
        return Estimate(list(_unjudged(matches)), WITHOUT_ENTAILMENT)
    judged = await asyncio.to_thread(_judged, comparison, matches, judgements)
    return Estimate([*judged, *_unjudged(matches[MOST_JUDGED:])], METHOD)


def pair_of(comparison: Comparison, match: Match) -> Pair:
    """Returns what the entailment model is asked of a match."""
    sentence = comparison.exchange.reply[slice(*comparison.sentence_of(match.span))]
    reply = Words(sentence[:LONGEST_JUDGED], comparison.question, Role.ASSISTANT)
    return of_a_use(reply, match.statement[:LONGEST_JUDGED])


def _judged(
    comparison: Comparison, matches: Sequence[Match], judgements: Sequence[Judgement]
) -> list[FoundUse]:
    reply, findings = comparison.exchange.reply, []
    for match, (entails, contradicts) in zip(matches, judgements, strict=False):
        used = combined(match.probability, entails + contradicts)
        if used < USED:
            continue
        start, end = comparison.sentence_of(match.span)
        changed = gives_another(match.statement, reply[start:end], f"{comparison.question}\n{reply}")
        against = used * contradicts / (entails + contradicts)
        if against >= (_CONTRADICTS_IN_A_VALUE if changed else _CONTRADICTS):
            findings.append(FoundUse(match.memory, UseRelation.CONTRADICTS, (start, end), against))
        else:
            findings.append(FoundUse(match.memory, UseRelation.DRAWS_ON, match.span, used))
    return findings


def _unjudged(matches: Sequence[Match]) -> Iterator[FoundUse]:
    for match in matches:
        if match.probability >= USED:
            yield FoundUse(match.memory, UseRelation.DRAWS_ON, match.span, match.probability)
