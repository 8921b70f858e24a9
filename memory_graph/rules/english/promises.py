"""Recognise an English promise and say who made it."""

import re

from memory_graph.model.vocabulary import Role
from memory_graph.rules.english.grammar import spelled_out, their, third_person
from memory_graph.rules.english.words import DELIVERY_VERBS, VERBS
from memory_graph.rules.patterns import any_of, as_sentence, own_word, pattern

_ASSURANCE = r"(?:(?:definitely|also|personally|certainly|then|just|now|go ahead and|(?:make|be) sure to) )*"
_PROMISE = pattern(
    r"(?:I|we|(?P<staff>(?:our|my) (?:\w+ )?(?:team|colleague|technician|courier)"
    r"|someone(?: from [\w ]+?)?)) (?:(?P<sworn>(?:promise|swear|guarantee)(?: you)?,? (?:to"
    r"|(?:that )?(?:I|we) will))"
    rf"|will|shall|(?P<intended>(?:am|are) going to)) {_ASSURANCE}(?P<action>.+?)(?P<oath>,? (?:I )?promise)?"
)
_DELIVERY = (
    rf"(?:{any_of(DELIVERY_VERBS)}|(?:drop|pick) [\w ]{{1,30}} (?:off|up)|give you a (?:call|ring)"
    r"|(?:pass|share|raise|flag) [\w ]{1,30} (?:on|along|to|with) (?:to|our|the|my)"
    r"|have (?:our|a|the|someone) [\w ]{0,20}(?:call|contact|email)"
    r"|(?:have|get) (?:the|your|it|a) [\w ]{0,30}(?:ready|to you|sent|shipped|delivered|fixed|sorted))\b"
)
# After "and", only an object shows that "email" or "order" is a verb.
_DELIVERS = pattern(rf"^{_DELIVERY}|\band (?:then )?(?=\w+ (?:you|it|the|your|an?|back|up)\b){_DELIVERY}")
# From an agent this is a promise, and from a user a way to end the talk.
_UPDATES = pattern(
    r"let (?:you|(?:our|the) [\w ]{1,20}) know(?! (?:what|how|my|which)\b)|keep you (?:posted|updated"
    r"|informed)|update you"
)
_NO_UNDERTAKING = pattern(r"(?:not|never|probably|maybe|perhaps|likely|try|need|require|want|have to)\b")
_FILLER = pattern(
    r"(?:be|see|think|have|take|go|wait|keep|leave|pass|stick|miss|feel|know|do my|talk|speak|catch|chat|love"
    r"|enjoy|turn|sleep|use|remember|bear|move|fly|retire|watch|play|start|continue|get)\b"
)
# In "make the most of tonight" the day is the topic, and no deadline.
_ABOUT_A_DAY = pattern(r"\b(?:of|about) (?:today|tonight|tomorrow|this \w+)")
# What is reported or looked into is the trouble that the conversation is about.
_THE_MATTER = pattern(
    r"^(escalate|report|look into|investigate|follow up on|pass|raise|flag|share|get|forward(?= \w+ to (?:our|the)))"
    r" (?:this|that|it)(?=$| (?:to|with|and|by|on|along|for|fixed|sorted|today|tomorrow|right|as)\b)"
)
_IDIOM = pattern(
    r"call it|pay (?:attention|by|with|in cash|cash)\b(?!.*\bday)|bring (?:it|that) up|sign off|return (?:to|an?)\b"
)
_OUR, _YOUR, _YOU = own_word("my|our"), own_word("your"), own_word("you")
_SUBJECT_YOU = own_word(r"you (\w+)")


def read_promise(clause: str, speaker: Role, *, has_deadline: bool) -> str | None:
    found = _PROMISE.fullmatch(spelled_out(clause))
    if not found:
        return None
    if found["staff"] and speaker is Role.USER:
        return None
    action = found["action"]
    if speaker is Role.ASSISTANT:
        action = _THE_MATTER.sub(r"\1 the matter", action)
    if not (found["sworn"] or found["oath"]):
        updates = speaker is Role.ASSISTANT and _UPDATES.search(action)
        delivers = updates or (_DELIVERS.search(action) and not _IDIOM.match(action))
        dated = has_deadline and not (_FILLER.match(action) or _ABOUT_A_DAY.search(action))
        if not (delivers and has_deadline if found["intended"] else delivers or dated):
            return None
        if _NO_UNDERTAKING.match(action):
            return None
    who, listener = ("user", "the agent") if speaker is Role.USER else ("agent", "the user")
    action = re.sub(r"\band (?:I |we )?will\b", "and", action)
    action = their(action) if speaker is Role.USER else their(_OUR.sub("the", action))
    action = _SUBJECT_YOU.sub(lambda you: _with_subject(listener, you), action)
    action = _YOU.sub(listener, _YOUR.sub(f"{listener}'s", action))
    action = re.sub(rf"({listener}\b(?!').* ){listener}'s", r"\1their", action)
    if found["staff"]:
        staff = _OUR.sub("the", found["staff"].lower())
        return as_sentence(f"The agent promised {staff} would {action}")
    action = f"not to {action[4:]}" if action.startswith("not ") else f"to {action}"
    return as_sentence(f"The {who} promised {action}")


def _with_subject(listener: str, you: re.Match[str]) -> str:
    verb = you[1]
    is_subject = verb in ("are", "were") or (
        verb in VERBS and not re.search(r"\b(?:let|help) $", you.string[: you.start()])
    )
    return f"{listener} {third_person(verb)}" if is_subject else you[0]
