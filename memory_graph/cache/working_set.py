"""Everything that one user's prompts, or one agent's, are built from, held in memory."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from memory_graph.model.branches import Conversation
from memory_graph.model.conversations import Agent, Message, Reference, Session
from memory_graph.model.derived import Derived, Portrait, SessionSummary
from memory_graph.model.erasures import MASK
from memory_graph.model.memories import Memory
from memory_graph.model.parts import FROM_CLIENT, REASONING, Line, Part
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import MemoryKind, SessionMode
from memory_graph.ranking.index import IndexedMemory, IndexedMessage, RecallIndex
from memory_graph.safety.policy import Policy, secrets_of
from memory_graph.safety.screen import Screen
from memory_graph.safety.secrets import is_doubtful
from memory_graph.safety.withholding import Sayings, Withdrawn

_BYTES_PER_RECORD = 1800  # A record's Python objects, its text and vectors aside.
_MOST_REQUESTS = 200


@dataclass(frozen=True)
class Changes:
    """The latest state of whatever changed after the counter stood at `since`, up to `counter`."""

    since: int
    counter: int
    withdrawals: int
    sessions: Sequence[Session] = ()
    messages: Sequence[Message] = ()
    memories: Sequence[Memory] = ()
    references: Sequence[Reference] = ()
    derived: Sequence[Derived] = ()
    parts: Sequence[Part] = ()


class WorkingSet:
    def __init__(self, owner_id: str, zone: tzinfo = UTC) -> None:
        self.owner_id = owner_id
        self.zone = zone
        self.counter = -1
        self.withdrawals = 0
        self.erasures = 0
        self.erased = False
        self.sessions: dict[str, Session] = {}
        self.messages: dict[str, Message] = {}
        self.off_record: dict[str, Message] = {}
        """Those of the messages that have words which are not to be remembered."""
        self.memories: dict[str, Memory] = {}
        self.references: dict[str, dict[str, Reference]] = {}
        """By session, and then by locator."""
        self.derived: dict[str, Derived] = {}
        """The current ones only."""
        self.portrait: Portrait | None = None
        self._summaries: dict[str, SessionSummary] = {}
        self._ended_summaries: list[SessionSummary] = []
        self.secrets: frozenset[str] = frozenset()
        """Every secret that turned up in a message. Nobody's echo of one may be remembered either."""
        self.parts: dict[Line, Part] = {}
        self.reasoning: dict[str, Line] = {}
        """By the id of the message whose tool calls it led to."""
        self.masked_client_lines: dict[str, Line] = {}
        """The lines of clients' histories that have lost words to an erasure, by their item."""
        self.index = RecallIndex()
        self._requested: set[str | None] = set()
        self._turns: dict[tuple[str, int], list[Message]] = {}
        self._record_bytes = self._part_bytes = self._reference_count = 0
        self._turn_counts: dict[str, int] = {}
        """By session. A new turn does not count as a change to its session, whose own count lags behind."""
        self._withdrawn: Withdrawn | None = None
        self._screen: Screen | None = None
        self._by_priority: list[Memory] | None = None

    @property
    def nbytes(self) -> int:
        small = len(self.sessions) + len(self.parts) + self._reference_count + len(self._screen or ()) // 2
        others = 1 + small + 2 * len(self.memories) + 6 * len(self.derived)
        return self._record_bytes + self._part_bytes + self.index.nbytes + others * _BYTES_PER_RECORD

    @property
    def sayings(self) -> Sayings:
        return Sayings(self.sessions, self._turns, self.memories)

    def turn(self, session_id: str, index: int) -> Sequence[Message]:
        return self._turns.get((session_id, index), ())

    def turn_before(self, session_id: str, index: int) -> Sequence[Message]:
        place = self.sessions[session_id].place_before(index)
        return self.turn(place.session_id, place.index)

    def conversation(self, session_id: str) -> Conversation:
        return Conversation.around(session_id, self.sessions).counting(self._turn_counts)

    def is_replaced(self, message: Message) -> bool:
        session = self.sessions.get(message.session_id)
        return session is not None and session.has_replaced(message.turn_index)

    def summary_of(self, session_id: str) -> SessionSummary | None:
        return self._summaries.get(session_id)

    def ended_summaries(self) -> Sequence[SessionSummary]:
        """Returns the summaries of the LIVE sessions that have ended, latest first."""
        return self._ended_summaries

    def by_priority(self) -> list[Memory]:
        """The memories that stand: a builder's first, then confirmed ones, then the last seen."""
        if self._by_priority is None:
            standing = (memory for memory in self.memories.values() if memory.standing)
            self._by_priority = sorted(standing, key=lambda memory: memory.priority, reverse=True)
        return self._by_priority

    def withdrawn(self, now: datetime) -> Withdrawn:
        if self._withdrawn is None or not self._withdrawn.holds_at(now):
            self._withdrawn = Withdrawn(self.memories, now)
        return self._withdrawn

    def screen(self, agent: Agent, knowledge: "WorkingSet", now: datetime) -> Screen:
        policy = Policy() if self is knowledge else Policy.of(agent, self.secrets)
        rules = policy, self.withdrawn(now), knowledge.withdrawn(now)
        if self._screen is None or self._screen.rules != rules:
            self._screen = Screen(*rules, self.sayings, self.zone)
        return self._screen

    def has_requested(self, key: str | None) -> bool:
        """Whether this process has lately asked for the job with this key, and need not ask at every turn."""
        return key in self._requested

    def note_requested(self, keys: Iterable[str | None]) -> None:
        """Remembers the latest keys. Forgetting one costs one more request, which the database ignores."""
        if (new := set(keys)) and len(self._requested) >= _MOST_REQUESTS:
            self._requested.clear()
        self._requested |= new

    def is_quarantined(self, message: Message) -> bool:
        """Whether the message is held back.

        A reply goes with the prompt injection that it answers, which it may well repeat.
        """
        turn = self.turn(message.session_id, message.turn_index)
        return message.quarantined or (bool(turn) and turn[0].quarantined)

    def apply(self, changes: Changes) -> None:
        """Takes in changes that follow on from its counter.

        Others came late, twice or out of order, and are ignored.
        """
        if changes.since <= self.counter < changes.counter:
            self.fill(changes)

    def fill(self, changes: Changes) -> None:
        """Takes them in unasked, as a new set does with each page of its first read."""
        self.counter, self.withdrawals = changes.counter, changes.withdrawals
        for session in changes.sessions:
            self._put_session(session)
        self._put_messages(changes.messages)
        self._put_memories([memory.with_replaced_apart() for memory in changes.memories])
        for reference in changes.references:
            of_session = self.references.setdefault(reference.session_id, {})
            self._reference_count += reference.locator not in of_session
            of_session[reference.locator] = reference
        for derived in changes.derived:
            self.derived[derived.id] = derived
            if not derived.current:
                del self.derived[derived.id]
        if changes.derived or changes.sessions:
            self._file_derived()
        for part in changes.parts:
            self._put_part(part)

    def _file_derived(self) -> None:
        self.portrait = next((each for each in self.derived.values() if isinstance(each, Portrait)), None)
        self._summaries = {s.session_id: s for s in self.derived.values() if isinstance(s, SessionSummary)}
        sessions = (self.sessions[session_id] for session_id in self._summaries)
        ended = (s for s in sessions if s.ended_at and not s.deleted_at and s.mode == SessionMode.LIVE)
        latest_first = sorted(
            ended, key=lambda session: (session.last_active_at, session.number), reverse=True
        )
        self._ended_summaries = [self._summaries[session.id] for session in latest_first]

    def shrink_to(self, nbytes: int) -> None:
        """Forgets the oldest messages, those of running sessions last. The database keeps them all."""
        excess = 1 - nbytes / self.nbytes
        by_worth = sorted(
            self.messages.values(), key=lambda m: (not self.sessions[m.session_id].ended_at, m.at)
        )
        for message in by_worth[: int(len(by_worth) * excess) + 1]:
            self._drop_message(message)
        # A forgotten part is only stored a second time if it is sent again.
        parts, self.parts, self.reasoning, self._part_bytes = self.parts, {}, {}, 0
        for part in parts.values():
            if part.item_id in self.messages or part.item_id in self.memories:
                self._put_part(part)

    def _put_part(self, part: Part) -> None:
        line = part.line
        if line not in self.parts:
            self._part_bytes += len(part.text)
        self.parts[line] = part
        # A provider refuses reasoning that no longer matches its signature.
        if part.prefix == REASONING and not part.erasure_id:
            self.reasoning[part.item_id] = line
        if part.prefix.startswith(FROM_CLIENT) and MASK in part.text:
            self.masked_client_lines[part.item_id] = line

    def _put_session(self, session: Session) -> None:
        known = self.sessions.get(session.id)
        self.sessions[session.id] = session
        if known and session.deleted_at and not known.deleted_at:
            for message in [m for m in self.messages.values() if m.session_id == session.id]:
                self._drop_message(message)
        elif known:
            for index in set(known.replaced_indexes or ()) ^ set(session.replaced_indexes or ()):
                self._put_messages(list(self.turn(session.id, index)))

    def _put_messages(self, messages: Sequence[Message]) -> None:
        for message in messages:
            self._file_message(message)
        recallable = filter(self._is_recallable, messages)
        self.index.put_messages([_indexed_message(each, self.zone) for each in recallable])

    def _file_message(self, message: Message) -> None:
        if known := self.messages.get(message.id):
            self._drop_message(known)
        if message.secrets:
            self.secrets = self.secrets.union(each for each in secrets_of(message) if not is_doubtful(each))
        session = self.sessions[message.session_id]
        if session.deleted_at:
            return
        self.messages[message.id] = message
        if message.off_record:
            self.off_record[message.id] = message
        self._record_bytes += _size(message)
        turn = self._turns.setdefault((session.id, message.turn_index), [])
        insort(turn, message, key=lambda each: each.position)
        self._turn_counts[session.id] = max(message.turn_index, self._turn_counts.get(session.id, 0))

    def _is_recallable(self, message: Message) -> bool:
        session = self.sessions[message.session_id]
        stands = not (session.deleted_at or self.is_replaced(message))
        return stands and session.mode == SessionMode.LIVE and bool(message.vectors)

    def _drop_message(self, message: Message) -> None:
        del self.messages[message.id]
        self.off_record.pop(message.id, None)
        self._screen = None
        self._record_bytes -= _size(message)
        self.index.remove(message.id)
        place = message.session_id, message.turn_index
        self._turns[place].remove(message)
        if not self._turns[place]:
            del self._turns[place]

    def _put_memories(self, memories: Sequence[Memory]) -> None:
        recallable = []
        for memory in memories:
            self.memories[memory.id] = memory
            self._withdrawn = self._by_priority = None
            if memory.standing and memory.kind != MemoryKind.TRAJECTORY:
                recallable.append(_indexed_memory(memory, self.zone))
            else:
                self.index.remove(memory.id)
        self.index.put_memories(recallable)


def _indexed_message(message: Message, zone: tzinfo) -> IndexedMessage:
    spans = message.spans
    return IndexedMessage(
        id=message.id,
        session_id=message.session_id,
        position=message.position,
        role=message.role,
        speaker=message.name,
        text=message.text,
        at=message.at.astimezone(zone),
        spans=spans,
        vectors=unpack_vectors(message.vectors or b"", len(spans)),
    )


def _indexed_memory(memory: Memory, zone: tzinfo) -> IndexedMemory:
    # Its sources say what a builder has replaced, so they are no key to the new text.
    sources = () if memory.by_builder else memory.sources
    return IndexedMemory(
        id=memory.id,
        text=memory.text,
        vector=unpack_vectors(memory.vector, 1)[0],
        learned_at=memory.learned_at.astimezone(zone),
        last_seen_at=memory.last_seen_at.astimezone(zone),
        by_builder=memory.by_builder,
        confirmed=memory.confirmed,
        source_message_ids=tuple(source.message_id for source in sources),
    )


def _size(message: Message) -> int:
    return _BYTES_PER_RECORD + len(message.text) + len(message.vectors or b"")
