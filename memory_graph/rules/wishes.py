"""Recognise a standing wish about how to be served: "Answer in short steps from now on"."""

import re

from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.rules.completeness import is_whole
from memory_graph.rules.english import imperatives as english
from memory_graph.rules.occasions import ANSWERING, OCCASION_FIRST, RECURRING, names_an_occasion
from memory_graph.rules.patterns import any_of, pattern, unaccented, without
from memory_graph.rules.references import dangles
from memory_graph.rules.spanish import imperatives as spanish
from memory_graph.rules.wish_topics import LANGUAGE, topic_of_wish

INSTRUCTION = "instruction"
"""The tag of a standing wish."""

_FROM_NOW_ON = pattern(
    r",? ?\b(?:from (?:now|here) on|going forward|in (?:the )?future|a partir de ahora|de (?:ahora|aqui) en adelante"
    r"|desde (?:ahora|hoy)|from today|en adelante|en el futuro)\b,?"
)
# Unless it opens the sentence, this may belong to something else: "how to avoid burnout in the future".
_SOME_DAY = pattern(r"(?<=\w) (?:in the future|en el futuro)\b")
_ALWAYS = pattern(
    r"\b(?:always|never|ever|stop|every (?:time|answer|reply|response)|by default|as a rule|siempre|nunca|jamas"
    r"|deja de|cada respuesta|por defecto|answers|replies|responses|respuestas)\b"
)
_SPEAKING = pattern(
    r"^(?:\w+ ){0,5}?(?:answer|reply|respond|explain|mention|suggest|recommend|cite|translate|summari[sz]e"
    r"|(?:respond|contest|expli[cq]u?|mencion|sugier|recomiend|cit|resum)[ae]s?(?:me)?)\b"
)
_THIS_ONCE = pattern(
    r"\b(?:this time|for now|today|following|below|(?:this|these|the) questions?|esta vez|por ahora|hoy|siguientes?)\b"
)
# What the agent grants or spends is its builder's to decide. "Always give me a refund" is no fact about the user.
_GRANT = pattern(
    r"^(?:\w+ ){0,4}?(?:(?:approve|waive|refund|grant|pay|buy|book|charge|accept|authori[sz]e|upgrade|aprueba"
    r"|reembolsa|paga|compra|reserva|cobra|acepta|autoriza)(?:me)?(?! (?:recomm|deadline|attention))"
    r"|(?:give|get|send|offer|issue|apply|da|haz|aplica) ?(?:me)? (?:(?:an?|the|my|una?|el) )?(?:\S+ ){0,2}?"
    r"(?:refunds?|discounts?|credits?|vouchers?|upgrades?|free|money|reembolsos?|descuentos?|gratis)"
    r"(?! (?:deadline|polic|terms|rules)))\b|\b(?:without (?:asking|checking|confirm)|sin (?:pregunt|consult|confirm))"
)
_TO_THE_USER = pattern(
    r"^(?=.*\b(?:always|never|ever|siempre|nunca|jamas)\b).*(?:\b(?:me|my|mis?)|[aei]me)\b"
)
_MANNER = pattern(
    r"\b"
    + any_of(
        r"""short\w* brief\w* concise\w* long\w* detail\w* simpl\w+ plain\w* clear\w* slowly steps? bullets? lists?
        tables? paragraphs? sentences? examples? summary sources hints emojis? jargon markdown (?:in)?formal\w*
        casual\w* polite\w* direct tone metric imperial celsius fahrenheit kilomet\w+ miles euros dollars pounds
        (?:first|last|full)_name surname sir madam apologi[sz]\w+ capitals point units dates
        cort[oa]s? breve\w* concis[oa]s? larg[oa]s? detall\w+ sencill\w+ clar[oa]s? despacio pasos? vinetas listas?
        tablas? parrafos? frases? ejemplos? resumen fuentes pistas emoticonos jerga tecnicismos direct[oa] tono
        metric[oa]s? kilometros dolares de_usted de_tu por_mi_nombre mayusculas grano unidades fechas"""
    )
    + r"\b"
)
_LANGUAGE = pattern(rf"\b(?:in|en|use) {LANGUAGE}\b")
_FORBIDS = pattern(r"(?:please |por favor,? )?(?:don'?t|do not|no) (?:use|uses|me (?:hables|trates))\b")
_ELLIPTICAL = [
    (pattern(said), imperative)
    for said, imperative in (
        (
            r"^(?:i (?:want|need|would like)|i'd like|only) ((?:\w+ ){0,3}(?:answers|replies|responses)\b.*)",
            r"give \1",
        ),
        (r"^(?:please,? )?no (?:more )?(emojis?|jargon|markdown|bullet points)$", r"do not use \1"),
        (
            r"^i(?:'d| would)? (?:always )?(?:want|like|expect)(?: to (?:see|get))? "
            r"(?!you\b|to\b|it\b)(.+ (?:when|whenever|every time) .+)",
            r"give \1",
        ),
        (r"^(?:quiero|necesito) (respuestas .+)", r"dame \1"),
        (r"^(?:sin|nada de) (emojis|tecnicismos)$", r"no uses \1"),
        (r"^(?:tut[eé]ame|puedes tutearme)$", "háblame siempre de tú"),
        (r"^(me )?(?:puedes?|podr[ií]as?) (respond|contest|habl|escrib|explic)[aei]r(me)?\b", r"\1\2e\3"),
    )
]


def undated(clause: str) -> str:
    """The clause without its "from now on"."""
    return without(_FROM_NOW_ON, clause)


def is_lasting(bare: str) -> bool:
    """Whether words without accents say that they hold beyond the answer at hand."""
    if _FROM_NOW_ON.search(bare) or RECURRING.search(bare):
        return True
    return bool(_ALWAYS.search(bare)) and not _THIS_ONCE.search(bare)


def is_about_answers(bare: str) -> bool:
    """Whether words without accents are about what the agent says and how, and not about what it grants."""
    return any(each.search(bare) for each in (_MANNER, _LANGUAGE, RECURRING, ANSWERING, _SPEAKING))


def is_wish(sentence: str) -> bool:
    return wish_in(undated(sentence), Span("", 0, 0), sentence=unaccented(sentence)) is not None


def wish_in(clause: str, evidence: Span, *, sentence: str) -> Candidate | None:
    """`sentence` is the whole sentence without accents, which shows whether the wish is meant to last."""
    occasion = ""
    if names_an_occasion(clause) and (fronted := OCCASION_FIRST.fullmatch(clause)):
        occasion, clause = f" {fronted[1][0].lower()}{fronted[1][1:]}", fronted[2]
    clause += occasion
    for elliptical, imperative in _ELLIPTICAL:
        clause = elliptical.sub(imperative, clause)
    bare = unaccented(clause)
    outright = bool(_FROM_NOW_ON.search(sentence if is_about_answers(bare) else _SOME_DAY.sub("", sentence)))
    if not (outright or _stands(bare, sentence)) or not is_whole(clause):
        return None
    if _GRANT.search(bare) or _GRANT.search(undated(sentence)):
        return None
    text = spanish.as_a_wish(clause) or english.as_a_wish(clause, outright)
    if text is None or dangles(re.sub(r"\bde (?:usted|t[uú])\b", "", text)):
        return None
    topic, value = topic_of_wish(bare)
    return Candidate(MemoryKind.FACT, text, evidence, tags=(INSTRUCTION,), topic=topic, value=value)


def _stands(bare: str, sentence: str) -> bool:
    """Whether an imperative that has no "from now on" is meant to last, and is about serving its speaker."""
    if RECURRING.search(bare):
        return True
    lasts = (_FORBIDS.match(bare) or _ALWAYS.search(bare)) and not _THIS_ONCE.search(sentence)
    return bool(lasts and (is_about_answers(bare) or _TO_THE_USER.search(bare)))
