"""Estimates an exchange's uses, with the embedder and the entailment model."""

from typing import NamedTuple

from memory_graph.embedding.passages import Embed
from memory_graph.entailment.judging import Entailment
from memory_graph.uses.clauses import split_clauses
from memory_graph.uses.exchange import Exchange, Finding
from memory_graph.uses.scoring import score_memories

METHOD = "similarity-1"
_MOST_CLAUSES = 200


class Estimate(NamedTuple):
    findings: list[Finding]
    method: str


async def estimate_uses(exchange: Exchange, embed: Embed, entailment: Entailment) -> Estimate:
    clauses = split_clauses(exchange.reply)[:_MOST_CLAUSES]
    if not (clauses and exchange.memories):
        return Estimate([], METHOD)
    memories = await embed(exchange.memories)
    cosines = memories @ (await embed([exchange.reply[start:end] for start, end in clauses])).T
    return Estimate(list(score_memories(exchange, clauses, cosines)), METHOD)
