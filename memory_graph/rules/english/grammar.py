"""Read an English clause: find its subject, bare its predicate, and turn it into the third person."""

import re

from memory_graph.rules.completeness import runs_on
from memory_graph.rules.english.words import (
    ADVERB,
    IRREGULAR_PAST,
    MONTH,
    NUMBER,
    PEOPLE,
    RELATIVE,
    SCHEDULE,
    VERBS,
    WEEKDAY,
)
from memory_graph.rules.patterns import NAME, as_sentence, own_word, pattern, unaccented
from memory_graph.rules.predicates import Predicate

_SPELLED_OUT = [
    (pattern(rf"\b(?<![@/])(?<!\w\.)(?:{short})(?![\w@/]|\.\w)"), full)
    for short, full in [
        (r"i'?m", "I am"),
        (r"i'?ve", "I have"),
        (r"^ill(?= \w)", "I will"),
        (r"can'?t|can not", "cannot"),
        (r"won'?t", "will not"),
        (r"(do|does|did|is|are|was|were|have|has|had|would|could|should)n'?t", r"\1 not"),
        (r"(\w+)'ll", r"\1 will"),
        (r"(\w+)'re", r"\1 are"),
        (r"(\w+)'ve", r"\1 have"),
        (r"(\w+)'d", r"\1 would"),
        (r"^(he|she|my \w+)'s (got|been|gone)", r"\1 has \2"),
        (r"^(he|she|(?:my|his|her) (?:name|birthday|budget|email|number|address))'s", r"\1 is"),
        (r"^(my \w+)'s(?= (?:an?|allergic|called|named|afraid|vegan|vegetarian|\d+)\b)", r"\1 is"),
        (r"(have|has) got(?= (?:an?|no|two|three|four|\d+)\b| (?!\w+ed\b|to\b))", r"\1"),
        (r"gonna", "going to"),
        (r"i(?!-\w)", "I"),
    ]
]
FRONTED = (
    rf"(?:yesterday|today|tomorrow|tonight|(?:last|next|this) (?!time)\w+|(?:about |a )?\w+ (?:of )?\w+ ago"
    rf"|(?:on|by) {WEEKDAY}|(?:back )?(?:in|since) (?:\d{{4}}|{MONTH}(?: \d{{4}})?)|in {NUMBER} \w+s"
    rf"|on {MONTH} \d+\w*|{SCHEDULE}|these days|nowadays|at (?:home|work))(?: morning| night| evening)?"
)
_FRONTED = pattern(rf"({FRONTED}),? (?=(?:I|we|my|our)\b)")
_DESCRIBED = (
    r"(?:(?:\w+[- ]years?[- ]old|\w+est|older|younger|little|big|baby|best|new|old|twin|teenage|elderly|two"
    r"|three|next-door|late) )"
)
RELATION = (
    rf"(?:my|our) (?P<about>{_DESCRIBED}{{0,2}}(?:{RELATIVE}|eldest|oldest"
    rf"|youngest)(?: and (?:my )?{PEOPLE})?(?:,? (?!I\b){NAME},?)?)"
)
_TOGETHER = pattern(rf"(?:{RELATION} and I|me and my (?P<other>{RELATIVE})) ")
_SUBJECT = pattern(rf"(?:(?P<self>I|we)|{RELATION}(?P<owns>'s)?) ")
_ADVERBS = pattern(rf"(?:(?:{ADVERB}|never|no longer) )*")
_AUXILIARY = r"(?:am|is|are|do|does|have|has|can)"
_INNER_ADVERBS = pattern(rf"^((?:{_AUXILIARY} )?(?:not )?(?:been )?)(?:{ADVERB} )+")
_INTENSIFIER = pattern(
    r"^be (?:(?:very|super|severely|highly|extremely|mildly|slightly|deathly|strictly|fully|happily|pretty)"
    r" )+"
)
_NEGATION = pattern(
    r"^(?:(?:do|does) not |never |no longer )|(?<=^be )(?:not|no longer) |(?<=^have )(?:no (?!longer)"
    r"|never (?=liked|enjoyed|eaten|smoked))"
)
_ENDED = pattern(r"\bno longer\b|\bany ?more\b|\bany longer\b")
_GIVEN_UP = pattern(
    r"(?:have )?(?:(?:stopped|quit) (?=\w+ing\b)|(?:quit|gave up|given up|cut out) (?!(?:my|the|at|on|in|for|an?)\b))"
)
_HABITUAL = pattern(
    rf"\b(?:usually|always|normally|often|generally|typically|rarely|never|only(?= (?:use|wear|buy))|{SCHEDULE})\b"
)
_LASTING = pattern(r"\b(?:for (?:\w+ ){0,4}(?:years?|months|ages|decades?)|since|all my life|always)\b")
_MISCONJUGATED = pattern(
    rf"(?:{ADVERB} )*(?:(?!was|always|sometimes)\w+[^s]s\b|have (?:always|never) (?:like|love)\b|be\b)"
)
_THIRD_PERSON = {"am": "is", "are": "is", "have": "has", "were": "was", "do": "does", "go": "goes"}
_UNCHANGED = pattern(
    rf"{IRREGULAR_PAST}|\w+[^e]ed|can|cannot|will|would|could|should|must|may|might|is|has|cut"
)
_PRONOUNS = {
    **{"i am": "they are", "i was": "they were", "i": "they", "me": "them", "my": "their"},
    **{"of mine": "of theirs", "is mine": "is theirs", "are mine": "are theirs"},
    **{"myself": "themselves", "we": "they", "us": "them", "our": "their", "ourselves": "themselves"},
}
_PRONOUN = own_word("|".join(_PRONOUNS))
_MY, _ME = own_word("my"), own_word("me")


def spelled_out(clause: str) -> str:
    """The clause with contractions opened and any leading time moved to the end."""
    clause = clause.replace("’", "'")
    if fronted := _FRONTED.match(clause):
        clause = f"{clause[fronted.end() :]} {fronted[1][0].lower()}{fronted[1][1:]}"
    for short, full in _SPELLED_OUT:
        clause = short.sub(full, clause)
    return clause


def third_person(verb: str) -> str:
    verb = verb.lower()
    if verb in _THIRD_PERSON or _UNCHANGED.fullmatch(verb):
        return _THIRD_PERSON.get(verb, verb)
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|z)$", verb) else "s")


def their(text: str) -> str:
    return _PRONOUN.sub(lambda found: _PRONOUNS.get(found[0].lower(), found[0]), text)


def read(clause: str) -> Predicate | None:
    statement = _read(spelled_out(clause))
    return None if statement is None or runs_on(statement.core) else statement


def _read(clause: str) -> Predicate | None:
    if together := _TOGETHER.match(unaccented(clause)):
        other = clause[slice(*together.span("about" if together["about"] else "other"))]
        predicate = clause[together.end() :]
        return _statement(f"The user and their {other} {their(predicate)}", predicate)
    subject = _SUBJECT.match(unaccented(clause))
    predicate = clause[subject.end() :] if subject else ""
    if subject and subject["self"]:
        if _MISCONJUGATED.match(predicate):
            return None
        if subject["self"].lower() == "we" and re.match(r"are an? ", predicate):
            return _statement(f"The user's household {their(_conjugated(predicate))}", predicate)
        return _statement(their(_conjugated(predicate)), predicate)
    if not re.match(r"(?i)(?:my|our) \w", clause):
        return None
    # "Their" would be heard as the relative's, so the user is named again.
    rest = _MY.sub("the user's", _ME.sub("the user", clause.partition(" ")[2]))
    text = f"The user's {their(rest)}"
    if subject and not subject["owns"]:
        return _statement(text, predicate, subject["about"])
    attribute = predicate if subject else clause.partition(" ")[2]
    return Predicate(as_sentence(text), f"my {unaccented(attribute)}", subject["about"] if subject else None)


def _conjugated(predicate: str) -> str:
    adverbs = _ADVERBS.match(predicate)
    lead = adverbs[0] if adverbs else ""
    verb, _, rest = predicate[len(lead) :].partition(" ")
    lead = re.sub(r"(?i)\b(?:actually|honestly|also|just|both|all|even|basically|much) ", "", lead)
    rest = re.sub(r"^(?:actually|also|both|all|personally) ", "", rest)
    return f"{lead}{third_person(verb)} {rest}"


def _statement(text: str, predicate: str, about: str | None = None) -> Predicate:
    core = _INNER_ADVERBS.sub(r"\1", _INNER_ADVERBS.sub(r"\1", unaccented(predicate)))
    core = _INTENSIFIER.sub("be ", _with_bare_verb(core))
    habitual, ended = bool(_HABITUAL.search(predicate)), bool(_ENDED.search(predicate))
    core, negations = _NEGATION.subn("", core, count=1)
    if negations:
        core = _with_bare_verb(_INNER_ADVERBS.sub(r"\1", core))
    if given_up := _GIVEN_UP.match(core):
        habit = core[given_up.end() :]
        core = _with_bare_verb(habit) if re.match(r"\w+ing\b", habit) else f"consume {habit}"
        negations, ended, habitual = 1, True, True
    elif (negations or _LASTING.search(predicate)) and (
        perfect := re.match(r"have (?:been (?=\w+ing\b)|(?=been|had|\w+ed))", core)
    ):
        core, habitual = _with_bare_verb(core[perfect.end() :], participle=True), True
    return Predicate(as_sentence(text), core, about, bool(negations), ended, habitual or ended)


def _with_bare_verb(predicate: str, *, participle: bool = False) -> str:
    verb, space, rest = predicate.partition(" ")
    verb = verb.lower()
    irregular = {"am": "be", "is": "be", "are": "be", "has": "have"}
    if participle:
        irregular |= {"been": "be", "had": "have"}
    stem = re.sub(r"(?:ing|ed|es|s)$" if participle else r"(?:ing|es|s)$", "", verb)
    positions = (verb, stem, stem + "e", stem[:-1], stem[:-1] + "y") if stem != verb else ()
    return irregular.get(verb, next((guess for guess in positions if guess in VERBS), verb)) + space + rest
