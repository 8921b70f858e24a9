"""Checks the facts that are already stored against their quotes, and flags the doubtful ones. It removes none."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from memory_graph.extraction.checking import check_candidate
from memory_graph.extraction.claims import REASONS
from memory_graph.extraction.reading import Reading, read_exchange
from memory_graph.extraction.screening import fault_in_evidence
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.flags import flag, is_flagged
from memory_graph.memories.speakers import attributed
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import Channel, ClaimOutcome, MemoryKind
from memory_graph.owners.agents import one_or_all
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.safety.policy import Policy
from memory_graph.services import Services
from memory_graph.store.positions import read_position

_MOST_SOURCES = 5


@dataclass(frozen=True)
class Rechecked:
    fact: Memory
    doubt: str | None
    """Why it has just been flagged, if it has."""


async def recheck(services: Services, agent_id: str | None) -> AsyncIterator[Rechecked]:
    """Yields each fact of one agent, or of all, as it is checked. A flag is stored at once."""
    database = services.database
    agents = await one_or_all(database, agent_id)
    await services.entailment.load()
    for agent in agents:
        [owners] = await database.read("archive/list_owners", id=agent.id)
        for owner_id in (agent.id, *owners["ids"]):
            [found] = await database.read("extraction/read_facts_to_recheck", id=owner_id)
            for fact_id in found["ids"]:
                if rechecked := await _recheck_fact(services, owner_id, fact_id):
                    yield rechecked


async def _recheck_fact(services: Services, owner_id: str, fact_id: str) -> Rechecked | None:
    """Checks a fact until one of its quotes bears it out. None if there is nothing to check."""
    memories = (await services.working_sets.current(owner_id)).memories
    fact = memories.get(fact_id)
    if not fact or not fact.usable(services.now()) or is_flagged(fact, memories):
        return None
    doubts = []
    for source in sorted(fact.sources, key=lambda each: each.order)[:_MOST_SOURCES]:
        if reading := await _reading(services, fact, source):
            if not (doubt := await _doubt(reading, fact, source)):
                return Rechecked(fact, None)
            doubts.append(doubt)
    if not doubts:
        return None

    def decide(draft: Draft) -> bool:
        now = draft.memories[fact_id]
        return now.text == fact.text and not now.by_builder and flag(draft, fact_id, doubts[0])

    return Rechecked(fact, doubts[0] if await change_memories(services, owner_id, decide) else None)


async def _doubt(reading: Reading, fact: Memory, source: Source) -> str | None:
    """Returns why the source does not bear the fact out, if it does not."""
    text = fact.text.removeprefix(attributed("", fact.speaker))
    candidate = Candidate(MemoryKind.FACT, text, Span(source.message_id, source.start, source.end))
    if fault := fault_in_evidence(candidate, reading.exchange):
        return REASONS[fault]
    verdict = await check_candidate(reading.services, candidate, reading.exchange)
    return None if verdict.outcome == ClaimOutcome.KEPT else Policy().redact(verdict.reason)


async def _reading(services: Services, fact: Memory, source: Source) -> Reading | None:
    """Returns the source's turn, unless its words are a model's own request, or can no longer be read."""
    position = await read_position(services.database, turn_id=source.turn_id)
    exchange = await read_exchange(services, position)
    reading = Reading(services, position, exchange, fact.extractor or "")
    span = Span(source.message_id, source.start, source.end)
    readable = exchange.quote(span) and not reading.is_withheld(span)
    return reading if readable and position.session.channel != Channel.MCP else None
