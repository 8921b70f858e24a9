"""Derived text in a prompt. Whatever may hold content that was taken back is withheld until it is rewritten."""

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.derived import Derived
from memory_graph.model.lines import day, derived_line
from memory_graph.model.manifest import Omitted
from memory_graph.model.parts import Line
from memory_graph.model.vocabulary import Omission
from memory_graph.prompts.layers import Choice, Section
from memory_graph.safety.screen import Screen

_EARLIER_SESSIONS = 3


def add_portrait(section: Section, memory: WorkingSet, screen: Screen) -> None:
    if portrait := memory.portrait:
        _offer(section, screen, portrait, derived_line(portrait, "portrait"))


def fill_summaries(memory: WorkingSet, screen: Screen, session_id: str, room: int) -> Section:
    """Fills in the summaries of the latest sessions that have ended, latest first."""
    section = Section(room)
    earlier = (each for each in memory.ended_summaries() if each.session_id != session_id and each.text)
    for summary, _ in zip(earlier, range(_EARLIER_SESSIONS), strict=False):
        started_at = memory.sessions[summary.session_id].started_at
        _offer(section, screen, summary, derived_line(summary, day(started_at, memory.zone)))
    return section


def fill_compaction(
    memory: WorkingSet, screen: Screen, session_id: str, before: int, room: int
) -> tuple[Section, int]:
    """The running session's compaction, and how many of its turns that stands for."""
    section, summary = Section(room), memory.summary_of(session_id)
    if not summary or summary.last_turn_index >= before:
        return section, 0
    line = derived_line(summary, f"turns 1-{summary.last_turn_index}", summary.preview)
    return section, summary.last_turn_index if _offer(section, screen, summary, line) else 0


def _offer(section: Section, screen: Screen, derived: Derived, line: Line) -> bool:
    if screen.outdates(derived.full_text, derived.basis):
        section.omitted.append(Omitted(derived.id, Omission.WITHHELD))
    elif not line.text or section.offer(Choice(line)):
        return True
    else:
        section.omitted.append(Omitted(derived.id, Omission.OVER_BUDGET))
    return False
