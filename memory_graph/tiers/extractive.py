"""Summaries with no model. They quote what was said, and leave empty whatever would take judgement."""

import re
from collections.abc import Sequence

from memory_graph.model.memories import Memory
from memory_graph.model.summary_content import SPEAKERS, KeyEvent, OpenThread, SummaryContent, UserProfile
from memory_graph.model.vocabulary import CommitmentState, MemoryKind, Priority
from memory_graph.text.cues import is_small_talk, plain_words
from memory_graph.text.language import language_of
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import terms
from memory_graph.tiers.material import TurnMaterial

_MOST_EVENTS = 8
_EVENTS_IN_PROSE = 3
_LONGEST_QUOTE = 200
_GOAL = re.compile(
    r"\b(?:I (?:want|need|plan|hope)|I['’]d like|looking for|trying to|quiero|quisiera|necesito|busco|me gustaría)\b",
    re.IGNORECASE,
)


def summarise_by_rules(
    material: Sequence[TurnMaterial], rows: Sequence[Memory], so_far: SummaryContent | None
) -> SummaryContent:
    """Summarises by quoting. `rows` are the memories that came from the session."""
    events = [*(so_far.key_events if so_far else ()), *filter(None, map(_event, material))]
    goals = [s for turn in material for s in _sentences(turn, "user") if _GOAL.search(s)]
    goals = [*(so_far.user_profile.stated_goals if so_far else ()), *goals]
    user, assistant = SPEAKERS[language_of(" ".join(event.summary for event in events))]
    lines = (
        f"{user}: {event.summary}" + (f" {assistant}: {event.outcome}" if event.outcome else "")
        for event in _most_telling(events, _EVENTS_IN_PROSE)
    )
    return SummaryContent(
        prose=" ".join(lines),
        open_threads=[
            OpenThread(description=row.text, priority=Priority.HIGH if row.due_at else Priority.MEDIUM)
            for row in rows
            if row.state == CommitmentState.OPEN
        ],
        user_profile=UserProfile(stated_goals=list(dict.fromkeys(goals))),
        facts=[row.text for row in rows if row.kind == MemoryKind.FACT],
        key_events=_most_telling(events, _MOST_EVENTS),
    )


def _event(turn: TurnMaterial) -> KeyEvent | None:
    asked, answered = (max(_sentences(turn, who), key=_weight, default=None) for who in ("user", "assistant"))
    if asked and (name := turn["messages"][0].get("name")):
        asked = f"({name}) {asked}"
    return KeyEvent(turn=turn["turn"], summary=asked, outcome=answered) if asked else None


def _sentences(turn: TurnMaterial, speaker: str) -> list[str]:
    texts = (said["text"] for said in turn["messages"] if said["speaker"] == speaker)
    found = (text[start:end] for text in texts for start, end in split_sentences(text))
    return [_ended(sentence) for sentence in found if not is_small_talk(plain_words(sentence))]


def _ended(sentence: str) -> str:
    if len(sentence) > _LONGEST_QUOTE:
        return sentence[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
    return f"{sentence}." if sentence[-1].isalnum() else sentence


def _weight(text: str) -> int:
    return len(set(terms(text)))


def _most_telling(events: Sequence[KeyEvent], count: int) -> list[KeyEvent]:
    """Picks the first event, which says what the session is about, the latest, and the fullest between them."""
    if len(events) <= count:
        return list(events)
    between = sorted(events[1:-1], key=lambda event: (_weight(event.summary), event.turn))[-(count - 2) :]
    return [events[0], *sorted(between, key=lambda event: event.turn), events[-1]]
