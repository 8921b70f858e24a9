"""Fills each layer of a prompt, up to its share of the budget."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from typing import NamedTuple

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.lines import memory_line, reference_line
from memory_graph.model.manifest import Omitted, rounded
from memory_graph.model.memories import Memory
from memory_graph.model.parts import Line
from memory_graph.model.vocabulary import CommitmentState, MemoryKind, MemoryStatus, Omission, Provenance
from memory_graph.prompts.candidates import Recalled
from memory_graph.prompts.repeats import Stated
from memory_graph.rules.essential import bears_on_safety
from memory_graph.safety.screen import Screen

NEAR_MISSES = 20
_OVERFLOWS_BEFORE_FULL = 3


class Choice(NamedTuple):
    """An item that goes into the prompt."""

    line: Line
    revision: int | None = None
    score: float | None = None
    signals: Mapping[str, float] = {}


@dataclass
class Section:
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

    def drop_repeats(self, stated: Stated, message_ids: Container[str]) -> None:
        """Takes out the excerpts of these messages that say no more than the facts and commitments in the prompt."""
        excerpts = (each for each in self.chosen if each.line.item_id in message_ids)
        for choice in [each for each in excerpts if _only_repeats(each.line, stated)]:
            self.chosen.remove(choice)
            self.tokens -= choice.line.tokens
            self.omitted.append(Omitted(choice.line.item_id, Omission.REPEATED))


def _only_repeats(line: Line, stated: Stated) -> bool:
    return stated.repeats(line.text, line.item_id)


def fill_essential(
    memory: WorkingSet, screen: Screen, now: datetime, room: int, only_ids: Container[str] | None = None
) -> Section:
    """Fills in the essential facts, and notes every one that is left out.

    Those that safety rests on come first, so that no number of instructions can push out an allergy.
    """
    section = Section(room)
    facts = (row for row in memory.by_priority() if row.essential and row.usable(now))
    wanted = (row for row in facts if only_ids is None or row.id in only_ids)
    for row in sorted(wanted, key=lambda row: not bears_on_safety(row.text)):
        if screen.forbids(row):
            section.omitted.append(Omitted(row.id, Omission.WITHHELD))
        elif not section.offer(choice_of(screen.shown(row), memory)):
            section.omitted.append(Omitted(row.id, Omission.OVER_BUDGET))
    return section


def fill_block_0(section: Section, memory: WorkingSet, screen: Screen, now: datetime, for_facts: int) -> None:
    """Adds the trajectory, open commitments and core facts. Commitments leave the facts up to half of the rest."""
    rows = [row for row in memory.by_priority() if row.status == MemoryStatus.ACTIVE and row.usable(now)]
    room = section.room

    def offer_all(wanted: Iterable[Memory]) -> None:
        overflows = 0
        for row in wanted:
            if screen.forbids(row):
                section.omitted.append(Omitted(row.id, Omission.WITHHELD))
            elif row.kind == MemoryKind.TRAJECTORY and row.provenance == Provenance.RULE_EXTRACTED:
                # With no model it is a few facts strung together, each of which can be sent for itself.
                section.omitted.append(Omitted(row.id, Omission.REPEATED))
            elif not section.offer(choice_of(screen.shown(row), memory)):
                section.omitted.append(Omitted(row.id, Omission.OVER_BUDGET))
                if (overflows := overflows + 1) == _OVERFLOWS_BEFORE_FULL:
                    return

    offer_all(row for row in rows if row.kind == MemoryKind.TRAJECTORY)
    section.room = max((room + section.tokens) // 2, room - for_facts)
    offer_all(row for row in rows if row.state == CommitmentState.OPEN)
    section.room = min(room, section.tokens + for_facts)
    offer_all(row for row in rows if row.kind == MemoryKind.FACT and not row.essential)


def fill_references(memory: WorkingSet, session_id: str, room: int) -> Section:
    """Fills in the session's references, latest first, since "that one" is most likely the last found."""
    section = Section(room)
    reported = (each for each in memory.references.get(session_id, {}).values() if not each.replaced)
    for reference in sorted(reported, key=lambda each: (each.reported_at, each.id), reverse=True):
        if not section.offer(Choice(reference_line(reference))):
            section.omitted.append(Omitted(reference.id, Omission.OVER_BUDGET))
    return section


def choice_of(row: Memory, working_set: WorkingSet) -> Choice:
    return Choice(memory_line(row, working_set.zone), row.revision)


def fill_recalled(
    found: Iterator[Recalled], cut_off: float, room: int, stated: Stated, most: float = inf
) -> Section:
    """Fills in the best candidates that clear the cut-off and fit, and notes the nearest misses.

    An answer is not sent if its question did not fit, nor an old value if the new one did not.
    """
    section, misses = Section(room), list[str]()
    for each in found:
        score = rounded(each.score)
        if each.withheld:
            if each.score > 0:
                section.omitted.append(Omitted(each.item.id, Omission.WITHHELD, score))
            continue
        if each.score >= cut_off and _only_repeats(each.line, stated):
            section.omitted.append(Omitted(each.item.id, Omission.REPEATED))
            continue
        revision = each.item.revision if isinstance(each.item, Memory) else None
        still_filling = (
            each.score >= cut_off and len(misses) < _OVERFLOWS_BEFORE_FULL and len(section.chosen) < most
        )
        choice = Choice(each.line, revision, score, each.signals)
        if still_filling and not any(id in each.needs for id in misses) and section.offer(choice):
            if isinstance(each.item, Memory):
                stated.add(each.item.id)
                section.drop_repeats(stated, {source.message_id for source in each.item.sources})
        else:
            reason = Omission.OVER_BUDGET if each.score >= cut_off else Omission.RANKED_LOW
            section.omitted.append(Omitted(each.item.id, reason, score))
            misses.append(each.item.id)
            if len(misses) == NEAR_MISSES:
                break
    return section
