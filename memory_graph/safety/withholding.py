"""Keeps content that was edited, deleted, contradicted or has expired from returning by a side door."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property

from memory_graph.model.conversations import Message, Session
from memory_graph.model.derived import Basis
from memory_graph.model.memories import Memory, Source, overlaps
from memory_graph.model.vocabulary import Channel, MemoryKind, Role
from memory_graph.safety.gist import Gist, repeating_sentences, root
from memory_graph.text.json_escapes import unescaped
from memory_graph.text.passages import Span
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms


@dataclass(frozen=True)
class Sayings:
    """An owner's conversations and memories: all that a derived text can have been written from."""

    sessions: Mapping[str, Session]
    turns: Mapping[tuple[str, int], Sequence[Message]]
    """By session and index."""
    memories: Mapping[str, Memory]

    def messages_behind(self, basis: Basis) -> Iterator[tuple[Message, Session]]:
        for session in filter(None, map(self.sessions.get, basis.source_ids)):
            turns = (turn for (session_id, _), turn in self.turns.items() if session_id == session.id)
            yield from ((message, session) for turn in turns for message in turn if message.at <= basis.at)

    def commitments_behind(self, basis: Basis) -> Iterator[Memory]:
        sources = filter(None, map(self.memories.get, basis.source_ids))
        return (each for each in sources if each.kind == MemoryKind.COMMITMENT)

    def written_since(self, commitment: Memory) -> datetime:
        """Returns when the session that gave it began. Only machines word a commitment."""
        session = self.sessions.get(commitment.session_id or "")
        return session.started_at if session else commitment.learned_at


@dataclass(frozen=True, eq=False)
class OldContent:
    memory: Memory
    withdrawn_at: datetime
    terms: frozenset[str]
    telling: frozenset[str]
    """The terms that its replacement lacks: "200", when a budget went from 200 to 350."""
    gist: Gist | None
    """Given if a builder deleted or edited it. What time or the user has overtaken is looked for less hard."""
    relearned: bool
    """Another memory says the same now, as when a user moves back."""

    @property
    def on_purpose(self) -> bool:
        return self.gist is not None or self.memory.quarantined

    def ended_after(self, counter: int, at: datetime, now: datetime) -> bool:
        expired_since = self.memory.expired(now) and not self.memory.expired(at)
        return expired_since or (self.memory.withdrawn_counter or -1) > counter

    def is_repeated_by(self, text: str, *, prompted: bool = False) -> bool:
        if self.gist:
            sentences = (text[start:end] for start, end in split_sentences(text))
            return any(self.gist.is_in(each, prompted=prompted) for each in sentences)
        said = content_terms(text)
        enough = len(self.terms) * (0.5 if self.on_purpose else 0.75)
        return bool(self.telling & said) and (prompted or len(self.terms & said) >= enough)

    def is_echoed_by(self, message: Message, text: str, session: Session) -> bool:
        """Whether this stretch of a message may repeat it.

        A session that began later never had the old content, so its words are its own. So are all that follow the
        replacing of a turn, which leaves even a running session's transcript at once.
        """
        prompted = could_have_prompted(self.memory, message, session, on_purpose=self.on_purpose)
        if self.memory.replaced_at:
            at_hand = self.memory.learned_at < message.at <= self.withdrawn_at and not self.relearned
        else:  # A regenerated turn's message may be older than its session.
            at_hand = min(session.started_at, message.at) <= self.withdrawn_at
        return at_hand and self.is_repeated_by(text, prompted=prompted)

    def giveaways_in(self, commitment: Memory, sayings: Sayings) -> list[Span]:
        """Returns where a commitment took over a fact's words, as "Will ring them on 612 345 678" does."""
        carried = self.memory.kind == MemoryKind.FACT and not self.relearned
        if self.gist and carried and sayings.written_since(commitment) <= self.withdrawn_at:
            return self.gist.giveaways(commitment.text)
        return []

    def sentences_left_in(self, trajectory: Memory) -> set[str]:
        """Returns the sentences of a trajectory that repeated it when it was taken back.

        If that was on purpose, so are those that an edit put in the place of one, and which repeat it still.
        """
        repeats = cache(self.is_repeated_by)

        def repeating(text: str) -> set[str]:
            return set(filter(repeats, (text[start:end] for start, end in split_sentences(text))))

        dated = trajectory.dated_texts
        before = [trajectory.machine_text or "", *(text for at, text in dated if at <= self.withdrawn_at)]
        left = previous = repeating(before[-1])
        for current in (repeating(text) for at, text in dated if at > self.withdrawn_at):
            if self.on_purpose and (left & previous) - current:
                left = left | (current - previous)
            previous = current
        return left


def could_have_prompted(
    memory: Memory, message: Message, session: Session, *, on_purpose: bool = True
) -> bool:
    """Whether the message's turn produced the memory, or may have received it by any route."""
    if any(source.turn_id == message.turn_id for source in memory.sources):
        return message.role == Role.ASSISTANT or on_purpose
    return (
        message.role == Role.ASSISTANT
        and session.channel != Channel.IMPORT
        and message.at >= memory.learned_at
    )


def _readings(text: str, role: Role) -> set[str]:
    """Returns the text, and a tool's also without JSON's escapes. It may be any piece of a JSON text, or none."""
    return {text, unescaped(text)} if role == Role.TOOL else {text}


class Withdrawn:
    """One owner's old content, as of a moment."""

    def __init__(self, memories: Mapping[str, Memory], now: datetime) -> None:
        self._since = now
        expiries = (m.expires_at for m in memories.values() if m.expires_at and m.expires_at > now)
        self._until = min(expiries, default=None)
        self._all = list(_Survey(memories, now).old_content())
        self._sources: dict[str, list[tuple[Source, OldContent]]] = defaultdict(list)
        self._by_root: dict[str, list[OldContent]] = defaultdict(list)
        self._with_identifiers = {old for old in self._all if old.gist and old.gist.identifiers}
        for old in self._all:
            for term in old.telling:
                self._by_root[root(term)].append(old)
            for source in old.memory.sources:
                # What was said after an edit backs the new text.
                if not old.memory.usable(now) or source.said_at <= old.withdrawn_at:
                    self._sources[source.message_id].append((source, old))

    def holds_at(self, now: datetime) -> bool:
        return self._since <= now and (self._until is None or now < self._until)

    def echoed_by(self, message: Message, start: int, end: int, session: Session) -> Iterator[OldContent]:
        """Yields the old content that a stretch of a message is the source of, or may repeat."""
        sources, text = self._sources.get(message.id, ()), message.text[start:end]
        yield from (old for source, old in sources if overlaps(source, message.id, start, end))
        if self._all:
            yield from self._said_in(_readings(text, message.role), message, session)

    def passed_to_tools(self, message: Message, session: Session) -> Iterator[OldContent]:
        """Yields the old content that a message's tool calls may repeat."""
        for call in message.tool_calls if self._all and message.tool_calls_json else ():
            yield from self._said_in(_readings(f"{call.name} {call.arguments}", Role.TOOL), message, session)

    def repeats(self, text: str) -> bool:
        """Whether a text that was just written says something that had been taken back."""
        lasting = (old for old in self._touched_by(text) if not (old.relearned or old.memory.replaced_at))
        return any(old.is_repeated_by(text) for old in lasting)

    def outdates(self, text: str, basis: Basis, counter: int, sayings: Sayings) -> bool:
        """Whether a text written when the owner's counter stood at `counter` may hold old content.

        A model may have put it in any words, so what the text was written from counts as much as what it says.
        """
        since = {old for old in self._all if old.ended_after(counter, basis.at, self._since)}
        said = content_terms(text) if since else frozenset()
        if any(old.telling & said or basis.includes(old.memory) for old in since):
            return True
        taken_back = {old for old in since if old.gist}
        return bool(taken_back) and (
            any(old.is_repeated_by(text) for old in taken_back & self._touched_by(text))
            or any(
                old.giveaways_in(c, sayings) for c in sayings.commitments_behind(basis) for old in taken_back
            )
            or any(
                old.is_echoed_by(message, reading, session)
                for message, session in sayings.messages_behind(basis)
                for reading in _readings(message.text, message.role)
                for old in taken_back & self._touched_by(reading)
            )
        )

    def in_commitment(self, commitment: Memory, sayings: Sayings) -> list[Span]:
        return [
            span
            for old in self._touched_by(commitment.text)
            for span in old.giveaways_in(commitment, sayings)
        ]

    def in_trajectory(self, trajectory: Memory) -> list[Span]:
        """Returns the sentences of a builder's trajectory that repeat old content.

        One that the builder added after the content was taken back is meant, and is not among them.
        """
        spans, text, machines = set(), trajectory.text, trajectory.machine_text or ""
        for old in (each for each in self._all if not each.relearned):
            written_from_it = old.memory.id in (trajectory.machine_source_ids or ()) and old.ended_after(
                trajectory.basis_counter or 0, trajectory.basis_at or self._since, self._since
            )
            if found := repeating_sentences(text, old.is_repeated_by, machines if written_from_it else ""):
                left = old.sentences_left_in(trajectory)
                spans |= {span for span in found if (said := text[slice(*span)]) in left or said in machines}
        return sorted(spans)

    def _said_in(self, texts: Iterable[str], message: Message, session: Session) -> Iterator[OldContent]:
        for text in texts:
            yield from (old for old in self._touched_by(text) if old.is_echoed_by(message, text, session))

    def _touched_by(self, text: str) -> set[OldContent]:
        roots = {root(term) for term in content_terms(text)} if self._all else set()
        return self._with_identifiers.union(*(self._by_root[each] for each in roots & self._by_root.keys()))


@dataclass(frozen=True)
class _Survey:
    """Sorts an owner's memories into what is in force and what was taken back."""

    memories: Mapping[str, Memory]
    now: datetime

    def old_content(self) -> Iterator[OldContent]:
        """Yields each text that was taken back. An erased memory has none: its echoes were marked when it went."""
        for memory in self.memories.values():
            if memory.kind != MemoryKind.TRAJECTORY and not (memory.erasure_id or memory.merged_into_id):
                for text in memory.former_texts if memory.usable(self.now) else memory.texts:
                    yield self._old(memory, text)

    def _old(self, memory: Memory, text: str) -> OldContent:
        moments = [memory.withdrawn_at, memory.expires_at if memory.expired(self.now) else None]
        heir, gist = self._heir(memory), None
        replacement, terms = heir.text if heir else "", content_terms(text)
        if (memory.deleted_at and not memory.replaced_at) or text in memory.former_texts:
            gist = Gist.of(
                text, of_agent=memory.of_agent, replacement=replacement, elsewhere=self._terms_in_force
            )
        # An edit that only adds a "not" leaves no telling term, and then they all tell.
        telling = terms - content_terms(replacement) or terms
        withdrawn_at = max(filter(None, moments), default=self.now)
        return OldContent(memory, withdrawn_at, terms, telling, gist, text in self._texts_in_force)

    def _heir(self, memory: Memory | None) -> Memory | None:
        """Returns the memory that is in force in this one's place, which after an edit is itself."""
        seen = set()
        while memory and not memory.usable(self.now):
            if memory.id in seen or memory.deleted_at:
                return None
            seen.add(memory.id)
            memory = self.memories.get(memory.superseded_by_id or "")
        return memory

    @cached_property
    def _texts_in_force(self) -> set[str]:
        return {
            m.text for m in self.memories.values() if m.kind != MemoryKind.TRAJECTORY and m.usable(self.now)
        }

    @cached_property
    def _terms_in_force(self) -> frozenset[str]:
        return terms_of_facts(each for each in self.memories.values() if each.usable(self.now))


def terms_of_facts(memories: Iterable[Memory]) -> frozenset[str]:
    """Returns the keywords of the facts among these. Commitments and trajectories only borrow theirs."""
    return content_terms(" ".join(each.text for each in memories if each.kind == MemoryKind.FACT))
