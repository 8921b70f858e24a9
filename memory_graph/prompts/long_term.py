"""Derived text in a prompt. Whatever may hold content that was taken back is withheld until it is rewritten."""

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.derived import Derived
from memory_graph.model.lines import day, derived_line
from memory_graph.model.manifest import Omitted
from memory_graph.model.parts import Line
from memory_graph.model.vocabulary import Omission
from memory_graph.prompts.layers import Choice, Filling
from memory_graph.safety.screen import Screen

_EARLIER_SESSIONS = 3


def start_block_0(memory: WorkingSet, screen: Screen, room: int) -> Filling:
    filling = Filling(room)
    if portrait := memory.portrait:
        _offer(filling, screen, portrait, derived_line(portrait, "portrait"))
    return filling


def fill_summaries(memory: WorkingSet, screen: Screen, session_id: str, room: int) -> Filling:
    """Those of the latest sessions that have ended, the latest first."""
    filling = Filling(room)
    earlier = (each for each in memory.ended_summaries() if each.session_id != session_id and each.text)
    for summary, _ in zip(earlier, range(_EARLIER_SESSIONS), strict=False):
        started_at = memory.sessions[summary.session_id].started_at
        _offer(filling, screen, summary, derived_line(summary, day(started_at, memory.zone)))
    return filling


def fill_compaction(
    memory: WorkingSet, screen: Screen, session_id: str, before: int, room: int
) -> tuple[Filling, int]:
    """The running session's compaction, and how many of its turns that stands for."""
    filling, summary = Filling(room), memory.summary_of(session_id)
    if not summary or summary.last_turn_index >= before:
        return filling, 0
    line = derived_line(summary, f"turns 1-{summary.last_turn_index}", summary.preview)
    return filling, summary.last_turn_index if _offer(filling, screen, summary, line) else 0


def _offer(filling: Filling, screen: Screen, derived: Derived, line: Line) -> bool:
    if screen.outdates(derived.full_text, derived.basis):
        filling.omitted.append(Omitted(derived.id, Omission.WITHHELD))
    elif not line.text or filling.offer(Choice(line)):
        return True
    else:
        filling.omitted.append(Omitted(derived.id, Omission.OVER_BUDGET))
    return False
