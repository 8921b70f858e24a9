"""The claim check, for a model's or a caller's claims about a turn. It raises ModelError while it cannot run."""

from memory_graph.entailment.claims import Evidence, Verdict, check_claim, check_closing
from memory_graph.entailment.framing import Words, of_a_fact, of_a_promise
from memory_graph.extraction.exchange import Exchange
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.candidates import Candidate, Closure, Span
from memory_graph.services import Services
from memory_graph.text.sentences import split_sentences

__all__ = ["Verdict", "check_candidate", "check_closure"]

_AROUND = 300


async def check_candidate(services: Services, candidate: Candidate, exchange: Exchange) -> Verdict:
    framing = of_a_fact if candidate.kind == MemoryKind.FACT else of_a_promise
    evidence = _evidence(candidate.evidence, exchange)
    return await check_claim(services.entailment, candidate.text, evidence, framing)


async def check_closure(services: Services, closure: Closure, exchange: Exchange) -> Verdict:
    promise = next(each.text for each in exchange.known if each.id == closure.commitment_id)
    words = _evidence(closure.evidence, exchange).words
    return await check_closing(services.entailment, promise, closure.state, words)


def _evidence(quote: Span, exchange: Exchange) -> Evidence:
    # Pasted text beside the quote must not bear the claim out.
    talk = [each.own_words() for each in (*exchange.earlier, *exchange.utterances.values())]
    said = exchange.utterances[quote.message_id].own_words()
    earlier = talk[: talk.index(said)]
    others = [exchange.shown(each, 0, len(each.text)) for each in earlier if each.role != said.role]
    own = [exchange.shown(each, 0, len(each.text)) for each in earlier if each.role == said.role]
    sentences = [each for each in split_sentences(said.text) if each[0] < quote.end and quote.start < each[1]]
    start = max(min([quote.start, *(each[0] for each in sentences)]), quote.start - _AROUND)
    end = min(max([quote.end, *(each[1] for each in sentences)]), quote.end + _AROUND)
    return Evidence(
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
