"""Decide whether a clause makes a promise, and word it."""

import re

from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.candidates import Candidate, Span, Utterance
from memory_graph.rules.completeness import is_whole
from memory_graph.rules.english import promises as english
from memory_graph.rules.patterns import pattern, unaccented
from memory_graph.rules.references import dangles, names_a_stranger, with_object
from memory_graph.rules.spanish import promises as spanish
from memory_graph.text.dates import due_date, resolve_dates

_NOT_BINDING = pattern(
    r"\b(?:maybe|probably|perhaps|someday|one day|sometime|at some point|below|following|right now"
    r"|quizas?|tal vez|probablemente|algun dia|a continuacion)\b"
)
# These count from when they were said, which a later reader does not know.
_WAIT = pattern(
    r"\b(?:(?:with)?in|en|dentro de) (?:[\w-]+ ){1,4}?(?:hours?|minutes|days|horas?|minutos"
    r"|dias(?: habiles| laborables)?)\b|\bend of (?:the )?(?:day|week|month)(?! of)"
)


def promise_in(clause: str, evidence: Span, utterance: Utterance, *, thing: str | None) -> Candidate | None:
    """`thing` is what an "it" in the clause would stand for."""
    if _NOT_BINDING.search(unaccented(clause)) or not is_whole(clause):
        return None
    for read_promise in (english.read_promise, spanish.read_promise):
        # Few clauses would be a promise even with a deadline, and looking for one is slow.
        text = read_promise(clause, utterance.role, has_deadline=True)
        due_at = due_date(clause, utterance.at) if text else None
        if text and not due_at:
            text = read_promise(clause, utterance.role, has_deadline=False)
        if text is None:
            continue
        text = resolve_dates(text, utterance.at, upcoming=True)
        if names_a_stranger(clause) or dangles(_main_part(text)):
            text = with_object(text, thing)
            if not thing or thing not in text or dangles(_main_part(text)):
                return None
        if due_at and (wait := _WAIT.search(unaccented(text))):
            deadline = (
                f"by {due_at.date()}" if text.startswith("The ") else f"a más tardar el {due_at.date()}"
            )
            text = f"{text[: wait.end()]} ({deadline}){text[wait.end() :]}"
        return Candidate(
            MemoryKind.COMMITMENT,
            text,
            evidence,
            tags=("promise",),
            promised_by=utterance.role,
            due_at=due_at,
        )
    return None


def _main_part(promise: str) -> str:
    """In "send the order as soon as it is ready", the "it" has its noun in the same sentence."""
    return re.split(r" (?:as soon as|when|once|and|cuando|en cuanto|y) ", promise)[0]
