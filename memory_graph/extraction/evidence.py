"""The evidence check: a candidate is kept only if the right speaker's words bear it out."""

import re

from memory_graph.extraction.exchange import Exchange
from memory_graph.model.vocabulary import MemoryKind, Rejection, Role
from memory_graph.rules.candidates import Candidate
from memory_graph.text.cues import is_question, is_small_talk, plain_words, tells_time
from memory_graph.text.dates import resolve_dates
from memory_graph.text.terms import content_terms
from memory_graph.text.translation import is_translation

_ISO_DATE = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?\b")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_PROMISING = re.compile(
    r"['’]ll\b|\b(?:will|shall|going to|gonna|promis|commit|guarantee|let me|count on|expect|leave it"
    r"|v(?:oy|amos) a|promet|compromet|garanti|encarg|ocup|cuenta con|(?:te|le|les|os|se) \w+(?: \w+)?(?:o|mos)\b)"
    r"|r[éá]s?\b|remos\b",
    re.IGNORECASE,
)
_OFTEN_SPELLED_OUT = {str(number) for number in range(13)}
_STEM = 4
_LEAST_SUPPORT = 1 / 3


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


def fault_in_wording(candidate: Candidate, exchange: Exchange) -> Rejection | None:
    """Returns why a model's candidate is not borne out: it may cite a real sentence and say something else."""
    utterance, quote = (
        exchange.utterances[candidate.evidence.message_id],
        exchange.quote(candidate.evidence) or "",
    )
    if is_translation(candidate.text, quote):
        return Rejection.TRANSLATED
    if candidate.text.endswith("?") or is_small_talk(plain_words(candidate.text)):
        return Rejection.UNSUPPORTED
    if candidate.kind == MemoryKind.COMMITMENT and not _sounds_like_a_promise(quote):
        return Rejection.UNSUPPORTED
    quote = f"{quote} {resolve_dates(quote, utterance.at)}"
    text = _ISO_DATE.sub(" ", candidate.text)
    related = [m.text for m in exchange.known if m.id == candidate.repeats or m.id in candidate.replaces]
    context = " ".join(
        [*(each.text for each in (*exchange.earlier, *exchange.utterances.values())), *related]
    )

    claimed, said = _stems(text), _stems(quote)
    invented_number = _numbers(text) - _numbers(f"{quote} {context}") - _OFTEN_SPELLED_OUT
    if (
        invented_number
        or not claimed & said
        or len(claimed & _stems(context)) < _LEAST_SUPPORT * len(claimed)
    ):
        return Rejection.UNSUPPORTED
    if candidate.kind == MemoryKind.FACT and _is_echo(candidate, claimed, said, exchange):
        return Rejection.NOT_THE_SPEAKERS_WORDS
    return None


def _sounds_like_a_promise(quote: str) -> bool:
    """Whether the quote could be a promise. The bar is low, to stop only models that call every reply one."""
    return not quote.endswith("?") and (tells_time(plain_words(quote)) or bool(_PROMISING.search(quote)))


def _is_echo(candidate: Candidate, claimed: set[str], said: set[str], exchange: Exchange) -> bool:
    """Whether the substance came from the agent or from memory, and the user only touched on it."""
    own_share = len(claimed & said) / len(claimed)
    if candidate.repeats or any(_stems(memory.text) == claimed for memory in exchange.known):
        return own_share <= 0.5 or is_question(exchange.quote(candidate.evidence) or "")
    prompt = next((each.text for each in reversed(exchange.earlier) if each.role == Role.ASSISTANT), "")
    adds_something = bool(claimed & said - _stems(prompt))
    return not adds_something and (own_share < 0.5 if is_question(prompt) else own_share <= 0.5)


def _stems(text: str) -> set[str]:
    """Returns a text's stems, shorter than keyword search's, since a restatement conjugates its verbs anew."""
    return {term if term[0].isdigit() else term[:_STEM] for term in content_terms(_NUMBER.sub(_digits, text))}


def _numbers(text: str) -> set[str]:
    return {_digits(found) for found in _NUMBER.finditer(text)}


def _digits(found: re.Match[str]) -> str:
    return re.sub("[.,]", "", found[0])
