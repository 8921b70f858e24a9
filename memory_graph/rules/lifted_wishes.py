"""Recognise words that lift a standing wish: "You can use emojis again", "No need to be formal anymore"."""

import re

from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.rules.english.grammar import their
from memory_graph.rules.patterns import as_sentence, pattern, unaccented
from memory_graph.rules.spanish.imperatives import SUBJUNCTIVE
from memory_graph.rules.wish_topics import topic_of_wish
from memory_graph.rules.wishes import INSTRUCTION, is_only_a_manner

# A value denies the wish that it lifts, and so conflicts with no other: allowing bullets leaves "Reply in steps".
_LIFTS_A_BAN = "not not {}"
_LIFTS_A_WISH = "not {}"
_MAY = r"(?:you (?:can|may)|feel free to|(?:it'?s|it is) (?:ok|okay|fine) to)"
_NEED_NOT = r"(?:you (?:don'?t|do not) (?:have|need) to|(?:there'?s )?no need to)"
_ALLOWED = "Allows the agent to {}"
_PERMITIDO = "Permite al agente {}"
# Each has a word for a change, such as "again" or "ya", without which it may be about one answer.
_LIFTINGS = [
    (pattern(rf"(?:please,? )?(?:{said})"), wording, value)
    for said, wording, value in (
        (rf"{_MAY} (stop .+?)(?: now)?", _ALLOWED, "{}"),
        (
            rf"{_MAY} (.+) again|(?:{_MAY} )?(start .+) again|(use .+) again|{_MAY} (use .+) now",
            _ALLOWED,
            _LIFTS_A_BAN,
        ),
        (rf"(?:{_MAY} )?go back to (\w+ing .+)", "Wants the agent to go back to {}", "{}"),
        (
            rf"{_NEED_NOT} (.+) any ?more|you no longer (?:have|need) to (.+)",
            "No longer needs the agent to {}",
            _LIFTS_A_WISH,
        ),
        (r"(?:don'?t|do not) (.+) any ?more", "Wants the agent not to {}", _LIFTS_A_WISH),
        (r"(?:ya )?puedes? (dejar de .+)", _PERMITIDO, "{}"),
        (
            r"(?:ya )?puedes? (?:volver a (.+)|(.+) (?:otra vez|de nuevo))|(?:ya puedes?|vuelv[ae] a) (usar .+)",
            _PERMITIDO,
            _LIFTS_A_BAN,
        ),
        (r"ya no tienes? que (.+)", "El agente ya no tiene que {}", _LIFTS_A_WISH),
        (
            r"ya no (?:hace falta|es necesario) que (\w+[ae])s( .+)",
            "Ya no necesita que el agente {}",
            _LIFTS_A_WISH,
        ),
        (rf"ya no ({SUBJUNCTIVE})s( .+)", "Quiere que el agente no {}", _LIFTS_A_WISH),
    )
]
_RESUMING = pattern(r"^start | (?:now|again)$")


def lifted_wish_in(clause: str, evidence: Span) -> Candidate | None:
    for said, wording, value in _LIFTINGS:
        if found := said.fullmatch(unaccented(clause).replace("’", "'")):
            wish = "".join(clause[slice(*span)] for span in found.regs[1:])
            bare = _RESUMING.sub("", unaccented(wish))
            topic, wished = topic_of_wish(bare)
            if not topic or not is_only_a_manner(bare):
                return None
            text = as_sentence(wording.format(_as_remembered(wish)))
            return Candidate(
                MemoryKind.FACT, text, evidence, tags=(INSTRUCTION,), topic=topic, value=value.format(wished)
            )
    return None


def _as_remembered(wish: str) -> str:
    wish = re.sub(r"(?<=[aei]r)me\b", "le", wish[0].lower() + wish[1:])
    return their(wish.replace("your ", ""))
