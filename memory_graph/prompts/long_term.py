"""Derived text in a prompt. Whatever may hold content that was taken back is withheld until it is rewritten."""

from itertools import pairwise

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.derived import Derived, SessionSummary
from memory_graph.model.lines import day, derived_line
from memory_graph.model.manifest import Omitted
from memory_graph.model.parts import Line
from memory_graph.model.summary_content import Quote, quotes_in
from memory_graph.model.vocabulary import Omission
from memory_graph.prompts.layers import Choice, Section
from memory_graph.prompts.repeats import Stated
from memory_graph.ranking.companions import SHORT_ANSWER
from memory_graph.safety.screen import Screen
from memory_graph.settings import RULES
from memory_graph.text.cues import is_courtesy
from memory_graph.text.terms import words
from memory_graph.text.tokens import as_many_as_fit, count_tokens

_EARLIER_SESSIONS = 3
_QUOTED_TOKENS = 50


def add_portrait(section: Section, memory: WorkingSet, screen: Screen) -> None:
    if portrait := memory.portrait:
        _offer(section, screen, portrait, derived_line(portrait, "portrait"))


def fill_summaries(memory: WorkingSet, screen: Screen, session_id: str, room: int, stated: Stated) -> Section:
    """Fills in the summaries of the latest sessions that have ended, latest first."""
    section = Section(room)
    earlier = (each for each in memory.ended_summaries() if each.session_id != session_id and each.text)
    for summary, _ in zip(earlier, range(_EARLIER_SESSIONS), strict=False):
        started_at = memory.sessions[summary.session_id].started_at
        text = _briefly(summary, stated) if summary.writer == RULES else summary.text
        if text or screen.outdates(summary.full_text, summary.basis):
            _offer(section, screen, summary, derived_line(summary, day(started_at, memory.zone), text))
        else:
            section.omitted.append(Omitted(summary.id, Omission.REPEATED))
    return section


def _briefly(summary: SessionSummary, stated: Stated) -> str:
    """Returns enough of a summary made of quotes to tell what its session was about. The rest can be recalled.

    A quote that only repeats a fact goes, with the reply to it, and so does a reply that only thanks. If
    the rest is long, the user's first words stay. A short answer stays only with its question.
    """
    said, quotes, skipping = quotes_in(summary.text), list[Quote](), False
    questions = {quote: before for before, quote in pairwise(said) if _answers(quote, before)}
    for quote in said:
        repeats = stated.repeats(quote.text, summary.session_id)
        unasked = quote in questions and questions[quote] not in quotes
        if not (repeats or unasked) and (quote.by_user or not (skipping or is_courtesy(words(quote.text)))):
            quotes.append(quote)
        skipping = (repeats or unasked) and quote.by_user
    if count_tokens(whole := " ".join(map(str, quotes))) <= _QUOTED_TOKENS:
        return whole
    first, *others = map(str, [each for each in quotes if each.by_user and each not in questions] or quotes)
    return " ".join([first, *as_many_as_fit(others, _QUOTED_TOKENS - count_tokens(first))])


def _answers(quote: Quote, before: Quote) -> bool:
    """Whether it is the user's short answer to the agent's question."""
    asked = not before.by_user and before.text.endswith("?")
    return asked and len(quote.text) <= SHORT_ANSWER and not quote.text.endswith("?")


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
