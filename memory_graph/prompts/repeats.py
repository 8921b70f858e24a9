"""Keeps a prompt from saying again what its facts and commitments already say."""

from collections import defaultdict
from collections.abc import Iterable

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import Provenance
from memory_graph.text.cues import is_small_talk
from memory_graph.text.terms import content_terms, terms_of_words, words


class Stated:
    """The memories in a prompt so far, by the messages and sessions that they came from.

    Words are compared only with memories from the same place, so that "I don't live in Quito" is never taken
    for a repeat of an older "Lives in Quito".
    """

    def __init__(self, memory: WorkingSet, item_ids: Iterable[str]) -> None:
        self._memory = memory
        self._by_place: dict[str, list[tuple[Memory, Source]]] = defaultdict(list)
        for item_id in item_ids:
            self.add(item_id)

    def add(self, item_id: str) -> None:
        """Notes an item that is sent. Only a fact or a commitment states anything."""
        if row := self._memory.memories.get(item_id):
            for source in row.sources:
                self._by_place[source.message_id].append((row, source))
                self._by_place[source.session_id].append((row, source))

    def repeats(self, text: str, place_id: str) -> bool:
        """Whether words from this message or session hold nothing but what its memories say, and small talk."""
        known = frozenset().union(*(self._keywords(*each) for each in self._by_place.get(place_id, ())))
        if not known or known.isdisjoint(content_terms(text)):
            return False
        return all(known.issuperset(terms_of_words([word])) or is_small_talk([word]) for word in words(text))

    def _keywords(self, row: Memory, source: Source) -> frozenset[str]:
        """The rules restate the whole of their quote. A model may have left some of its own out."""
        message = self._memory.messages.get(source.message_id)
        whole = message and row.provenance == Provenance.RULE_EXTRACTED
        return content_terms(
            f"{row.text} {message.text[source.start : source.end] if message and whole else ''}"
        )
