"""Finds words that end a known fact although no extractor said so: "That was my brother, not me."."""

from collections.abc import Iterator
from dataclasses import replace

from memory_graph.entailment.changes import between_facts, retracts
from memory_graph.entailment.framing import Words
from memory_graph.extraction.reading import Reading
from memory_graph.memories.conflicts import settled_by_rules
from memory_graph.memories.timeline import last_said
from memory_graph.model.memories import Memory, overlaps
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import MemoryKind, Role
from memory_graph.rules.candidates import Candidate, Proposal, Span
from memory_graph.rules.fact_topics import stand_together
from memory_graph.text.cues import is_question
from memory_graph.text.language import language_of
from memory_graph.text.sentences import split_sentences

NEAR = 0.4
_MOST_JUDGED = 2
_AS_A_FACT = {"en": "Said: “{}”", "es": "Dijo: «{}»"}


async def with_retractions(reading: Reading, proposal: Proposal) -> Proposal:
    """Names each fact that the user's words end in the candidate that says why, or else in one that quotes them."""
    model, candidates = reading.services.entailment, list(proposal.candidates)
    nearest = sorted(_near_pairs(reading, proposal), key=lambda pair: -pair[0])[:_MOST_JUDGED]
    for _, span, old in nearest:
        said = reading.exchange.quote(span) or ""
        from_there = {
            n: each
            for n, each in enumerate(candidates)
            if overlaps(each.evidence, span.message_id, span.start, span.end)
        }
        beside_it = any(stand_together(each.text, old.text) for each in from_there.values())
        if beside_it or not await retracts(model, Words(said), old.text):
            continue
        quoted = Candidate(MemoryKind.FACT, _AS_A_FACT[language_of(said)].format(said), span)
        for n, each in from_there.items():
            if each.kind != MemoryKind.FACT:
                continue
            if each.text == quoted.text or await between_facts(model, each.text, old.text):
                candidates[n] = replace(each, replaces=(*each.replaces, old.id))
                break
        else:
            candidates.append(replace(quoted, replaces=(old.id,)))
    return replace(proposal, candidates=tuple(candidates))


def _near_pairs(reading: Reading, proposal: Proposal) -> Iterator[tuple[float, Span, Memory]]:
    """Yields the cosine of each passage of the user's and each earlier fact on its subject."""
    opening, exchange = reading.position.messages[0], reading.exchange
    if reading.training or opening.role != Role.USER or opening.quarantined or not opening.vectors:
        return
    facts = [
        old
        for old in exchange.known
        if old.kind == MemoryKind.FACT
        and old.standing
        and last_said(old) < (opening.at, opening.id, 0)
        and not any(_accounts_for(each, old) for each in proposal.candidates)
    ]
    for bounds, vector in zip(
        opening.spans, unpack_vectors(opening.vectors, len(opening.spans)), strict=True
    ):
        span = Span(opening.id, *bounds)
        if facts and _is_own_statement(reading, span):
            near = ((float(unpack_vectors(old.vector, 1)[0] @ vector), span, old) for old in facts)
            yield from (pair for pair in near if pair[0] >= NEAR)


def _is_own_statement(reading: Reading, span: Span) -> bool:
    text = reading.exchange.quote(span) or ""
    if not text or reading.exchange.utterances[span.message_id].is_pasted(span.start, span.end):
        return False
    states = any(not is_question(text[start:end]) for start, end in split_sentences(text))
    return states and not (reading.is_off_record(span) or reading.is_withheld(span))


def _accounts_for(candidate: Candidate, old: Memory) -> bool:
    named = old.id == candidate.repeats or old.id in candidate.replaces
    return named or candidate.text == old.text or settled_by_rules(candidate.topic, old.topic)
