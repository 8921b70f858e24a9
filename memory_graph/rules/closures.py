"""Notice when a clause shows that an open commitment was kept or dropped."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from memory_graph.model.vocabulary import CommitmentState, Role
from memory_graph.rules import topics
from memory_graph.rules.candidates import OpenCommitment
from memory_graph.rules.patterns import pattern, unaccented, words
from memory_graph.text.plain import plain

# Verbs that keep one another's promises: what was to be sent may have been e-mailed.
_KINDS_OF_ACT = {
    "send": r"send|sent|resen[dt]|e-?mail|mail|forward|upload|submit|ship|dispatch|deliver|post|attach"
    r"|text|shar|envi|reenvi|mand|adjunt|entreg|despach|sub|escrib|escrit",
    "pay": r"pay|paid|transfer|transfir|wir|pag|abon|deposit|ingres",
    "call": r"call|phon|r[iau]ng|llam|contact",
    "refund": r"refund|reimburs|issu|process|credit|reembols|emit|tramit|proces",
    "return": r"return|devolv|devuelt",
    "bring": r"bring|brought|drop+|tra|traj|llev",
    "book": r"book|reserv|schedul|agend",
    "finish": r"finish|complet|termin|acab",
    "do": r"do|did|done|make|made|hac|hic|hech",
}
_ENDING = r"(?:e|ed|ing|[aei]r(?:le|se|te|lo|la)?|i|o|io|[ai]d[oa]s?|[ai]mos|[ai]ste)?"
_ACTS = {kind: pattern(f"(?:{stems}){_ENDING}") for kind, stems in _KINDS_OF_ACT.items()}
_PROMISED = pattern(
    r"\b(?:promised(?: \w+){0,2}? to|will|agreed to|committed to|prometio|comprometio a|quedo en|va a)"
    r" (\w+)(.*)"
)
_KEPT = pattern(
    r"(?:(?:i|we)(?:'ve| have|ve)? (?:(?:just|already|finally|now) )*|(?:just|already) "
    r"|(?=sent|paid))(?P<verb>\w+ed|sent|paid|rang|brought|did|done|made)\b(?P<rest>.*)"
    r"|(?P<rest2>(?:the|your|my) .+?) (?:has|have|was|were|is|are)(?: now| just| already)?(?: been)?"
    r" (?P<verb2>\w+ed|sent|paid|done|made)\b.*"
    r"|(?:(?:ya|ayer|hoy|por fin|recien|esta manana) )*(?:(?:te|le|se|les|l[oa]s?) )*(?:(?:he|hemos|acabo de"
    r"|acabamos de) (?P<verb3>\w+)|(?P<verb4>\w+(?:[ei]|[ai]mos)))\b(?P<rest3>.*)"
    r"|(?P<rest4>(?:el|la|los|las|tu|su) .+?) (?:ya )?(?:esta|estan|fue|ha sido|quedo|se ha)"
    r" (?P<verb5>\w+(?:[ai]d|ch)[oa]s?)\b.*"
)
_RECEIVED = pattern(
    r"(?:(?:i|we)(?:'ve| have)? )?(?:(?:just|already|finally) )*(?:got|received) (?P<rest>.+)"
    r"|(?P<rest2>(?:the|your|my) .+?) (?:has |have |just |finally )*(?:arrived|came through)\b.*"
    r"|(?:ya )?(?:me |nos )?(?:recibi|recibimos|he recibido|llego|llegaron|ha llegado) (?P<rest3>.+)"
    r"|(?P<rest4>(?:el|la|los|las) .+?) (?:ya )?(?:me )?(?:llego|llegaron)\b.*"
    r"|(?:here (?:is|are)|here'?s|aqui (?:tienes?|estan?|van?)|(?:te |le )?adjunto) (?P<rest5>.+)"
    r"|you(?:'ve| have)? (?:(?:just|already|finally) )*(?P<verb>\w+ed|sent|paid) (?P<rest6>.+)"
    r"|ya (?:me|nos) (?:l[oa]s? )?(?P<verb2>\w+[ai]ste) (?P<rest7>.+)"
)
_DROPPED = pattern(
    r"(?:(?:i|we)(?:'m| am|'re| are)? (?:won'?t|will not|can'?t|cannot|can no longer|not going to|no longer"
    r"|not|(?:have )?decided not to)(?: be able to| going to| be)?"
    r"|(?:you )?(?:don'?t|do not|no longer) (?:need|have) to|(?:there'?s )?no need to|don'?t bother"
    r"|(?:al final |ya )*no (?:(?:te|le|l[oa]s?) )*(?:voy a poder|voy a|vamos a|podre|podremos"
    r"|hace falta que(?: me)?|es necesario que(?: me)?)) (?P<verb>\w+)(?P<rest>.*)"
    r"|(?:never ?mind|forget(?: about)?|no need for|(?:please )?cancel|(?:i|we) (?:no longer|don'?t) need"
    r"|olvida(?:te de| lo del?)?|olvidate del|ya no (?:necesito|quiero|hace falta)) (?P<rest2>.+)"
)
_POSTPONED = pattern(
    r"\b(?:yet|until|till|before|today|tonight|tomorrow|right now|todavia|aun|hasta|antes|hoy|manana)\b"
)
# Reads the text as written, because "envíe" is an imperative and "envié" is done.
_NOT_DONE = pattern(
    r"\b(?:not|no|nothing|nada|wrong|half|mitad|equivocad[oa]|envíe|(?<!esta )(?<!la )ma[nñ]ana|por favor)\b"
    r"|n['’]t"
)
_AFTER_THE_OBJECT = pattern(
    r"\b(?:by|on|in|at|to|for|from|with|before|within|when|once|as|and|para|por|en|con|antes|cuando|y"
    r"|el \d)\b.*"
)
_NOT_A_THING = frozenset(
    words(
        "you your user user's agent agent's usuario agente it them that back over up off tu te le lo me"
        " after just already earlier eso morning"
    )
)


@dataclass(frozen=True, slots=True)
class Task:
    """What an open commitment promises: a kind of act and the words for its object."""

    commitment: OpenCommitment
    act: str
    things: frozenset[str]


def task_of(commitment: OpenCommitment) -> Task:
    text = plain(commitment.text[:500])
    found = _PROMISED.search(text)
    # A model may have worded it in its own way, with no "promised to".
    verb, rest = (found[1], found[2]) if found else ("", text)
    if not found and (
        act := next((word for word in re.finditer(r"\w+", text) if _act(word[0]) in _ACTS), None)
    ):
        verb, rest = act[0], text[act.end() :]
    return Task(commitment, _act(verb), _things(rest))


def closure_in(clause: str, speaker: Role, tasks: Sequence[Task]) -> tuple[str, CommitmentState] | None:
    """The one commitment that the clause closes, and how. When several fit equally, none is closed."""
    bare = unaccented(clause).replace("’", "'")
    dropped = None if _POSTPONED.search(bare) else _DROPPED.fullmatch(bare)
    received = _RECEIVED.fullmatch(bare)
    found = dropped or received or _KEPT.fullmatch(bare)
    if not found or (not dropped and _NOT_DONE.search(clause)):
        return None
    verb, things = _group(found, "verb"), _things(_group(found, "rest"))
    is_own = bool(re.match(r"(?i)here|aqui|(?:te |le )?adjunto", bare)) if received else not dropped
    scores = {}
    for task in tasks:
        by_promiser = task.commitment.promised_by is speaker
        if (is_own and not by_promiser) or (received and not is_own and by_promiser):
            continue
        same_act = bool(verb) and _act(verb) == task.act
        shared = things & (task.things | {task.act})
        if shared and (same_act or not verb or _act(verb) in ("do", "finish", "refund")):
            if not (things - shared and task.things - shared):
                scores[task.commitment.id] = len(shared)
        elif same_act and not things:
            scores[task.commitment.id] = 0
    best = [commitment_id for commitment_id, score in scores.items() if score == max(scores.values())]
    state = CommitmentState.ABANDONED if dropped else CommitmentState.DONE
    return (best[0], state) if len(best) == 1 else None


def telling_words(vocabulary: Iterable[str], tasks: Sequence[Task]) -> set[str]:
    """Returns those of these plain words that name a task's act or object. A clause with none closes no task."""
    named = {word for task in tasks for word in re.findall(r"\w+", " ".join((task.act, *task.things)))}
    return {word for word in vocabulary if not named.isdisjoint(_readings(word))}


@lru_cache(maxsize=50_000)
def _readings(word: str) -> tuple[str, ...]:
    return word, topics.key(word), _act(word)


def _group(found: re.Match[str], name: str) -> str:
    return next((text for group, text in found.groupdict().items() if text and group.startswith(name)), "")


def _act(verb: str) -> str:
    verb = plain(verb)
    spellings = (verb, re.sub(r"gue$", "ge", verb), re.sub(r"([pt])\1ed$", r"\1ed", verb))
    return next((kind for kind, forms in _ACTS.items() if any(map(forms.fullmatch, spellings))), verb[:4])


def _things(text: str) -> frozenset[str]:
    return frozenset(topics.key(_AFTER_THE_OBJECT.sub("", text)).split()) - _NOT_A_THING
