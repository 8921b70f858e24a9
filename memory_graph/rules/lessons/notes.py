"""Turn a manager's message into clean notes that each stand by themselves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from memory_graph.rules.lessons.amendments import amendment_in, has_value, self_corrected
from memory_graph.rules.lessons.chatter import is_chatter, is_question, teaching_span
from memory_graph.rules.lessons.grammar import CONDITIONS, WORD
from memory_graph.rules.lessons.leaning import changes_the_meaning, continues, dangles
from memory_graph.rules.lessons.policies import policies_in
from memory_graph.text.dates import resolve_dates
from memory_graph.text.language import language_of
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences

_LIST_MARK = re.compile(r"[-*•–—·]|\d{1,2}[.)] ")
_ORDINARY_FIRST_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*[,:.]?")
# A full stop after one of these would be read as part of it, and its own "!" may be part of it.
_ENDS_IN_A_LITERAL = re.compile(
    r"(?:https?://\S+|\b(?:password|passcode|key|token|contrasena|clave)\b.{0,40}(?::| is| it's| es) \S+)$"
)
_LONGEST_HEADING = 120
_LONGEST_BARE_ITEM = 3
# How many notes back a correction may point.
_REACH = 3


@dataclass(frozen=True, slots=True)
class Lesson:
    """A note, with the span of the message that it came from, in code points."""

    text: str
    start: int
    end: int
    # The note of the message before that this one corrects.
    amends: str | None = None


@dataclass(slots=True)
class _Draft:
    start: int
    end: int
    sentences: list[str]
    # A question is no lesson, but becomes part of one when the manager goes on to answer it.
    is_unanswered: bool = False
    items: list[str] = field(default_factory=list)
    amends: str | None = None


@dataclass(frozen=True, slots=True)
class _Sentence:
    """`start` and `end` leave out the lead-in and the sign-off; `whole_start` and `whole_end` do not."""

    whole_start: int
    whole_end: int
    start: int
    end: int
    heading: tuple[int, int] | None


def lessons_in(message: str, said_at: datetime, last_notes: Sequence[str] = ()) -> list[Lesson]:
    """One note for each policy that the message teaches, in order.

    `last_notes` are what the message before taught, which this one may correct.
    """
    words = plain(message)
    drafts: list[_Draft] = []
    for sentence in _sentences(message, words):
        if not _amend(sentence, drafts, message, last_notes):
            _add(sentence, drafts, message, words)
    return [
        Lesson(resolve_dates(_wording(draft), said_at), draft.start, draft.end, draft.amends)
        for draft in drafts
        if not draft.is_unanswered
    ]


def _amend(sentence: _Sentence, drafts: list[_Draft], message: str, last_notes: Sequence[str]) -> bool:
    """Applies a sentence such as "Sorry, I meant 55" to the latest note that it fits, and returns whether it did."""
    said = message[sentence.whole_start : sentence.whole_end]
    amendment = amendment_in(said)
    if not amendment:
        return False
    answered = [draft for draft in drafts[-_REACH:] if not draft.is_unanswered]
    notes = [_wording(draft) for draft in answered] if drafts else last_notes[-_REACH:]
    fitting = [index for index, note in enumerate(notes) if amendment.may_correct(note)]
    if not fitting and not (amendment.is_bare and notes and has_value(notes[-1])):
        return amendment.is_bare and not drafts
    index = max(fitting, default=-1)
    # If it is unclear which value is meant, the correction is kept beside the note as it was said.
    meant = amendment.applied_to(notes[index]) or f"{notes[index]} {_as_sentence(said)}"
    if drafts:
        answered[index].sentences, answered[index].items, answered[index].end = [meant], [], sentence.end
    else:
        drafts.append(_Draft(sentence.whole_start, sentence.whole_end, [meant], amends=notes[index]))
    return True


def _sentences(message: str, words: str) -> Iterator[_Sentence]:
    """Each sentence, with the heading of the list that it is in."""
    heading: tuple[int, int] | None = None
    marked: bool | None = None
    last_end = 0
    for whole_start, whole_end in split_sentences(message):
        gap, last_end = message[last_end:whole_start], whole_end
        if "\n" in gap:
            has_mark = bool(_LIST_MARK.match(words, whole_start))
            if marked is None:
                marked = has_mark
            elif not has_mark and (marked or gap.count("\n") > 1):
                heading = None
        start, end = teaching_span(words, whole_start, whole_end)
        if words.endswith(":", whole_start, whole_end) and end - start <= _LONGEST_HEADING:
            heading, marked = None if is_chatter(words[start:end]) else (start, end), None
        elif start < end:
            yield _Sentence(whole_start, whole_end, start, end, heading)


def _add(sentence: _Sentence, drafts: list[_Draft], message: str, words: str) -> None:
    start, end = sentence.start, sentence.end
    text, said = message[start:end], words[start:end]
    language = language_of(text)
    if is_chatter(said):
        return
    if is_question(said):
        drafts.append(_Draft(start, end, [text], is_unanswered=True))
    elif sentence.heading and not (drafts and drafts[-1].end > sentence.heading[1] and _leans(said, text)):
        _add_item(sentence, sentence.heading, drafts, message)
    elif dangles(said, language) or (drafts and continues(said)):
        if drafts:
            keeps_lead_in = changes_the_meaning(words[sentence.whole_start : start])
            drafts[-1].sentences.append(message[sentence.whole_start : end] if keeps_lead_in else text)
            drafts[-1].end, drafts[-1].is_unanswered = end, False
    elif (meant := self_corrected(text)) != text:
        drafts.append(_Draft(start, end, [meant]))
    elif len(WORD.findall(said)) > 1:
        for policy in policies_in(said, language):
            first, last = start + policy.start, start + policy.end
            if not (is_chatter(words[first:last]) or is_question(words[first:last])):
                drafts.append(_Draft(first, last, [policy.subject + message[first:last]]))


def _leans(said: str, text: str) -> bool:
    return not said[0].isdigit() and dangles(said, language_of(text))


def _add_item(item: _Sentence, heading: tuple[int, int], drafts: list[_Draft], message: str) -> None:
    """Bare things and the steps under a condition make one note; any other item makes its own."""
    title, text = message[slice(*heading)], message[item.start : item.end]
    is_bare = len(text.split()) <= _LONGEST_BARE_ITEM and not any(map(str.isdigit, text))
    if not is_bare and plain(title).partition(" ")[0] not in CONDITIONS:
        drafts.append(_Draft(item.start, item.end, [f"{title} {text}"]))
        return
    if not drafts or drafts[-1].start != heading[0]:
        drafts.append(_Draft(heading[0], item.end, [title]))
    drafts[-1].items.append(text.rstrip(".,;"))
    drafts[-1].end = item.end


def _wording(draft: _Draft) -> str:
    first, *rest = draft.sentences
    if draft.items:
        first = f"{first} {', '.join(draft.items)}"
    return " ".join(map(_as_sentence, (first, *rest)))


def _as_sentence(text: str) -> str:
    text = " ".join(text.split())
    opening = text.partition(" ")[0]
    # "iPhone" and "help@example.com" are spelt as they are.
    if opening.islower() and _ORDINARY_FIRST_WORD.fullmatch(opening):
        text = text[0].upper() + text[1:]
    if _ENDS_IN_A_LITERAL.search(plain(text[-300:])) or text.endswith(("?", '."', '!"', '?"', ".”", "?”")):
        return text
    return text.rstrip(".,;:!… ") + "."
