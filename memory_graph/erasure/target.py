"""The content of an erased memory, in each of the forms that it is looked for in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from memory_graph.erasure.repeats import Repeats, strings_in
from memory_graph.model.conversations import Message, Session
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import MemoryKind, Role
from memory_graph.safety.gist import Gist
from memory_graph.safety.identifiers import Identifiers
from memory_graph.safety.withholding import could_have_prompted, terms_of_facts
from memory_graph.text.names import name_forms, names_in
from memory_graph.text.passages import Span
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms, words


def copies_of(memory_id: str, memories: Sequence[Memory]) -> list[Memory]:
    """Returns the memory, and others in the very same words, as one that was deleted and learned again is."""
    memory = next(each for each in memories if each.id == memory_id)
    said = [words(text) for text in memory.texts]
    same_kind = (each for each in memories if each.kind == memory.kind and not each.erasure_id)
    return [each for each in same_kind if any(words(text) in said for text in each.texts)]


@dataclass(frozen=True)
class Target:
    copies: Sequence[Memory]
    repeats: Repeats
    identifiers: Identifiers
    names: Identifiers
    """Those that `repeats` cannot find. Unlike `identifiers`, they stay in other facts."""
    whole: Repeats
    """Finds the memory's entire text, and the phrases that the builder named."""
    own_gists: Sequence[Gist]
    """A fact's, with only the clues that no other fact has."""
    gists: Sequence[Gist]
    """Those that a message is held against."""

    @classmethod
    def of(
        cls,
        copies: Sequence[Memory],
        memories: Sequence[Memory],
        messages: Sequence[Message],
        also: Sequence[str],
    ) -> "Target":
        texts, of_agent = (
            [text for copy in copies for text in copy.texts],
            any(copy.of_agent for copy in copies),
        )
        said = {message.id: message.text for message in messages}
        quotes = [said[s.message_id][s.start : s.end] for copy in copies for s in copy.sources]
        facts = [each for each in memories if each not in copies and each.kind == MemoryKind.FACT]
        elsewhere = terms_of_facts(each for each in facts if each.standing)

        # A quoted sentence may have given other facts too, and a shop's number stands in many of its policies.
        shared, own = (texts + quotes, []) if of_agent else (quotes, texts)
        identifiers = Identifiers.of(shared) - Identifiers.of(fact.text for fact in facts)
        # "PayPal" in an agent's policy identifies nobody, as "Zoe" in a user's fact does.
        names = [name for text in own for name in names_in(text) if not content_terms(name) <= elsewhere]
        forms = frozenset(form for text in own for form in name_forms(text, elsewhere))
        forms_elsewhere = {form for fact in facts if fact.standing for form in name_forms(fact.text)}

        def gist(text: str, *, own_only: bool = True) -> Gist:
            whole = Gist.of(text, of_agent=of_agent, elsewhere=elsewhere if own_only else frozenset())
            its_names = whole.identifiers.names - (forms_elsewhere if own_only else set())
            return replace(whole, identifiers=Identifiers(names=its_names))

        own_gists = [gist(text) for text in texts]
        # Where other facts have all its clues, a message with one may be about either, and is not risked.
        gists = [
            each if each.clues or each.identifiers else gist(text, own_only=False)
            for each, text in zip(own_gists, texts, strict=True)
        ]
        return cls(
            copies,
            Repeats([*texts, *quotes], [*also, *names]),
            identifiers | Identifiers.of([*own, *also]),
            Identifiers(names=forms - forms_elsewhere),
            Repeats((), [*also, *(text for text in texts if len(content_terms(text)) > 1)]),
            own_gists if any(copy.kind == MemoryKind.FACT for copy in copies) else (),
            [*gists, *(gist(quote) for quote in quotes)],
        )

    def verbatim(self, text: str) -> list[Span]:
        """Returns where a text has its very words, or one of its names, numbers, codes or addresses."""
        return self.repeats.spans(text) + self.identifiers.spans(text) + self.names.spans(text)

    def giveaways(self, text: str) -> list[Span]:
        """Returns the lone words that give it away too, for a text that goes on being sent."""
        return self.verbatim(text) + [span for gist in self.own_gists for span in gist.giveaways(text)]

    def sources_in(self, message: Message) -> list[Source]:
        return [s for copy in self.copies for s in copy.sources if s.message_id == message.id]

    def may_be_said_in(self, message: Message, session: Session) -> bool:
        """Whether a message of any role, or a call that it makes, may say it in other words."""
        texts = strings_in(message.text) if message.role == Role.TOOL else [message.text]
        texts += strings_in(message.tool_calls_json or "")
        prompted = any(could_have_prompted(copy, message, session) for copy in self.copies)
        sentences = (text[start:end] for text in texts for start, end in split_sentences(text))
        return any(gist.is_in(each, prompted=prompted) for each in sentences for gist in self.gists)

    def may_be_stated_by(self, memory_text: str) -> bool:
        return bool(self.verbatim(memory_text)) or any(gist.is_in(memory_text) for gist in self.gists)

    def is_repeated_by(self, sentence: str) -> bool:
        """Whether a sentence of a builder's says it, and not what another fact does."""
        return bool(self.verbatim(sentence)) or any(gist.is_in(sentence) for gist in self.own_gists)

    def may_be_in(self, text: str) -> bool:
        """Whether a text that a machine wrote, and can write again, may hold it.

        One keyword is enough, except of an agent's policy, which shares words with too much.
        """
        said = content_terms(text)
        return bool(self.giveaways(text)) or any(
            len(terms & said) >= (max(1, len(terms) / 2) if copy.of_agent else 1)
            for copy in self.copies
            for terms in map(content_terms, copy.texts)
        )
