"""Decide whether a clause states a durable fact, and word it."""

import re
from dataclasses import replace
from datetime import datetime

from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules import topics
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.rules.completeness import is_whole
from memory_graph.rules.english import facts as english_facts
from memory_graph.rules.english import grammar as english
from memory_graph.rules.english.words import MONTH
from memory_graph.rules.patterns import pattern, unaccented
from memory_graph.rules.predicates import Needs, Predicate, Rule
from memory_graph.rules.references import dangles, names_a_stranger
from memory_graph.rules.shorthand import in_full
from memory_graph.rules.spanish import facts as spanish_facts
from memory_graph.rules.spanish import grammar as spanish
from memory_graph.rules.spanish.words import MONTH as MES
from memory_graph.text.dates import due_date, resolve_dates

_LANGUAGES = ((english.read, english_facts.RULES), (spanish.read, spanish_facts.RULES))
_PASSING = pattern(
    r"\b(?:today|tonight|tomorrow|this (?:morning|afternoon|evening|week|time)|for now|for once"
    r"|hoy(?! en dia)|(?<!la )(?<!de )(?<!cada )manana|esta (?:manana|tarde|noche|semana|vez))\b"
)
_UNSURE = pattern(
    r"\b(?:maybe|perhaps|probably|might|hopefully|someday|one day|quizas?|tal vez|a lo mejor|probablemente"
    r"|algun dia)\b"
)
_IRONY = re.compile(r"[🙄🙃😒]| /s\b")
_DATED = pattern(rf"\b(?:(?:19|20)\d\d|{MONTH}|{MES}|last \w+|ago|pasad[oa])\b")
# "Vive aquí hace dos años" means since then, not then.
_STILL_GOING = pattern(
    r"^((?:ahora |no )?(?:vive|trabaja|es|está|tiene|juega|estudia|fuma|come)\b.*?)(?<! desde)(?= hace \w+"
    r" (?:años?|meses))"
)
ADDITION = pattern(r"\b(?:also|too|as well|another|second|on the side|tambien|ademas|otr[oa])\b")
# One can have several of most relatives, and then no question about "my sister" has a single answer.
_ONLY_ONE = frozenset(["wife", "husband", "partner", "mother", "father", "girlfriend", "boyfriend"])
# The main part of these answers is the answer; the rest is detail.
_HEADED = frozenset(["residence", "origin", "employer", "occupation", "name"])


def fact_in(
    clause: str, evidence: Span, said_at: datetime, *, context: str = "", is_answer: bool = False
) -> Candidate | None:
    """Returns the fact that a clause states.

    `context` is the clause with the few words around it, where an "also" may have been. A denial that
    `is_answer` is always worth keeping, since the agent asked.
    """
    clause = in_full(clause)
    if _UNSURE.search(unaccented(clause)) or names_a_stranger(clause) or not is_whole(clause):
        return None
    for read, rules in _LANGUAGES:
        statement = read(clause)
        if statement is None:
            continue
        if is_answer and statement.negated:
            statement = replace(statement, ended=True)
        for rule in rules:
            found = rule.pattern.match(statement.core)
            if found and (fact := _fact(statement, rule, evidence, said_at)):
                if dangles(fact.text) or ("taste" in rule.tags and _IRONY.search(context)):
                    return None
                topic, value = _answer(statement, rule, found)
                if not topic or (value not in ("yes", "no") and ADDITION.search(unaccented(context))):
                    return fact
                return replace(fact, topic=topic, value=value)
    return None


def _fact(statement: Predicate, rule: Rule, evidence: Span, said_at: datetime) -> Candidate | None:
    if statement.negated and (rule.value == "no" or not (rule.deniable or statement.ended)):
        return None
    is_state = rule.needs in (Needs.NOTHING, Needs.HABIT) and not statement.ended
    text = _STILL_GOING.sub(r"\1 desde", statement.text) if is_state else statement.text
    text = resolve_dates(text, said_at, upcoming=rule.needs is Needs.COMING_DATE)
    expires_at = due_date(statement.text, said_at) if rule.needs is Needs.COMING_DATE else None
    lasts = not _PASSING.search(unaccented(statement.text)) or statement.ended
    applies = {
        Needs.NOTHING: lasts,
        Needs.HABIT: lasts and statement.habitual,
        Needs.EVENT: True,
        Needs.PAST_DATE: bool(_DATED.search(text)),
        Needs.COMING_DATE: expires_at is not None,
    }
    if not applies[rule.needs]:
        return None
    tags = ("people", *rule.tags) if statement.about else rule.tags
    return Candidate(MemoryKind.FACT, text, evidence, tags=tags, expires_at=expires_at)


def _answer(statement: Predicate, rule: Rule, found: re.Match[str]) -> tuple[str | None, str | None]:
    """The question that the statement answers, and its answer, where only one can hold at a time."""
    owner = topics.key(statement.about) if statement.about else None
    if rule.topic is None or (statement.about and (owner not in _ONLY_ONE or statement.about.endswith("s"))):
        return None, None
    keys = _keys(statement, rule, found)
    topic, value = rule.topic.format_map(keys).rstrip(":"), rule.value.format_map(keys)
    value = value if rule.value in ("yes", "no") or "amount" in rule.value else topics.key(value)
    if topic in ("residence", "origin") and topics.is_country(value):
        # Living in Ecuador does not contradict living in Quito.
        topic += ":country"
    if statement.negated:
        if value != "yes" and not statement.ended:
            return None, None
        value = "no" if value == "yes" else f"not {value}"
    if value in ("yes", "no") and (times := topics.times_key(statement.core)):
        # Working on Saturdays and not working on Mondays are both true.
        topic += f" @{times}"
    return (f"{owner}/{topic}" if owner else topic, value) if value else (None, None)


def _keys(statement: Predicate, rule: Rule, found: re.Match[str]) -> dict[str, str]:
    keys = {"x": "", "y": "", "item": "", "core": topics.key(statement.core)}
    for group, words in found.groupdict().items():
        # A pattern with alternatives numbers its groups: "item", "item2".
        name = group.rstrip("23")
        if words and name == "amount":
            keys[name] = topics.amount_key(words)
        elif words:
            keys[name] = topics.head_key(words) if rule.topic in _HEADED else topics.key(words)
    keys["item"] = re.sub(r"^(?:new|nuev[oa]) | (?:new|nuev[oa])$", "", keys["item"])
    return keys | {"pair": "|".join(sorted((keys["x"], keys["y"])))}
