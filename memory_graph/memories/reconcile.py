"""Fits a newly extracted memory in with what is known: a repeat, a change, or something new.

Which statement is the newer is decided by when each was said, never by when it was processed.
"""

from dataclasses import dataclass
from datetime import datetime

from memory_graph.memories.draft import Draft
from memory_graph.model.memories import Memory, Source, quarantine
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import ChangeKind, CommitmentState, Confidence, MemoryKind, MemoryStatus
from memory_graph.text.terms import content_terms, words

CONFLICT = "It contradicts what a builder wrote."

_RELATED = 0.3
_REWORDED = 0.8


@dataclass(frozen=True)
class Observation:
    """A checked candidate as the memory that it would be, with one source, and what a model said of it."""

    memory: Memory
    repeats: str | None = None
    replaces: tuple[str, ...] = ()

    @property
    def source(self) -> Source:
        return self.memory.sources[0]


def reconcile(draft: Draft, observation: Observation) -> None:
    new, source = observation.memory, observation.source
    kin = [memory for memory in draft if memory.kind == new.kind]
    if any(_already_extracted(observation, m, draft) or _taken_back(observation, m) for m in kin):
        return
    peers = [memory for memory in kin if memory.deleted_at is None]
    rivals = [memory for memory in peers if _conflicts(observation, memory)]
    twins = (memory for memory in peers if _says_the_same(observation, memory) and memory not in rivals)
    if twin := next((twin for twin in twins if _absorbs(twin, source, draft)), None):
        # A rival that still stands beside it does so because a builder said that both hold.
        _repeat(draft, twin, new)
        return

    standing = [rival for rival in rivals if rival.standing and new.standing]
    overtaken = [rival for rival in standing if last_said(rival) < source.order]
    # In Training the speaker is a builder too, and simply corrects the last one.
    builders = None if new.of_agent else next((rival for rival in overtaken if rival.by_builder), None)
    if builders:
        held = quarantine(CONFLICT) | {"conflicts_with_id": builders.id}
        draft.add(new.model_copy(update=held), ChangeKind.LEARNED, source.said_at)
        return
    draft.add(new, ChangeKind.LEARNED, source.said_at)
    if len(overtaken) < len(standing):
        later = (rival for rival in rivals if last_said(rival) > source.order and not rival.quarantined)
        contradict(draft, new, by=min(later, key=last_said))
        return
    for rival in overtaken:
        contradict(draft, rival, by=new)


def close_commitment(draft: Draft, commitment_id: str, state: CommitmentState, evidence: Source) -> None:
    commitment = draft.memories.get(commitment_id)
    if not commitment or not commitment.standing or commitment.state != CommitmentState.OPEN:
        return
    if last_said(commitment) < evidence.order:
        draft.close(
            commitment, evidence, state=state, status=MemoryStatus.RESOLVED, last_seen_at=evidence.said_at
        )


def _already_extracted(observation: Observation, memory: Memory, draft: Draft) -> bool:
    """Whether these very words gave this memory on an earlier run."""
    new = observation.source
    if not any(old.overlaps(new.message_id, new.start, new.end) for old in memory.sources):
        return False
    earlier_run = memory.id in draft.working_set.memories
    # However the words are read this time, a builder has already ruled on them.
    ruled_on = earlier_run and (memory.deleted_at is not None or memory.by_builder)
    reworded = earlier_run and _cosine(observation.memory, memory) >= _REWORDED
    return ruled_on or reworded or _says_the_same(observation, memory)


def _taken_back(observation: Observation, memory: Memory) -> bool:
    """Whether a builder deleted or rewrote what it says, after it was said. Said again later, it is news."""
    new, at = observation.memory, observation.source.said_at
    if memory.deleted_at and at <= memory.deleted_at:
        same = _says_the_same(observation, memory) or _cosine(new, memory) >= _REWORDED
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
        return new.value != memory.value
    return memory.id in observation.replaces and _related(new, memory)


def _related(one: Memory, other: Memory) -> bool:
    return bool(content_terms(one.text) & content_terms(other.text)) or _cosine(one, other) >= _RELATED


def _cosine(one: Memory, other: Memory) -> float:
    return float(unpack_vectors(one.vector, 1)[0] @ unpack_vectors(other.vector, 1)[0])


def _absorbs(twin: Memory, source: Source, draft: Draft) -> bool:
    """Whether the words are one more source of the twin. Said after it ended, they start it afresh."""
    if twin.status == MemoryStatus.CONTRADICTED:
        heir = draft.memories.get(twin.superseded_by_id or "")
        return heir is not None and source.order < last_said(heir)
    if twin.state not in (None, CommitmentState.OPEN):
        return source.said_at <= twin.last_seen_at
    return not twin.expired(source.said_at)


def _repeat(draft: Draft, twin: Memory, new: Memory) -> Memory:
    said_at = new.last_seen_at
    revived = said_at > twin.last_seen_at and twin.status in (MemoryStatus.STALE, MemoryStatus.ARCHIVED)
    return draft.change(
        twin,
        ChangeKind.REPEATED,
        said_at,
        sources=(*twin.sources, *new.sources),
        learned_at=min(twin.learned_at, said_at),
        last_seen_at=max(twin.last_seen_at, said_at),
        confidence=Confidence.CONFIRMED if new.confirmed else twin.confidence,
        status=MemoryStatus.ACTIVE if revived else twin.status,
    )


def contradict(draft: Draft, memory: Memory, by: Memory) -> Memory:
    return draft.withdraw(
        memory,
        ChangeKind.CONTRADICTED,
        by.last_seen_at,
        status=MemoryStatus.CONTRADICTED,
        superseded_by_id=by.id,
    )


def last_said(memory: Memory) -> tuple[datetime, str, int]:
    """Returns when the memory was last said, as a sort key. A builder's writing counts as saying."""
    written = memory.revised_at or memory.learned_at, "", 0
    return max([written, *(source.order for source in memory.sources)])
