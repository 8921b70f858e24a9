"""Makes a claim of each thing that an extractor or a caller proposes, with the outcome of its checks."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from memory_graph.extraction.checking import check_candidate, check_closure
from memory_graph.extraction.reading import Reading
from memory_graph.extraction.screening import clean_span, screened
from memory_graph.model.claims import Claim
from memory_graph.model.ids import new_id
from memory_graph.model.vocabulary import ClaimKind, ClaimOutcome, Rejection
from memory_graph.rules.candidates import Candidate, Closure, Proposal
from memory_graph.safety.policy import HIDDEN, Policy

Proposed = Candidate | Closure

HELD_JSON: TypeAdapter[Proposed] = TypeAdapter(Proposed)

REASONS = {
    Rejection.NO_EVIDENCE: "It cites no words that can be remembered.",
    Rejection.NOT_THE_SPEAKERS_WORDS: "Its quote is not that speaker's own statement.",
    Rejection.MALFORMED: "Its text is empty, or too long.",
    Rejection.UNSUPPORTED: "Its text is a question or small talk.",
    Rejection.SECRET: "It holds a secret.",
    Rejection.NEVER_REMEMBER: "It holds a detail that this agent never remembers.",
    Rejection.OFF_RECORD: "The user asked for these words not to be remembered.",
}
_BY_RULES = "The rules read it from its quote."


@dataclass(frozen=True)
class Judged:
    """A claim that is not stored yet, and what it would put into memory."""

    claim: Claim
    proposed: Proposed
    rejection: Rejection | None = None
    """What its job counts it as, unless it is kept."""

    @property
    def kept(self) -> bool:
        return self.claim.outcome == ClaimOutcome.KEPT


async def judge_all(reading: Reading, proposal: Proposal) -> list[Judged]:
    """Judges the closings, and then the candidates. What rests on erased words leaves no claim."""
    proposed: list[Proposed] = [*proposal.closures, *proposal.candidates]
    return [await judge(reading, each) for each in proposed if not reading.is_withheld(each.evidence)]


async def judge(reading: Reading, proposed: Proposed) -> Judged:
    """Screens what was proposed and, unless the rules proposed it, checks that its quote means it."""
    passed = screen(reading, proposed)
    if isinstance(passed, Rejection):
        return Judged(_claim(reading, proposed, ClaimOutcome.REJECTED, REASONS[passed]), proposed, passed)
    if reading.by_rules:
        return Judged(_claim(reading, passed, ClaimOutcome.KEPT, _BY_RULES), passed)
    if isinstance(passed, Closure):
        verdict = await check_closure(reading.services, passed, reading.exchange)
    else:
        verdict = await check_candidate(reading.services, passed, reading.exchange)
    rejection = None if verdict.outcome == ClaimOutcome.KEPT else Rejection.UNSUPPORTED
    return Judged(_claim(reading, passed, *verdict), passed, rejection)


def screen(reading: Reading, proposed: Proposed) -> Proposed | Rejection:
    """Returns what was proposed as it may be stored, or why it may not be."""
    exchange = reading.exchange
    if reading.is_off_record(proposed.evidence):
        return Rejection.OFF_RECORD
    if isinstance(proposed, Candidate):
        return screened(proposed, exchange, reading.services.settings.max_fact_chars)
    cited = proposed.evidence
    if exchange.quote(cited) and exchange.utterances[cited.message_id].is_pasted(cited.start, cited.end):
        return Rejection.NOT_THE_SPEAKERS_WORDS
    span = exchange.quote(proposed.evidence) and clean_span(proposed.evidence, exchange)
    return replace(proposed, evidence=span) if span else Rejection.NO_EVIDENCE


def _claim(
    reading: Reading, proposed: Proposed, outcome: ClaimOutcome, reason: str, score: float | None = None
) -> Claim:
    """Returns the claim with nothing in it that may not be remembered: not in its text, its reason or its quote."""
    exchange, session, services = reading.exchange, reading.position.session, reading.services
    # A manager may have a note keep a secret, and its claim still does not.
    policy = exchange.policy or Policy()
    if isinstance(proposed, Candidate):
        kind, text, memory_id = ClaimKind(proposed.kind), proposed.text, None
    else:
        promise = next(each.text for each in exchange.known if each.id == proposed.commitment_id)
        kind, memory_id = ClaimKind.CLOSING, proposed.commitment_id
        text = f"{proposed.state.capitalize()}: {promise}"
    cited, quote = proposed.evidence, exchange.quote(proposed.evidence)
    span = clean_span(cited, exchange, text) if quote else None
    # A claim that was refused beside hidden words may spell them another way.
    if policy.findings_in(text) or (quote and span != cited):
        text = HIDDEN
        if outcome == ClaimOutcome.HELD:
            outcome, reason = ClaimOutcome.REJECTED, REASONS[Rejection.SECRET]
    if reading.is_off_record(cited):
        text = HIDDEN
    if quote and not exchange.policy and policy.findings_in(exchange.utterances[cited.message_id].text):
        span = None
    claim = Claim(
        id=new_id("claim"),
        agent_id=session.agent_id,
        owner_id=session.owner_id,
        session_id=session.id,
        turn_id=reading.turn_id,
        kind=kind,
        text=text[: services.settings.max_fact_chars],
        outcome=outcome,
        reason=reason,
        score=score,
        message_id=span.message_id if span else None,
        start=span.start if span else 0,
        end=span.end if span else 0,
        memory_id=memory_id,
        extractor=reading.extractor,
        extractor_version=reading.version,
        created_at=services.now(),
        held_json=HELD_JSON.dump_json(proposed).decode(),
    )
    return claim.ended(outcome, policy.redact(reason))
