"""What a model is shown of a turn. It cites sentences by number; message, speaker and span are derived here."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from memory_graph.extraction.exchange import Exchange
from memory_graph.model.vocabulary import Rejection, Role
from memory_graph.rules.candidates import Span, Utterance
from memory_graph.text.replies import listed
from memory_graph.text.sentences import split_sentences

_CONTEXT_CHARS = 600


Numbers = Annotated[tuple[int, ...], BeforeValidator(listed)]


class Cited(BaseModel):
    sentences: Numbers


Item = TypeVar("Item", bound=Cited)


class Sentence(NamedTuple):
    utterance: Utterance
    start: int
    end: int


class NumberedTurn:
    def __init__(self, exchange: Exchange, rejections: list[Rejection]) -> None:
        found = (Sentence(u, *span) for u in exchange.utterances.values() for span in split_sentences(u.text))
        self.sentences = dict(enumerate(found, start=1))
        self._known = dict(enumerate(exchange.known, start=1))
        self._exchange = exchange
        self._rejections = rejections

    def data(self) -> dict[str, Any]:
        shown = self._exchange.shown
        return {
            "today": self.sentences[1].utterance.at.strftime("%Y-%m-%d, %A"),
            "known": [
                {"n": n, "kind": "open commitment" if memory.state else "fact", "text": memory.text}
                for n, memory in self._known.items()
            ],
            "earlier": [
                {"speaker": u.role.lower(), "text": shown(u, len(u.text) - _CONTEXT_CHARS, len(u.text))}
                for u in self._exchange.earlier
            ],
            "sentences": [
                {"n": n, "speaker": sentence.utterance.role.lower(), "text": shown(*sentence)}
                for n, sentence in self.sentences.items()
            ],
        }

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
            said = next((each for each in cited if each.utterance.role == prefer), cited[0]).utterance
            own = [each for each in cited if each.utterance is said]
            yield item, said, Span(said.message_id, min(s.start for s in own), max(s.end for s in own))

    def ids(self, *numbers: int | None) -> tuple[str, ...]:
        return tuple(self._known[n].id for n in numbers if n is not None and n in self._known)
