"""Decides which of an extractor's candidates may be stored, and which only in quarantine."""

from dataclasses import replace

from memory_graph.extraction.exchange import Exchange
from memory_graph.model.conversations import Message
from memory_graph.model.vocabulary import MemoryKind, Rejection, Role
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.safety.policy import HIDDEN, clean_stretches
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection, taints
from memory_graph.text.cues import is_question, is_small_talk, plain_words
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms


def screened(candidate: Candidate, exchange: Exchange, longest: int) -> Candidate | Rejection:
    if not 0 < len(candidate.text) <= longest:
        return Rejection.MALFORMED
    if fault := fault_in_evidence(candidate, exchange) or _forbidden(candidate, exchange):
        return fault
    # A small model copies whatever was said, and any words entail themselves.
    if is_question(candidate.text) or is_small_talk(plain_words(candidate.text)):
        return Rejection.UNSUPPORTED
    evidence = clean_span(candidate.evidence, exchange, candidate.text)
    if evidence is None:
        return Rejection.NO_EVIDENCE
    policy = exchange.policy
    tags = tuple(tag for tag in candidate.tags if not policy or not policy.findings_in(tag))
    return replace(candidate, evidence=evidence, tags=tags)


def fault_in_evidence(candidate: Candidate, exchange: Exchange) -> Rejection | None:
    if not exchange.quote(candidate.evidence):
        return Rejection.NO_EVIDENCE
    span, said = candidate.evidence, exchange.utterances[candidate.evidence.message_id]
    # An exchange holds the results of trusted tools only.
    speakers = (Role.USER, Role.TOOL) if candidate.kind == MemoryKind.FACT else (candidate.promised_by,)
    promised_by_a_tool = candidate.promised_by == Role.TOOL
    if said.role not in speakers or promised_by_a_tool or said.is_pasted(span.start, span.end):
        return Rejection.NOT_THE_SPEAKERS_WORDS
    return None


def _forbidden(candidate: Candidate, exchange: Exchange) -> Rejection | None:
    policy, text = exchange.policy, candidate.text
    if policy is None:
        return None
    if policy.secrets_in(text):
        return Rejection.SECRET
    if policy.personal_in(text):
        return Rejection.NEVER_REMEMBER
    if HIDDEN in text:  # A model has written down that there was something to hide.
        secret = policy.secrets_in(exchange.utterances[candidate.evidence.message_id].text)
        return Rejection.SECRET if secret else Rejection.NEVER_REMEMBER
    return None


def clean_span(span: Span, exchange: Exchange, about: str = "") -> Span | None:
    """Returns the span or, if it would show a secret, the best stretch beside that. A quote is its span exactly."""
    text = exchange.utterances[span.message_id].text
    stretches = clean_stretches(exchange.hidden[span.message_id], span.start, span.end)
    if stretches == [(span.start, span.end)]:
        return span
    wanted = content_terms(about)
    start, end = max(stretches, key=lambda s: (len(wanted & content_terms(text[s[0] : s[1]])), s[1] - s[0]))
    words = text[start:end].strip(" \t\r\n,;:")
    if not content_terms(words):
        return None
    start = text.index(words, start)
    return Span(span.message_id, start, start + len(words))


def prompt_injection_in(
    candidate: Candidate, exchange: Exchange, opening: Message, scrutiny: Scrutiny
) -> str | None:
    """Why a candidate should be quarantined, if it should. `opening` is the turn's first message."""
    reason_held = opening.quarantine_reason if opening.quarantined else None
    if exchange.speaker(candidate.evidence) == Role.ASSISTANT:
        # An agent that was taken in promises what it was told to.
        return reason_held if reason_held and taints(reason_held, candidate.text) else None
    if reason := find_prompt_injection(candidate.text, scrutiny):
        return reason
    if not reason_held:
        return None
    # A restatement can lose the tone of the order that it came from.
    injections = [
        span
        for span in split_sentences(opening.text)
        if find_prompt_injection(opening.text[slice(*span)], scrutiny)
    ]
    span = candidate.evidence
    innocent = injections and not any(start < span.end and span.start < end for start, end in injections)
    return None if innocent else reason_held
