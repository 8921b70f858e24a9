"""A claim from a caller's own extractor, checked before the call returns."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from memory_graph.extraction.claims import judge
from memory_graph.extraction.forgetting import heeded, requests_by_rules
from memory_graph.extraction.reading import CALLER, Reading, read_exchange
from memory_graph.extraction.revisiting import revisit_forgetting
from memory_graph.extraction.settling import settle
from memory_graph.model.checks import invalid
from memory_graph.model.claims import Claim
from memory_graph.model.errors import ErrorCode, ModelError, Refusal, erased, expired
from memory_graph.model.vocabulary import MemoryKind, Role, SessionMode
from memory_graph.queue.lanes import Outdated
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.rules.fact_topics import topic_of
from memory_graph.services import Services
from memory_graph.store.positions import Position, read_position
from memory_graph.text.dates import resolve_dates
from memory_graph.text.unicode import well_formed


async def propose_fact(
    services: Services, turn_id: str, text: str, quote: str, essential: bool | None = None
) -> Claim:
    """Checks a fact against the user's words in a turn, and keeps, holds or rejects it."""
    text = services.settings.fact_limit.check(text.strip(), "text")
    while True:
        position = await read_position(services.database, turn_id=turn_id)
        check_still_counts(position, "turnId")
        if position.session.mode == SessionMode.TEST or position.session.channel.only_records:
            raise invalid(
                "turnId", "Nothing is learned from a turn of a TEST session, a search, or a call over MCP."
            )
        reading = Reading(services, position, await read_exchange(services, position), CALLER)
        with suppress(Outdated), refusing_if_a_model_fails():
            if not reading.training:  # The turn's own job may not have run yet.
                reading = await heeded(reading, requests_by_rules(reading))
            candidate = _candidate(reading, text, _find(reading, well_formed(quote).strip()), essential)
            [claim] = await settle(reading, [await judge(reading, candidate)])
            if claim.memory_id and not reading.training:
                await revisit_forgetting(services, position)
            return claim


def check_still_counts(position: Position, field: str) -> None:
    """Refuses a turn that memory no longer learns from."""
    if position.session.transcript_expired_at:
        raise expired(field)
    if position.session.erasure_id:
        raise erased("session", field)
    if position.session.deleted_at:
        raise Refusal(
            ErrorCode.CONFLICT, "This turn's session was deleted, so nothing is learned from it.", field
        )
    if position.turn and position.turn.replaced_at:
        raise Refusal(ErrorCode.CONFLICT, "This turn was replaced, so nothing is learned from it.", field)


@contextmanager
def refusing_if_a_model_fails() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise Refusal(ErrorCode.MODEL_FAILED, f"{error} Nothing was stored.") from error


def _find(reading: Reading, quote: str) -> Span:
    """Returns where the user, or a trusted tool, said the quote: outside pasted text, if it is there too."""
    for message in reading.position.messages:
        said = reading.exchange.utterances.get(message.id)
        counts = message.role == Role.USER or (said and said.tool)
        if quote and counts and quote in message.text:
            own = said.own_words().text if said else ""
            start = (own if quote in own else message.text).index(quote)
            if reading.is_withheld(span := Span(message.id, start, start + len(quote))):
                raise Refusal(ErrorCode.CONFLICT, "An erasure has withheld these words for good.", "quote")
            return span
    raise invalid("quote", "`quote` is not in what the user said in this turn. Copy their words exactly.")


def _candidate(reading: Reading, text: str, evidence: Span, essential: bool | None) -> Candidate:
    said_at = reading.exchange.utterances[evidence.message_id].at
    text = resolve_dates(text, said_at)
    topic, value = (None, None) if reading.training else topic_of(text, said_at)
    return Candidate(MemoryKind.FACT, text, evidence, topic=topic, value=value, essential=essential)
