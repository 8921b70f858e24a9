"""Cut a sentence between its policies.

A wrong cut changes what a policy says, and a missed one only leaves two in a note, so doubt means no cut.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from memory_graph.rules.lessons import grammar
from memory_graph.rules.lessons.chatter import after_fillers
from memory_graph.rules.lessons.leaning import dangles
from memory_graph.text.language import Language

_JOINT = re.compile(r"(?:[,;] | )(?:and|y|plus)(?: also| ademas)?,? |[,;] ")
_QUOTED = re.compile(r"\"[^\"]{0,300}\"|“[^“”]{0,300}”|«[^«»]{0,300}»|\([^()]{0,300}\)")
_DAY = (
    r"(?:\w+days?|weekends?|tomorrow|lunes|martes|miercoles|jueves|viernes|sabados?|domingos?"
    r"|festivos|hoy|manana"
    r"|fines de semana)\b"
)
_SCENE = re.compile(
    rf"(?:{'|'.join(sorted(grammar.PREPOSITIONS - {'a'}))}|next|this) |(?:(?:los|el|este) )?{_DAY}"
)
_ANY_DAY = re.compile(rf"\b{_DAY}")
_HOURS = re.compile(r"(?:we (?:close|open) at|(?:cerramos|abrimos) a las?) ")
_SAME_WE = re.compile(
    r"(?:don'?t|do not|never|can't|cannot|won't) (?!on\b|by\b|in\b|at\b|for\b)\w"
    r"|(?:(?:only|always) )?(?:accept|deliver|sell|provide|allow) \w"
)
_TWO_SUBJECTS = re.compile(
    r"(?:(?:los|las) )?(?:refunds|returns|exchanges|orders|deliveries|shipping|delivery|cambios|devoluciones"
    r"|reembolsos|envios|pedidos) (?:and|y) "
)
_BARGAIN = re.compile(
    r"(?:buy|spend|order|book|bring|pay|refer|subscribe|sign up|compra|gasta|reserva|trae) "
)
_REPORTING = grammar.word_set("say tell explain mention remind dile diles di")
_LOOK_AHEAD = 160


@dataclass(frozen=True, slots=True)
class PolicySpan:
    start: int
    end: int
    # The words that it shares with the policy before: the "we" of "we take cards and never take cheques".
    subject: str = ""


@dataclass(slots=True)
class _Clause:
    """What is known of the clause being read, so that no word of it has to be read twice."""

    start: int
    opening: str
    is_command: bool
    subject: str = ""
    length: int = 0
    has_verb: bool = False
    is_subordinated: bool = False
    names_a_day: bool = False


def policies_in(words: str, language: Language) -> Iterator[PolicySpan]:
    """The policies of one plain sentence."""
    words = _QUOTED.sub(lambda quote: "_" * len(quote[0]), words)
    found = list(grammar.WORD.finditer(words))
    starts, tokens = [word.start() for word in found], [word[0] for word in found]
    clause = _clause_at(words, 0, language)
    read = 0
    for joint in _JOINT.finditer(words):
        if joint.start() < clause.start:
            continue
        reached = bisect_left(starts, joint.start())
        for at in range(read, reached):
            if starts[at] >= clause.start:
                clause.length += 1
                clause.has_verb |= grammar.is_verb(tokens, at, language)
                clause.is_subordinated |= tokens[at] in grammar.SUBORDINATORS or tokens[at] in _REPORTING
                clause.names_a_day |= bool(_ANY_DAY.match(tokens[at]))
        read = reached
        start = after_fillers(words, joint.end(), min(len(words), joint.end() + _LOOK_AHEAD))
        following = _clause_at(words, start, language)
        if _may_end(clause, joint[0], following) and _stands_alone(following, clause, joint[0], language):
            yield PolicySpan(clause.start, joint.start(), clause.subject)
            if _shares_we(clause, following):
                following.subject, following.is_command, following.has_verb = "we ", False, True
            clause = following
    yield PolicySpan(clause.start, len(words), clause.subject)


def _clause_at(words: str, start: int, language: Language) -> _Clause:
    opening = words[start : start + _LOOK_AHEAD]
    return _Clause(start, opening, grammar.is_command(grammar.WORD.findall(opening)[:4], language))


def _shares_we(clause: _Clause, following: _Clause) -> bool:
    return bool((clause.subject or clause.opening.startswith("we ")) and _SAME_WE.match(following.opening))


def _may_end(clause: _Clause, joint: str, following: _Clause) -> bool:
    """Whether the clause is whole, and nothing in it still governs what follows."""
    # Four words before "and we" are a clause, even if their verb is not a known one.
    precedes_we = joint != ", " and following.opening.startswith("we ") and clause.length >= 4
    if not (clause.has_verb or clause.is_command or precedes_we) or _BARGAIN.match(clause.opening):
        return False
    if _is_conditional(clause):
        return _is_conditional(following) and joint[0] in ",;" and joint != ", "
    if joint.startswith(";"):
        return True
    if clause.is_subordinated:
        return False
    if _SCENE.match(clause.opening):
        return bool(_SCENE.match(following.opening))
    # "We open at 10 on Sundays and we close at 2" is all about Sundays.
    return not (
        clause.names_a_day and _HOURS.match(following.opening) and not _ANY_DAY.search(following.opening)
    )


def _stands_alone(following: _Clause, clause: _Clause, joint: str, language: Language) -> bool:
    opening = following.opening
    if dangles(opening, language) or re.match(r"(?:but|pero|so|asi que|not|ni)\b", opening):
        return False
    if _is_conditional(following):
        return joint != ", " and bool(re.search(r"\w, \w| (?:we|then) ", opening[8:]))
    if joint == ", ":
        # Up to the next comma only, or "bikes, tents, parking is free" would be cut at its first.
        opening = opening.partition(", ")[0]
    elif _shares_we(clause, following):
        return True
    if subjects := _TWO_SUBJECTS.match(opening):
        opening = opening[subjects.end() :]
    words = grammar.WORD.findall(opening)
    if following.is_command:
        # After a statement, "and offer a call" may still be about its subject.
        unmistakable = words[0] in ("always", "never", "siempre", "nunca", "no")
        return (clause.is_command or unmistakable) and grammar.opens_plain_command(words, language)
    return grammar.opens_statement(words, language)


def _is_conditional(clause: _Clause) -> bool:
    return clause.opening.partition(" ")[0] in grammar.CONDITIONS
