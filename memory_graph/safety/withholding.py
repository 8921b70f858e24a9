"""Keeps content that was edited, deleted, contradicted or has expired from returning by a side door."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from memory_graph.model.conversations import Message, Session
from memory_graph.model.derived import Basis
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import Channel, MemoryKind, Role
from memory_graph.text.terms import content_terms, terms


@dataclass(frozen=True, eq=False)
class OldContent:
    memory: Memory
    withdrawn_at: datetime
    terms: frozenset[str]
    telling: frozenset[str]
    """The terms that its replacement lacks: "200", when a budget went from 200 to 350."""
    on_purpose: bool
    """A builder took it back, as opposed to time or the user moving on."""
    relearned: bool
    """Another memory says the same now, as when a user moves back."""

    def ended_after(self, counter: int, at: datetime, now: datetime) -> bool:
        expired_since = self.memory.expired(now) and not self.memory.expired(at)
        return expired_since or (self.memory.withdrawn_counter or -1) > counter

    def is_repeated_by(self, said: frozenset[str]) -> bool:
        share = len(self.terms & said) / len(self.terms)
        return bool(self.telling & said) and share >= (0.5 if self.on_purpose else 0.75)

    def could_have_prompted(self, message: Message, session: Session) -> bool:
        """Whether the message's turn produced the memory, or may have received it by any route."""
        if any(source.turn_id == message.turn_id for source in self.memory.sources):
            return message.role == Role.ASSISTANT or self.on_purpose
        return (
            message.role == Role.ASSISTANT
            and session.channel != Channel.IMPORT
            and message.at >= self.memory.learned_at
        )


class Withdrawn:
    """One owner's old content, as of a moment."""

    def __init__(self, memories: Mapping[str, Memory], now: datetime) -> None:
        self._since = now
        self._all: list[OldContent] = []
        expiries = (m.expires_at for m in memories.values() if m.expires_at and m.expires_at > now)
        self._until = min(expiries, default=None)
        self._sources: dict[str, list[Source]] = defaultdict(list)
        self._by_term: dict[str, list[OldContent]] = defaultdict(list)
        ended = [m for m in memories.values() if m.kind != MemoryKind.TRAJECTORY and _has_old_content(m, now)]
        in_force = {m.text for m in memories.values() if m.usable(now)} if ended else set()
        for memory in ended:
            for old in _old_content(memory, memories, in_force, now):
                self._all.append(old)
                for term in old.telling:
                    self._by_term[term].append(old)
                for source in memory.sources:
                    # What was said after an edit backs the new text.
                    if not memory.usable(now) or source.said_at <= old.withdrawn_at:
                        self._sources[source.message_id].append(source)

    def holds_at(self, now: datetime) -> bool:
        return self._since <= now and (self._until is None or now < self._until)

    def withholds(self, message: Message, start: int, end: int, session: Session) -> bool:
        if any(source.overlaps(message.id, start, end) for source in self._sources.get(message.id, ())):
            return True
        if not self._by_term:
            return False
        said = frozenset(terms(message.text[start:end]))
        return any(
            old.could_have_prompted(message, session) or old.is_repeated_by(said)
            for old in self._touched_by(said)
            # A session that began later never had the old content, so its words are its own.
            if session.started_at <= old.withdrawn_at
        )

    def repeats(self, text: str) -> bool:
        """Whether a text that was just written says something that had been taken back."""
        said = frozenset(terms(text))
        return any(old.is_repeated_by(said) and not old.relearned for old in self._touched_by(said))

    def outdates(self, text: str, basis: Basis, counter: int) -> bool:
        """Whether a text written when the owner's counter stood at `counter` may hold old content."""
        since = [old for old in self._all if old.ended_after(counter, basis.at, self._since)]
        said = frozenset(terms(text)) if since else frozenset()
        return any(old.telling & said or basis.includes(old.memory) for old in since)

    def _touched_by(self, said: frozenset[str]) -> set[OldContent]:
        return {old for term in said & self._by_term.keys() for old in self._by_term[term]}


def _has_old_content(memory: Memory, now: datetime) -> bool:
    """Whether any text of it was taken back. An erased one has none left: its echoes were marked when it went."""
    return not (memory.erasure_id or memory.merged_into_id) and (
        bool(memory.former_texts) or not memory.usable(now)
    )


def _old_content(
    memory: Memory, memories: Mapping[str, Memory], in_force: set[str], now: datetime
) -> Iterator[OldContent]:
    usable = memory.usable(now)
    moments = [memory.withdrawn_at, memory.expires_at if memory.expired(now) else None]
    withdrawn_at = max(filter(None, moments), default=now)
    heir = _heir(memory, memories, now)
    kept = content_terms(heir.text) if heir else frozenset()
    on_purpose = memory.deleted_at is not None or memory.quarantined or bool(memory.former_texts)
    for text in memory.former_texts if usable else memory.texts:
        old = content_terms(text)
        # An edit that only adds a "not" leaves no telling term, and then they all tell.
        yield OldContent(memory, withdrawn_at, old, old - kept or old, on_purpose, text in in_force)


def _heir(memory: Memory | None, memories: Mapping[str, Memory], now: datetime) -> Memory | None:
    """The memory that is in force in this one's place, which after an edit is itself."""
    seen = set()
    while memory and not memory.usable(now):
        if memory.id in seen or memory.deleted_at:
            return None
        seen.add(memory.id)
        memory = memories.get(memory.superseded_by_id or "")
    return memory
