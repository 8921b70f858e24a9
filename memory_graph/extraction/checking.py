"""The claim check, for a model's or a caller's claims about a turn."""

import re

from memory_graph.entailment.claims import (
    ClaimEvidence,
    ClaimVerdict,
    check_claim,
    check_closing,
    check_promise,
)
from memory_graph.entailment.framing import Words
from memory_graph.extraction.exchange import Exchange
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.candidates import Candidate, Closure, Span
from memory_graph.services import Services
from memory_graph.text.sentences import split_sentences

_AROUND = 300


async def check_candidate(services: Services, candidate: Candidate, exchange: Exchange) -> ClaimVerdict:
    check = check_claim if candidate.kind == MemoryKind.FACT else check_promise
    evidence = evidence_of(candidate.evidence, exchange)
    text, speaker = candidate.text, exchange.utterances[candidate.evidence.message_id].speaker
    if speaker:
        text = re.sub(rf"^{re.escape(speaker)}\b:?", "The user", text)
    return await check(services.entailment, text, evidence)


async def check_closure(services: Services, closure: Closure, exchange: Exchange) -> ClaimVerdict:
    promise = next(each.text for each in exchange.known if each.id == closure.commitment_id)
    words = evidence_of(closure.evidence, exchange).words
    return await check_closing(services.entailment, promise, closure.state, words)


def evidence_of(quote: Span, exchange: Exchange) -> ClaimEvidence:
    # Pasted text beside the quote must not bear the claim out.
    talk = [each.own_words() for each in (*exchange.earlier, *exchange.utterances.values())]
    said = exchange.utterances[quote.message_id].own_words()
    own, others = list[str](), list[str]()
    for each in talk[: talk.index(said)]:
        same_speaker = (each.role, each.speaker) == (said.role, said.speaker)
        (own if same_speaker else others).append(exchange.shown(each, 0, len(each.text)))
    sentences = [each for each in split_sentences(said.text) if each[0] < quote.end and quote.start < each[1]]
    start = max(min([quote.start, *(each[0] for each in sentences)]), quote.start - _AROUND)
    end = min(max([quote.end, *(each[1] for each in sentences)]), quote.end + _AROUND)
    return ClaimEvidence(
        Words(exchange.shown(said, start, end), _last_sentences("".join(others[-1:])), said.role),
        said.at.date(),
        background=_last_sentences(" ".join([*own[-1:], exchange.shown(said, 0, start)])),
        afterthought=_first_sentence(exchange.shown(said, end, end + _AROUND)),
    )


def _last_sentences(text: str) -> str:
    starts = (start for start, _ in split_sentences(text) if len(text) - start <= _AROUND)
    return text[next(starts, -_AROUND) :].strip()


def _first_sentence(text: str) -> str:
    return next((text[start:end] for start, end in split_sentences(text)), "")
