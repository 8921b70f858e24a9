"""Fills each layer of a prompt, up to its share of the budget."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from memory_graph.conversations.records import Message
from memory_graph.memories.records import Memory
from memory_graph.prompts.manifest import Omitted, rounded
from memory_graph.prompts.parts import Line
from memory_graph.prompts.rendering import memory_line
from memory_graph.recall.search import Recalled
from memory_graph.recall.working_set import WorkingSet
from memory_graph.text.tokens import count_tokens
from memory_graph.vocabulary import CommitmentState, MemoryKind, MemoryStatus, Omission, Role

NEAR_MISSES = 20
MESSAGE_OVERHEAD = 4
_OVERFLOWS_BEFORE_FULL = 3


class Choice(NamedTuple):
    """An item that goes into the prompt."""

    line: Line
    revision: int | None = None
    score: float | None = None
    signals: Mapping[str, float] = {}


@dataclass
class Filling:
    room: int
    chosen: list[Choice] = field(default_factory=list)
    omitted: list[Omitted] = field(default_factory=list)
    tokens: int = 0

    def offer(self, choice: Choice) -> bool:
        """Takes the item if it fits."""
        tokens = choice.line.tokens
        if self.tokens + tokens > self.room:
            return False
        self.tokens += tokens
        self.chosen.append(choice)
        return True


def fill_knowledge(knowledge: WorkingSet, now: datetime, room: int) -> Filling:
    """The newest stay whole. Every one that does not is accounted for."""
    filling = Filling(room)
    usable = (fact for fact in knowledge.by_priority() if fact.usable(now))
    for fact in sorted(usable, key=lambda fact: (fact.last_seen_at, fact.id), reverse=True):
        if filling.omitted or not filling.offer(_choice(fact, knowledge)):
            filling.omitted.append(Omitted(fact.id, Omission.OVER_BUDGET))
    return filling


def fill_block_0(memory: WorkingSet, now: datetime, room: int) -> Filling:
    """The trajectory, open commitments and core facts. Commitments leave half the room for the facts."""
    rows = [row for row in memory.by_priority() if row.status == MemoryStatus.ACTIVE and row.usable(now)]
    filling = Filling(room // 2)
    _offer_all(filling, memory, (row for row in rows if row.kind == MemoryKind.TRAJECTORY))
    _offer_all(filling, memory, (row for row in rows if row.state == CommitmentState.OPEN))
    filling.room = room
    _offer_all(filling, memory, (row for row in rows if row.kind == MemoryKind.FACT))
    return filling


def _offer_all(filling: Filling, memory: WorkingSet, rows: Iterable[Memory]) -> None:
    overflows = 0
    for row in rows:
        overflows += not filling.offer(_choice(row, memory))
        if overflows == _OVERFLOWS_BEFORE_FULL:
            return


def _choice(row: Memory, working_set: WorkingSet) -> Choice:
    return Choice(memory_line(row, working_set.zone), row.revision)


def fill_recalled(found: Iterator[Recalled], cut_off: float, room: int) -> Filling:
    """The best that clear the cut-off and fit, and the nearest misses."""
    filling, misses = Filling(room), 0
    for each in found:
        score = rounded(each.score)
        if each.withheld:
            if each.score >= cut_off:
                filling.omitted.append(Omitted(each.item.id, Omission.WITHHELD, score))
            continue
        revision = each.item.revision if isinstance(each.item, Memory) else None
        still_filling = each.score >= cut_off and misses < _OVERFLOWS_BEFORE_FULL
        if not (still_filling and filling.offer(Choice(each.line, revision, score, each.signals))):
            reason = Omission.OVER_BUDGET if each.score >= cut_off else Omission.RANKED_LOW
            filling.omitted.append(Omitted(each.item.id, reason, score))
            misses += 1
            if misses == NEAR_MISSES:
                break
    return filling


@dataclass(frozen=True)
class Transcript:
    messages: list[Message]
    tokens: int
    omitted_turn_count: int


def fill_transcript(memory: WorkingSet, session_id: str, before: int, room: int, spare: int) -> Transcript:
    """Whole turns, newest first, so that a tool call is never parted from its results.

    The previous turn is what the message answers, so it may take `spare` tokens where others have `room`.
    """
    messages: list[Message] = []
    tokens, index = 0, before - 1
    while index > 0 and (turn := replayable(memory.turn(session_id, index))):
        cost = message_tokens(turn)
        if tokens + cost > (room if messages else max(room, spare)):
            break
        messages[:0] = turn
        tokens, index = tokens + cost, index - 1
    return Transcript(messages, tokens, omitted_turn_count=index)


def replayable(turn: Sequence[Message]) -> list[Message]:
    """A turn without the tool calls that were never all answered, which providers refuse."""
    answered = {message.tool_call_id for message in turn}
    for position, message in enumerate(turn):
        if message.role == Role.ASSISTANT and _unanswered(message, answered):
            return list(turn[:position])
    return list(turn)


def _unanswered(message: Message, answered: Container[str | None]) -> bool:
    return bool(message.tool_calls_json) and any(call.id not in answered for call in message.tool_calls)


def message_tokens(messages: Iterable[Message]) -> int:
    return sum(count_tokens(m.text + (m.tool_calls_json or "")) + MESSAGE_OVERHEAD for m in messages)
