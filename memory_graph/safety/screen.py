"""What of a working set a model may be shown, and in what form."""

from datetime import tzinfo
from typing import NamedTuple

from memory_graph.model.conversations import Message, Session
from memory_graph.model.derived import Basis, basis_of
from memory_graph.model.lines import excerpt_line
from memory_graph.model.memories import Memory
from memory_graph.model.parts import Line
from memory_graph.safety.findings import Finding, merged
from memory_graph.safety.policy import HIDDEN, Policy, redacted
from memory_graph.safety.withholding import Withdrawn

_MOST_REMEMBERED = 1000


class Excerpt(NamedTuple):
    text: str
    line: Line
    withheld: bool


class Screen:
    """Remembers its verdicts, since a conversation keeps recalling the same things. New rules get a new one."""

    def __init__(self, policy: Policy, own: Withdrawn, agents: Withdrawn, zone: tzinfo) -> None:
        self.rules = policy, own, agents
        self.policy, self._own, self._agents = self.rules
        self._zone = zone
        self._excerpts: dict[tuple[str, int], Excerpt] = {}
        self._verdicts: dict[str | tuple[str, Basis], bool] = {}

    def __len__(self) -> int:
        return len(self._excerpts)

    def excerpt(self, message: Message, start: int, end: int, session: Session) -> Excerpt:
        if (excerpt := self._excerpts.get((message.id, start))) is None:
            if len(self._excerpts) == _MOST_REMEMBERED:
                self._excerpts.clear()
            text = redacted(message.text, self.findings_in(message), start, end)
            withheld = self.withholds(message, start, end, session)
            excerpt = Excerpt(text, excerpt_line(message, text, self._zone), withheld)
            self._excerpts[message.id, start] = excerpt
        return excerpt

    def findings_in(self, message: Message) -> list[Finding]:
        own = (Finding(start, end, "secret") for start, end in message.secret_spans)
        return merged([*own, *self.policy.findings_in(message.text, searched=True)])

    def withholds(self, message: Message, start: int, end: int, session: Session) -> bool:
        olds = self._own, self._agents
        return message.withholds(start, end) or any(
            old.withholds(message, start, end, session) for old in olds
        )

    def forbids(self, memory: Memory) -> bool:
        """Whether it is an outdated trajectory, or dates from before its agent was told never to keep such things."""
        if basis := basis_of(memory):
            return self.outdates(memory.text, basis)
        if not (self.policy.kinds or self.policy.patterns):
            return False
        if memory.text not in self._verdicts:
            self._verdicts[memory.text] = bool(self.policy.personal_in(memory.text))
        return self._verdicts[memory.text]

    def outdates(self, text: str, basis: Basis) -> bool:
        """Whether a derived text may hold something that was taken back, or forbidden, since it was written."""
        key = text, basis
        if key not in self._verdicts:
            self._verdicts[key] = (
                self._own.outdates(text, basis, basis.counter)
                or (
                    basis.agent_counter is not None
                    and self._agents.outdates(text, basis, basis.agent_counter)
                )
                or bool(self.policy.findings_in(text.replace(HIDDEN, "\n"), searched=True))
            )
        return self._verdicts[key]

    def repeats_old_content(self, text: str) -> bool:
        return self._own.repeats(text) or self._agents.repeats(text)
