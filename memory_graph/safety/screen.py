"""What of a working set a model may be shown, and in what form."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import tzinfo
from itertools import chain, takewhile
from typing import Any, NamedTuple, TypeVar, cast

from memory_graph.model.conversations import Message, Session
from memory_graph.model.derived import Basis, basis_of
from memory_graph.model.erasures import MASK
from memory_graph.model.lines import excerpt_line
from memory_graph.model.memories import Memory
from memory_graph.model.parts import Line
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.safety.findings import Finding, merged
from memory_graph.safety.policy import HIDDEN, Policy, clean_stretches, redacted
from memory_graph.safety.withholding import OldContent, Sayings, Withdrawn
from memory_graph.text.sentences import split_sentences

T = TypeVar("T")

MOST_REMEMBERED = 2000


class Excerpt(NamedTuple):
    text: str
    line: Line
    withheld: bool


class Screen:
    """Remembers its verdicts, since a conversation keeps recalling the same things. New rules get a new one."""

    def __init__(
        self, policy: Policy, own: Withdrawn, agents: Withdrawn, sayings: Sayings, zone: tzinfo
    ) -> None:
        self.rules = policy, own, agents
        self.policy, self._own, self._agents = self.rules
        self._sayings, self._zone = sayings, zone
        self._verdicts: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self._verdicts)

    def excerpt(self, message: Message, start: int, end: int, session: Session) -> Excerpt:
        def screened() -> Excerpt:
            text = redacted(message.text, self.findings_in(message), start, end)
            withheld = self.withholds(message, start, end, session)
            return Excerpt(text, excerpt_line(message, text, self._zone), withheld)

        return self._remembered((message.id, start), screened)

    def findings_in(self, message: Message) -> list[Finding]:
        own = (Finding(start, end, "secret") for start, end in message.secret_spans)
        policy = self.policy.within(self._sayings.turns.get((message.session_id, message.turn_index), ()))
        return merged([*own, *policy.findings_in(message.text, searched=True)])

    def withholds(self, message: Message, start: int, end: int, session: Session) -> bool:
        return message.withholds(start, end) or any(self._echoed_by(message, start, end, session))

    def inheritable(self, turn: Sequence[Message], heir: Session) -> list[Message]:
        """Returns another session's turn up to the first message that repeats what a builder took back.

        Tool calls and their results count. What the user or time has overtaken stays, as it does in a session's own
        transcript.
        """

        def is_clean(message: Message) -> bool:
            # With no user, the session that holds it is not at hand, and began no later than the message.
            session = self._sayings.sessions.get(message.session_id) or heir.model_copy(
                update={"started_at": message.at}
            )
            echoed = chain(
                self._echoed_by(message, 0, len(message.text), session),
                self._own.passed_to_tools(message, session),
                self._agents.passed_to_tools(message, session),
            )
            return not any(old.gist for old in echoed)

        return list(takewhile(lambda each: self._remembered(each.id, lambda: is_clean(each)), turn))

    def forbids(self, memory: Memory) -> bool:
        """Whether nothing of a memory may be sent.

        A machine's trajectory may be outdated, and a builder's may have no sentence left. Any memory may date from
        before its agent was told never to keep such things.
        """
        if basis := basis_of(memory):
            return self.outdates(memory.text, basis)
        if memory.kind == MemoryKind.TRAJECTORY and not self.shown(memory).text:
            return True
        restricted = bool(self.policy.kinds or self.policy.patterns)
        return restricted and self._remembered(
            ("personal", memory.text), lambda: bool(self.policy.personal_in(memory.text))
        )

    def shown(self, memory: Memory) -> Memory:
        """Returns the memory without what is withheld of its text."""
        if not (withheld := self.withheld_in(memory)):
            return memory
        kept = [memory.text[start:end] for start, end in clean_stretches(withheld, 0, len(memory.text))]
        whole_sentences = memory.kind == MemoryKind.TRAJECTORY
        text = " ".join(filter(None, map(str.strip, kept))) if whole_sentences else HIDDEN.join(kept)
        return memory.model_copy(update={"text": text})

    def withheld_in(self, memory: Memory) -> list[Finding]:
        """Returns the words of a commitment, or the sentences of a builder's trajectory, that repeat old content."""
        if memory.kind == MemoryKind.FACT or basis_of(memory):
            return []

        def find() -> list[Finding]:
            if memory.kind == MemoryKind.COMMITMENT:
                spans = [
                    s for each in (self._own, self._agents) for s in each.in_commitment(memory, self._sayings)
                ]
            else:
                erased = [span for span in split_sentences(memory.text) if MASK in memory.text[slice(*span)]]
                spans = erased + self._own.in_trajectory(memory)
            return merged([Finding(start, end, "old content") for start, end in spans])

        return self._remembered((memory.id, memory.text), find)

    def outdates(self, text: str, basis: Basis) -> bool:
        """Whether a derived text may hold something that was taken back, or forbidden, since it was written."""

        def judge() -> bool:
            sessions = filter(None, map(self._sayings.sessions.get, basis.source_ids))
            if any((session.off_record_counter or 0) > basis.counter for session in sessions):
                return True
            read = (self._own, basis.counter), (self._agents, basis.agent_counter)
            return any(
                counter is not None and withdrawn.outdates(text, basis, counter, self._sayings)
                for withdrawn, counter in read
            ) or bool(self.policy.findings_in(text.replace(HIDDEN, "\n"), searched=True))

        return self._remembered((text, basis), judge)

    def repeats_old_content(self, text: str) -> bool:
        return self._own.repeats(text) or self._agents.repeats(text)

    def _echoed_by(self, message: Message, start: int, end: int, session: Session) -> Iterator[OldContent]:
        for withdrawn in self._own, self._agents:
            yield from withdrawn.echoed_by(message, start, end, session)

    def _remembered(self, key: Hashable, judge: Callable[[], T]) -> T:
        if key not in self._verdicts:
            verdict = judge()
            if len(self._verdicts) >= MOST_REMEMBERED:
                self._verdicts.clear()
            self._verdicts[key] = verdict
        return cast(T, self._verdicts[key])
