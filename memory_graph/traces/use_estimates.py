"""Estimates an exchange's uses, with a local embedder and the entailment model."""

import asyncio
import logging
from collections.abc import Mapping
from typing import NamedTuple

from memory_graph.embedding.embedders import Embedder
from memory_graph.entailment.framing import Words, of_a_fact
from memory_graph.entailment.judging import Entailment
from memory_graph.model.errors import ModelError
from memory_graph.model.vectors import Vectors
from memory_graph.model.vocabulary import Role, UseRelation
from memory_graph.text.sentences import split_sentences
from memory_graph.uses.amounts import gives_another
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.exchange import Exchange, Finding
from memory_graph.uses.scoring import WEIGHTS, Match, find_matches

log = logging.getLogger(__name__)

METHOD = "signals-1"
WITHOUT_ENTAILMENT = f"{METHOD}-without-entailment"

_MOST_JUDGED = 8
# Probabilities of contradiction. The model is poor with numbers, so a changed one leaves it less to prove.
_CONTRADICTS = 0.85
_CONTRADICTS_IN_A_VALUE = 0.4


class Estimate(NamedTuple):
    findings: list[Finding]
    """At most one for each memory."""
    method: str


async def estimate_uses(
    exchange: Exchange, stored: Mapping[str, Vectors], embedder: Embedder, entailment: Entailment
) -> Estimate:
    """`stored` has the vectors of the texts that need no embedding."""
    comparison = await asyncio.to_thread(Comparison.of, exchange)
    if not (comparison.statements and comparison.spans):
        return Estimate([], METHOD)
    vectors = dict(stored)
    for text in comparison.texts:
        if text not in vectors:  # One at a time, so that no turn's message waits behind them.
            [vectors[text]] = await embedder.embed([text])
    matches = await asyncio.to_thread(find_matches, comparison, vectors, WEIGHTS[embedder.name])

    findings = {
        match.memory: Finding(match.memory, UseRelation.DRAWS_ON, match.span, match.probability)
        for match in reversed(matches)
    }
    try:
        for match in matches[:_MOST_JUDGED]:
            if against := await _contradiction(entailment, comparison, match):
                findings[match.memory] = against
    except ModelError as error:
        log.warning("A reply was not searched for contradictions: %s", error)
        return Estimate(list(findings.values()), WITHOUT_ENTAILMENT)
    return Estimate(list(findings.values()), METHOD)


async def _contradiction(model: Entailment, comparison: Comparison, match: Match) -> Finding | None:
    """Judges the statement and the clause's whole sentence both ways round, and takes the mean."""
    reply, question = comparison.exchange.reply, comparison.question
    start, end = next(span for span in split_sentences(reply) if span[1] >= match.span[1])
    sentence = reply[start:end]
    changed = await asyncio.to_thread(gives_another, match.statement, sentence, f"{question}\n{reply}")
    needed = _CONTRADICTS_IN_A_VALUE if changed else _CONTRADICTS

    one_way = (await model.judge_one(match.statement, sentence)).contradicts
    if (one_way + 1) / 2 < needed:
        return None
    answer = Words(sentence, question, Role.ASSISTANT)
    mean = (one_way + (await model.judge_one(*of_a_fact(answer, match.statement))).contradicts) / 2
    return Finding(match.memory, UseRelation.CONTRADICTS, (start, end), mean) if mean >= needed else None
