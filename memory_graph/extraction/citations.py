"""What a model is shown of a turn. It cites sentences by number; message, speaker and span are derived here."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from memory_graph.extraction.exchange import Exchange
from memory_graph.model.vocabulary import MemoryKind, Rejection, Role
from memory_graph.rules.candidates import Span, Utterance
from memory_graph.text.pasted import sentences_apart
from memory_graph.text.replies import listed

_CONTEXT_CHARS = 600


Numbers = Annotated[tuple[int, ...], BeforeValidator(listed)]


class Cited(BaseModel):
    sentences: Numbers


Item = TypeVar("Item", bound=Cited)


class Sentence(NamedTuple):
    utterance: Utterance
    start: int
    end: int
    pasted: bool


class NumberedTurn:
    def __init__(self, exchange: Exchange, rejections: list[Rejection]) -> None:
        found = (sentence for said in exchange.utterances.values() for sentence in _sentences(said))
        self.sentences = dict(enumerate(found, start=1))
        self._known = dict(enumerate(exchange.known, start=1))
        self._exchange = exchange
        self._rejections = rejections

    def data(self) -> dict[str, Any]:
        shown, text_of = self._exchange.shown, self._exchange.shown_text
        return {
            "today": self._day(1),
            "known": [
                {"n": n, "kind": "open commitment" if memory.state else "fact", "text": text_of(memory)}
                for n, memory in self._known.items()
            ],
            "earlier": [
                _whose(said) | {"text": self._end_of(said.own_words())} for said in self._exchange.earlier
            ],
            "sentences": [
                {"n": n, **self._new_day(n), **_whose(said, pasted), "text": shown(said, start, end)}
                for n, (said, start, end, pasted) in self.sentences.items()
            ],
        }

    def _day(self, n: int) -> str:
        return self.sentences[n].utterance.at.strftime("%Y-%m-%d, %A")

    def _new_day(self, n: int) -> dict[str, str]:
        return {"today": self._day(n)} if n > 1 and self._day(n) != self._day(n - 1) else {}

    def _end_of(self, said: Utterance) -> str:
        end = len(said.text.rstrip())
        return " ".join(self._exchange.shown(said, end - _CONTEXT_CHARS, end).split())

    def cited(
        self, items: Sequence[Any], shape: type[Item], prefer: Role | None = None
    ) -> Iterator[tuple[Item, Utterance, Span]]:
        """Each well-formed item, with the one message that it cites. Its span is empty if it cites none."""
        for raw in items:
            try:
                item = shape.model_validate(raw)
            except ValidationError:
                self._rejections.append(Rejection.MALFORMED)
                continue
            cited = [self.sentences[n] for n in item.sentences if n in self.sentences]
            if not cited:
                said = self.sentences[1].utterance
                yield item, said, Span(said.message_id, 0, 0)
                continue
            results = (each for each in cited if each.utterance.tool and prefer)
            preferred = (each for each in cited if each.utterance.role == prefer)
            said = next(chain(results, preferred, cited)).utterance
            yield item, said, _span([each for each in cited if each.utterance is said])

    def ids(self, *numbers: int | None, kind: MemoryKind | None = None) -> tuple[str, ...]:
        """Returns the ids of the known memories with these numbers. One list numbers both kinds."""
        named = (self._known[n] for n in numbers if n is not None and n in self._known)
        return tuple(each.id for each in named if kind in (None, each.kind))


def _sentences(said: Utterance) -> Iterator[Sentence]:
    """Yields the sentences, cut where a request to forget ends, so that what else they say can be cited alone."""
    for start, end, pasted in sentences_apart(said.text, said.pasted):
        cuts = sorted({edge for span in said.off_record for edge in span if start < edge < end})
        for left, right in pairwise([start, *cuts, end]):
            if words := said.text[left:right].lstrip(" ,;:"):
                yield Sentence(said, right - len(words), right, pasted)


def _whose(said: Utterance, pasted: bool = False) -> dict[str, Any]:
    marks = {"speaker": said.role.lower(), "name": said.speaker or said.tool, "pasted": pasted}
    return {name: value for name, value in marks.items() if value}


def _span(cited: Sequence[Sentence]) -> Span:
    """Returns the span of one message's sentences. It takes in no pasted text that was not itself cited."""
    said = cited[0].utterance
    if not any(each.pasted for each in cited):
        longest = max(cited, key=lambda each: each.end - each.start)
        cited = [s for s in cited if not said.is_pasted(min(s.start, longest.start), max(s.end, longest.end))]
    return Span(said.message_id, min(each.start for each in cited), max(each.end for each in cited))
