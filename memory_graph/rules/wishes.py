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
# What may stand before an imperative: "please make sure you", "quiero que el agente no".
_LEAD = pattern(
    r"^(?:"
    + any_of(
        """please just also can could would you should must are to remember try make_sure be_sure i i'd want need like
        prefer expect that it_if do don'?t not por_favor quiero necesito prefiero me_gustaria asegurate_de que no me le
        debes?"""
    )
    + r",? )*"
)
# From here on the words belong to another verb: "explain why my code never finishes".
_INNER_CLAUSE = pattern(
    r" (?:why|how|what|where|whether|which|who|that|because|i|we|he|she|they"
    r"|(?:por ?)?que|como|donde|cual(?:es)?|quien(?:es)?)\b.*"
)
_ALWAYS = pattern(
    # It opens an imperative, follows the verb, or closes the clause.
    r"^(?:ever|stop|dej[ae]s? de)\b|(?:^|, | and | y )(?:always|never|siempre|nunca|jamas)\b"
    r"|^\w+ (?:(?:to )?me )?(?-i:always|siempre|nunca|jamas) "
    r"|(?<! as)(?<! para)(?<! de) (?-i:always|siempre|nunca|jamas|ever again|every time)(?:,| please| por favor|$)"
    r"|, ever$|\b(?:by default|as a rule|por defecto)\b"
    r"|\b(?:every (?:answer|reply|response)|cada respuesta)\b(?! (?:in the|of|from|del?)\b)"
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
_ANSWERS = "(?:answers|replies|responses|respuestas)"
_COUNTED = (
    r"(?:the|these|those|my|some|few|\d+|two|three|four|five|ten|las|estas|mis|unas|dos|tres|cuatro|cinco)"
)
# The agent's own, as opposed to "the survey responses" or "three short answers for my interview".
_OWN_ANSWERS = pattern(
    rf"\b(?:your|tus|sus) (?:\w+ )?{_ANSWERS}|^(?:keep|make|manten\w*) (?:all |todas )?(?:the |las )?{_ANSWERS}"
    rf"|\b(?:in|en) (?:all|todas las) {_ANSWERS}"
    rf"|^(?:only |solo )?\w+ (?:me |all )?(?:(?:(?!{_COUNTED} )\S+ ){{0,3}}{_MANNER.pattern} )?{_ANSWERS}\b"
    r"(?!.* (?:for|para) (?!me\b)| (?:to(?! my questions)|of|from|about|a|del?|sobre)\b)"
)
_ASKED = pattern(r"\b(?:ask|question|request|pregunt|pid[ao]|consult)")
_WISHER = pattern(r"^.*?\b(?:agent|assistant|ai|you|agente|asistente|to|que(?! el )) ")
_LANGUAGE = pattern(rf"\b(?:in|en|use) {LANGUAGE}\b")
_A_MANNER = pattern(rf"{_LANGUAGE.pattern}|{_MANNER.pattern}|\b(?:points|numbered)\b")
_DEFINITE = pattern(r"\b(?:the|my|it|el|la|los|las|mis?)\b")
_FORBIDS = pattern(
    r"(?:please |por favor,? )?(?:don'?t|do not|no) (?:use|uses|(?:call|address) me|me (?:hables|trates))\b"
)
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
    """Whether a fact without accents, "Wants the agent to ...", holds beyond the answer at hand."""
    if _FROM_NOW_ON.search(bare) or RECURRING.search(bare):
        return True
    return _is_for_always(_WISHER.sub("", bare).rstrip(".")) and not _THIS_ONCE.search(bare)


def is_about_answers(bare: str) -> bool:
    """Whether words without accents are about what the agent says and how, and not about what it grants."""
    return any(each.search(bare) for each in (_MANNER, _LANGUAGE, RECURRING, ANSWERING, _SPEAKING))


def is_only_a_manner(bare: str) -> bool:
    """Whether an imperative without accents names a way to answer and nothing else, unlike "show the list"."""
    rest, manners = _A_MANNER.subn(" ", _SPEAKING.sub(" ", bare))
    return manners > 0 and not _DEFINITE.search(bare) and topic_of_wish(rest) == (None, None)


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
    of_manner = is_about_answers(bare) and not _INNER_CLAUSE.search(_LEAD.sub("", bare))
    outright = bool(_FROM_NOW_ON.search(sentence if of_manner else _SOME_DAY.sub("", sentence)))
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
    if occasion := RECURRING.search(bare):
        # In "explain why it crashes when I type" the occasion is the crash's.
        inner = _INNER_CLAUSE.search(_LEAD.sub("", bare[: occasion.start()]))
        if not inner or _ASKED.search(occasion[0]):
            return True
    lasts = (_FORBIDS.match(bare) or _is_for_always(bare)) and not _THIS_ONCE.search(sentence)
    return bool(lasts and (is_about_answers(bare) or _TO_THE_USER.search(bare)))


def _is_for_always(bare: str) -> bool:
    """Whether the main imperative itself has an "always", or speaks of the agent's answers in general."""
    main = _INNER_CLAUSE.sub("", _LEAD.sub("", bare))
    denied_for_good = re.search(r"(?i)\b(?:not|don'?t) .* ever$", bare) and main.endswith(" ever")
    return bool(_ALWAYS.search(main) or _OWN_ANSWERS.search(main) or denied_for_good)
