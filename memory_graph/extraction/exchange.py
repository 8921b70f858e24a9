"""One turn as an extractor meets it: what was said, what came just before, and what is already known."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.cache.working_set import WorkingSet
from memory_graph.memories.commitments import open_during
from memory_graph.memories.timeline import has_ended
from memory_graph.model.conversations import Message
from memory_graph.model.memories import Memory
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import MemoryKind, MemoryStatus, Role
from memory_graph.rules.candidates import Span, Utterance
from memory_graph.safety.findings import Finding
from memory_graph.safety.policy import Policy, redacted

_KNOWN_FACTS = 30


@dataclass(frozen=True)
class Exchange:
    utterances: Mapping[str, Utterance]
    earlier: Sequence[Utterance]
    known: Sequence[Memory]
    policy: Policy | None
    """None if a manager has plainly asked for a secret to be kept."""
    hidden: Mapping[str, list[Finding]]
    """For each message, what the policy keeps out of memory."""

    @classmethod
    def of(
        cls,
        messages: Sequence[Message],
        talk: WorkingSet,
        memory: WorkingSet,
        policy: Policy | None,
        now: datetime,
    ) -> "Exchange":
        """Gathers a turn's exchange.

        `talk` holds the session, and `memory` what is learned from it. They differ in Training.
        """

        def spoken(said: Iterable[Message]) -> list[Utterance]:
            return [
                Utterance(m.id, m.role, m.remembered_text, m.at.astimezone(talk.zone))
                for m in said
                if m.role != Role.TOOL and not m.may_repeat_erased
            ]

        utterances = spoken(messages)
        earlier = spoken(talk.turn_before(messages[0].session_id, messages[0].turn_index))
        hidden = {
            each.message_id: policy.findings_in(each.text) if policy else []
            for each in (*earlier, *utterances)
        }
        by_id = {each.message_id: each for each in utterances}
        return cls(by_id, earlier, _known(memory, messages, now), policy, hidden)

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


def _known(memory: WorkingSet, messages: Sequence[Message], now: datetime) -> list[Memory]:
    """Returns the facts nearest to what was said that held then or later, and the commitments that were open."""
    turn, rows = [(message.at, message.id, 0) for message in messages], memory.memories
    contradicted_since = (
        row
        for row in rows.values()
        if row.status == MemoryStatus.CONTRADICTED
        and not (row.deleted_at or row.quarantined or has_ended(row, min(turn), rows))
    )
    held = (*memory.by_priority(), *contradicted_since)
    facts = [row for row in held if row.kind == MemoryKind.FACT and not row.expired(now)]
    said = [unpack_vectors(m.vectors, len(m.spans)) for m in messages if m.vectors and m.role == Role.USER]
    if said and len(facts) > _KNOWN_FACTS:
        vectors = unpack_vectors(b"".join(fact.vector for fact in facts), len(facts))
        nearness = np.vecdot(vectors[:, None], np.concatenate(said)).max(axis=1)
        facts = [facts[i] for i in np.argsort(-nearness)]
    return facts[:_KNOWN_FACTS] + [row for row in open_during(rows, turn) if not row.expired(now)]
