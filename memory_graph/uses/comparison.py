"""An exchange cut into the pieces that are compared."""

from dataclasses import dataclass
from typing import NamedTuple

from memory_graph.model.vocabulary import Role
from memory_graph.text.passages import Span
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms
from memory_graph.uses.clauses import split_clauses
from memory_graph.uses.exchange import TracedExchange

_LONGEST_SENTENCE = 300
_MOST_CLAUSES = 300
_MOST_HEARD = 30
_LONGEST_QUESTION = 200


class Statement(NamedTuple):
    """A sentence of an item that the prompt held. Most facts have one, and a portrait has many."""

    memory: int
    text: str


@dataclass(frozen=True)
class Comparison:
    exchange: TracedExchange
    statements: list[Statement]
    spans: list[Span]
    """Of the reply's clauses."""
    heard: list[str]
    """The latest sentences of the conversation."""
    question: str
    """The end of the user's message."""

    @classmethod
    def of(cls, exchange: TracedExchange) -> "Comparison":
        asked = [each.text for each in exchange.conversation if each.role == Role.USER]
        return cls(
            exchange,
            [Statement(at, each) for at, text in enumerate(exchange.memories) for each in _sentences(text)],
            split_clauses(exchange.reply)[:_MOST_CLAUSES],
            [each for said in exchange.conversation for each in _sentences(said.text)][-_MOST_HEARD:],
            asked[-1][-_LONGEST_QUESTION:] if asked else "",
        )

    @property
    def clauses(self) -> list[str]:
        return [self.exchange.reply[start:end] for start, end in self.spans]

    @property
    def answers(self) -> list[str]:
        """Each clause after the question, without which "Each one is £60" is about nothing."""
        return [f"{self.question} {clause}" for clause in self.clauses]

    @property
    def texts(self) -> list[str]:
        """Those whose vectors are needed."""
        statements = (each.text for each in self.statements)
        return list(dict.fromkeys([*statements, *self.clauses, *self.answers, *self.heard, self.question]))

    def sentence_of(self, clause: Span) -> Span:
        """Returns the reply's sentence that holds the clause, or the clause if that is very long."""
        start, end = next(span for span in split_sentences(self.exchange.reply) if span[1] >= clause[1])
        return (start, end) if end - start <= _LONGEST_SENTENCE else clause


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text) if content_terms(text[start:end])]
