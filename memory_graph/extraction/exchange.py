"""One turn as an extractor meets it: what was said, what came just before, and what is already known."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.cache.working_set import WorkingSet
from memory_graph.memories.commitments import open_during
from memory_graph.memories.speakers import is_about, is_group, unattributed
from memory_graph.memories.timeline import has_ended
from memory_graph.model.conversations import Message, tool_of
from memory_graph.model.memories import Memory
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import MemoryKind, MemoryStatus, Role
from memory_graph.rules.candidates import Span, Utterance
from memory_graph.safety.findings import Finding, merged
from memory_graph.safety.policy import Policy, redacted
from memory_graph.safety.screen import Screen
from memory_graph.text.pasted import pasted_spans

_KNOWN_FACTS = 30
_TOOL_CHARS = 4000


@dataclass(frozen=True)
class Exchange:
    utterances: Mapping[str, Utterance]
    earlier: Sequence[Utterance]
    known: Sequence[Memory]
    policy: Policy | None
    """None if a manager has plainly asked for a secret to be kept."""
    hidden: Mapping[str, list[Finding]]
    """For each message, what the policy keeps out of memory, or all of it if it may not be inherited."""
    owes_names: bool = False
    """Its session has turned out to be a group's, and earlier memories from it do not say whose they are."""
    last_taught: Sequence[Memory] = ()
    """In Training, the notes that the turn before gave, in the order they were said."""
    screen: Screen | None = None
    """What a prompt for the same user would be screened by. Training has none."""

    @classmethod
    def of(
        cls,
        messages: Sequence[Message],
        talk: WorkingSet,
        memory: WorkingSet,
        policy: Policy | None,
        now: datetime,
        trusted_tools: Collection[str] = (),
        screen: Screen | None = None,
    ) -> "Exchange":
        """Gathers a turn's exchange.

        `talk` holds the session, and `memory` what is learned from it. They differ in Training.
        """
        opening, training = messages[0], talk is not memory
        in_a_group = not training and is_group(talk, opening)

        def spoken(turn: Sequence[Message], tools: Collection[str]) -> Iterator[Utterance]:
            for message in (each for each in turn if not each.may_repeat_erased):
                text, at = message.remembered_text, message.at.astimezone(talk.zone)
                if message.role != Role.TOOL:
                    speaker = message.name if in_a_group and message.role == Role.USER else None
                    # What a manager pastes is what they teach.
                    pasted = () if training else pasted_spans(text)
                    yield Utterance(
                        message.id, message.role, text, at, speaker, pasted, None, message.off_record_spans
                    )
                elif (tool := tool_of(message, turn)) in tools:
                    yield Utterance(message.id, message.role, text[:_TOOL_CHARS], at, tool=tool)

        utterances = list(spoken(messages, trusted_tools))
        before = talk.turn_before(opening.session_id, opening.turn_index)
        earlier = list(spoken([each for each in before if not each.off_record], ()))
        policy = policy and policy.within([*before, *messages])
        hidden = {
            each.message_id: policy.findings_in(each.text) if policy else []
            for each in (*earlier, *utterances)
        }
        if screen and before and before[0].session_id != opening.session_id:
            inherited = screen.inheritable(before, talk.sessions[opening.session_id])
            hidden |= {
                each.id: [Finding(0, len(each.text), "old content")] for each in before[len(inherited) :]
            }
        by_id = {each.message_id: each for each in utterances}
        speaker = opening.name if in_a_group and opening.role == Role.USER else None
        rows = {
            id: row for id, row in memory.memories.items() if is_about(row, speaker, opening.name, memory)
        }
        owes_names = in_a_group and bool(unattributed(memory, opening.session_id))
        last_taught = _learned_from(earlier, memory) if training else []
        known = _known(memory, rows, messages, now)
        return cls(by_id, earlier, known, policy, hidden, owes_names, last_taught, screen)

    def quote(self, span: Span) -> str | None:
        said = self.utterances.get(span.message_id)
        if said is None or not 0 <= span.start < span.end <= len(said.text):
            return None
        return said.text[span.start : span.end]

    def speaker(self, span: Span) -> Role:
        return self.utterances[span.message_id].role

    def shown(self, said: Utterance, start: int, end: int) -> str:
        """A stretch of a message as a model may see it."""
        return redacted(said.text, self.hidden[said.message_id], max(start, 0), end)

    def shown_text(self, memory: Memory) -> str:
        """Returns a known memory's text as a model may see it.

        One that prompts leave out for a personal detail loses only that, so that it can still be closed or forgotten.
        """
        if self.screen is None:
            return memory.text
        text = self.screen.shown(memory).text
        personal = self.screen.policy.personal_in(text) if self.screen.forbids(memory) else []
        return redacted(text, merged(personal), 0, len(text))


def _learned_from(said: Sequence[Utterance], memory: WorkingSet) -> list[Memory]:
    ids = {each.message_id for each in said}
    rows = (row for row in memory.memories.values() if not (row.deleted_at or row.quarantined))
    found = [(source.order, row) for row in rows for source in row.sources if source.message_id in ids]
    return [row for _, row in sorted(found, key=lambda pair: pair[0])]


def _known(
    memory: WorkingSet, rows: Mapping[str, Memory], messages: Sequence[Message], now: datetime
) -> list[Memory]:
    """Returns the facts nearest to what was said that held then or later, and the commitments that were open."""
    turn = [(message.at, message.id, 0) for message in messages]
    contradicted_since = (
        row
        for row in rows.values()
        if row.status == MemoryStatus.CONTRADICTED
        and not (row.deleted_at or row.quarantined or has_ended(row, min(turn), rows))
    )
    held = (*(row for row in memory.by_priority() if row.id in rows), *contradicted_since)
    facts = [row for row in held if row.kind == MemoryKind.FACT and not row.expired(now)]
    said = [unpack_vectors(m.vectors, len(m.spans)) for m in messages if m.vectors and m.role == Role.USER]
    if said and len(facts) > _KNOWN_FACTS:
        vectors = unpack_vectors(b"".join(fact.vector for fact in facts), len(facts))
        nearness = np.vecdot(vectors[:, None], np.concatenate(said)).max(axis=1)
        facts = [facts[i] for i in np.argsort(-nearness)]
    return facts[:_KNOWN_FACTS] + [row for row in open_during(rows, turn) if not row.expired(now)]
