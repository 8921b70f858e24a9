"""Scores each memory against the clauses of a reply."""

from collections.abc import Iterator, Sequence

from memory_graph.model.vectors import Vectors
from memory_graph.model.vocabulary import UseRelation
from memory_graph.text.passages import Span
from memory_graph.text.terms import content_terms
from memory_graph.uses.exchange import Exchange, Finding

USED = 0.35


def score_memories(exchange: Exchange, clauses: Sequence[Span], cosines: Vectors) -> Iterator[Finding]:
    """Yields the memories that are close to a clause, and whose keywords the reply has and the conversation lacks."""
    new = content_terms(exchange.reply).difference(
        *(content_terms(each.text) for each in exchange.conversation)
    )
    for index, (memory, row) in enumerate(zip(exchange.memories, cosines, strict=True)):
        keywords = content_terms(memory)
        share = len(keywords & new) / max(len(keywords), 1)
        if share and (score := (float(row.max()) + share) / 2) >= USED:
            yield Finding(index, UseRelation.DRAWS_ON, clauses[int(row.argmax())], score)
