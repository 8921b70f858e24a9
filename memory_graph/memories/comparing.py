"""What a newly extracted memory has to do with a known one, whenever either was said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from memory_graph.memories.draft import Draft
from memory_graph.model.memories import Memory, Source, overlaps
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.topics import answers_differ
from memory_graph.text.terms import content_terms, words

_RELATED = 0.3
_REWORDED = 0.8


@dataclass(frozen=True)
class Observation:
    """A checked candidate as the memory that it would be, with one source, and what a model said of it."""

    memory: Memory
    repeats: str | None = None
    replaces: tuple[str, ...] = ()
    revisited: bool = False
    """Its turn is being extracted from again, because an earlier one was extracted from after it."""
    restored: bool = False
    """It is no new reading, but what its turn had given before it was replaced."""
    may_replace: tuple[str, ...] = ()
    """The facts that it may conflict with. Both stay, and are flagged."""
    deliberate: bool = False
    """A caller or a builder asked for this very text, so it is no rewording of what its words gave before."""

    @property
    def source(self) -> Source:
        return self.memory.sources[0]


def twins_and_rivals(observation: Observation, known: Sequence[Memory]) -> tuple[list[Memory], list[Memory]]:
    """Returns the memories that say the same, and those that cannot be true with it."""
    rivals = {memory.id: memory for memory in known if _conflicts(observation, memory)}
    twins = {m.id: m for m in known if m.id not in rivals and _says_the_same(observation, m)}
    # What contradicted a twin, or was contradicted by one, is a rival whether or not a model says so again.
    heir_ids = {twin.superseded_by_id for twin in twins.values()}
    for memory in known:
        linked = memory.id in heir_ids or memory.superseded_by_id in twins
        if linked and memory.id not in twins and not memory.by_builder:
            rivals[memory.id] = memory
    return list(twins.values()), list(rivals.values())


def extracted_before(observation: Observation, known: Iterable[Memory], draft: Draft) -> Memory | None:
    """Returns the memory that these very words have already given."""
    new, said = observation.memory, observation.source

    def gave(memory: Memory) -> bool:
        if not any(overlaps(old, said.message_id, said.start, said.end) for old in memory.sources):
            return False
        # However the words are read this time, a builder has already ruled on them.
        ruled_on = memory.deleted_at is not None or memory.by_builder
        earlier_run = memory.id in draft.before and (ruled_on or cosine(new, memory) >= _REWORDED)
        return (earlier_run and not observation.deliberate) or _says_the_same(observation, memory)

    return max(filter(gave, known), key=lambda memory: cosine(new, memory), default=None)


def taken_back(observation: Observation, memory: Memory) -> bool:
    """Whether a builder deleted or rewrote what it says, after it was said. Said again later, it is news."""
    new, at = observation.memory, observation.source.said_at
    said_since = at == memory.deleted_at and observation.source.message_id >= (memory.forgotten_in_id or "~")
    if memory.deleted_at and not said_since and at <= memory.deleted_at:
        same = _says_the_same(observation, memory) or cosine(new, memory) >= _REWORDED
        if same or _restates(new, memory.text):
            return True
    return memory.revised_at is not None and at <= memory.revised_at and _restates_a_former_text(new, memory)


def _restates_a_former_text(new: Memory, memory: Memory) -> bool:
    same_as_now = words(new.text) == words(memory.text) or (new.topic and new.value == memory.value)
    return not same_as_now and any(_restates(new, text) for text in memory.former_texts)


def _restates(new: Memory, text: str) -> bool:
    said, old = content_terms(new.text), content_terms(text)
    value = content_terms(new.value or "")
    return bool(old) and (old <= said or (bool(value) and value <= old and len(old - value) <= 1))


def _says_the_same(observation: Observation, memory: Memory) -> bool:
    new = observation.memory
    if new.promised_by != memory.promised_by:
        return False
    if new.topic and (new.topic, new.value) == (memory.topic, memory.value):
        return True
    return words(new.text) == words(memory.text) or (
        observation.repeats == memory.id and _agrees(new, memory)
    )


def _agrees(new: Memory, old: Memory) -> bool:
    """Whether a model's claim of a repeat holds: the two are related, and the new one has no other number."""
    numbers = {word for word in words(new.text) if word.isdigit()}
    return _related(new, old) and numbers <= set(words(old.text))


def _conflicts(observation: Observation, memory: Memory) -> bool:
    new = observation.memory
    if new.kind != MemoryKind.FACT or words(new.text) == words(memory.text):
        return False
    if memory.revised_at and _restates_a_former_text(new, memory):
        return True
    if new.topic and new.topic == memory.topic:
        return answers_differ(new.value, memory.value)
    return memory.id in observation.replaces


def _related(one: Memory, other: Memory) -> bool:
    return bool(content_terms(one.text) & content_terms(other.text)) or cosine(one, other) >= _RELATED


def cosine(one: Memory, other: Memory) -> float:
    return float(unpack_vectors(one.vector, 1)[0] @ unpack_vectors(other.vector, 1)[0])
