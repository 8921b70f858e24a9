"""Recognise a standing wish about how to be answered: "Answer in short steps from now on"."""

import re

from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.rules.completeness import is_whole, runs_on
from memory_graph.rules.english.grammar import spelled_out, their
from memory_graph.rules.patterns import any_of, as_sentence, pattern, unaccented, without, words
from memory_graph.rules.references import dangles
from memory_graph.rules.spanish.grammar import turned
from memory_graph.rules.topics import key
from memory_graph.text.plain import plain

_FROM_NOW_ON = pattern(
    r",? ?\b(?:from (?:now|here) on|going forward|in (?:the )?future|a partir de ahora|de (?:ahora|aqui) en adelante"
    r"|desde ahora|en adelante|en el futuro)\b,?"
)
_ALWAYS = pattern(
    r"\b(?:always|never|stop|every time|siempre|nunca|deja de|answers|replies|responses|respuestas)\b"
)
_THIS_ONCE = pattern(
    r"\b(?:this time|for now|today|following|below|questions?|esta vez|por ahora|hoy|siguientes?)\b"
)
# Only the manner of an answer can be wished for. "Always give me a refund" is no fact about the user.
_MANNER = pattern(
    r"\b"
    + any_of(
        r"""short\w* brief\w* concise\w* long\w* detail\w* simpl\w+ plain\w* clear\w* slowly steps? bullets? lists?
        tables? paragraphs? sentences? examples? summary sources hints emojis? jargon markdown (?:in)?formal\w*
        casual\w* polite\w* direct tone metric imperial celsius fahrenheit kilomet\w+ miles euros dollars pounds
        (?:first|last|full)_name surname sir madam apologi[sz]\w+ capitals point when(?:ever)?_i_ask_about
        cort[oa]s? breve\w* concis[oa]s? larg[oa]s? detall\w+ sencill\w+ clar[oa]s? despacio pasos? vinetas listas?
        tablas? parrafos? frases? ejemplos? resumen fuentes pistas emoticonos jerga tecnicismos direct[oa] tono
        metric[oa]s? kilometros dolares de_usted de_tu por_mi_nombre mayusculas grano
        cuando_(?:te_)?pregunte"""
    )
    + r"\b"
)
_LANGUAGE = pattern(
    r"\b(?:in|en|use) (english|spanish|french|german|italian|portuguese|dutch|polish|arabic|chinese|japanese"
    r"|ingles|espanol|castellano|frances|aleman|italiano|portugues|catalan|gallego|euskera)\b"
)
_LENGTHS = {
    "short": pattern(r"\b(?:short|brief|concis|cort[oa]|breve)"),
    "long": pattern(r"\b(?:long|detail|larg|detall)"),
}
_ENGLISH = pattern(
    r"(?:(?:please|just|(?:can|could|would) you|I (?:want|need|would like) you to|(?:remember|make sure) to),? )*"
    r"(?P<denied>do not (?:ever )?)?(?P<wish>(?:(?:always|never|only) )?"
    + any_of(
        """answer reply respond write speak talk explain address call use give show include add keep make be
        provide specify list mention put format avoid stop skip"""
    )
    + r" (?!that\b).+)"
)
# Each order, as said to "tú", and the subjunctive, which is also the order as said to "usted".
_SUBJUNCTIVES = {
    plain(spelling): subjunctive
    for order, subjunctive in (
        pair.split("/")
        for pair in words(
            """responde/responda contesta/conteste escribe/escriba habla/hable explica/explique trata/trate
            llama/llame usa/use utiliza/utilice da/dé muestra/muestre incluye/incluya añade/añada pon/ponga
            mantén/mantenga sé/sea evita/evite deja/deje ve/vaya"""
        )
    )
    for spelling in (order, subjunctive, f"{subjunctive}s")
}
_SPANISH = pattern(
    r"(?:(?:por favor,?|quiero que|necesito que) )*(?P<adverb>(?:no|nunca|siempre|solo) )?(?P<me>me )?"
    rf"(?P<verb>{any_of(' '.join(_SUBJUNCTIVES))})(?P<to_me>me(?:lo)?)? (?P<rest>(?!que\b).+)"
)
_ELLIPTICAL = [
    (pattern(said), order)
    for said, order in (
        (
            r"^(?:i (?:want|need|would like)|i'd like|only) ((?:\w+ ){0,3}(?:answers|replies|responses)\b.*)",
            r"give \1",
        ),
        (r"^(?:please,? )?no (?:more )?(emojis?|jargon|markdown|bullet points)$", r"do not use \1"),
        (r"^(?:quiero|necesito) (respuestas .+)", r"dame \1"),
        (r"^(?:sin|nada de) (emojis|tecnicismos)$", r"no uses \1"),
        (r"^(?:tut[eé]ame|puedes tutearme)$", "háblame siempre de tú"),
        (r"^(me )?(?:puedes?|podr[ií]as?) (respond|contest|habl|escrib|explic)[aei]r(me)?\b", r"\1\2e\3"),
    )
]


def undated(clause: str) -> str:
    """The clause without its "from now on"."""
    return without(_FROM_NOW_ON, clause)


def wish_in(clause: str, evidence: Span, *, sentence: str) -> Candidate | None:
    """`sentence` is the whole sentence without accents, which shows whether the wish is meant to last."""
    for elliptical, order in _ELLIPTICAL:
        clause = elliptical.sub(order, clause)
    bare = unaccented(clause)
    if not (_MANNER.search(bare) or _LANGUAGE.search(bare)) or not is_whole(clause):
        return None
    forbids = re.match(
        r"(?i)(?:please |por favor,? )?(?:don'?t|do not|no) (?:use|uses|me (?:hables|trates))\b", bare
    )
    if not (
        _FROM_NOW_ON.search(sentence)
        or ((forbids or _ALWAYS.search(bare)) and not _THIS_ONCE.search(sentence))
    ):
        return None
    text = _in_english(clause) or _in_spanish(clause)
    if text is None or dangles(re.sub(r"\bde (?:usted|t[uú])\b", "", text)):
        return None
    topic, value = _setting(bare)
    return Candidate(MemoryKind.FACT, text, evidence, tags=("instruction",), topic=topic, value=value)


def _in_english(clause: str) -> str | None:
    found = _ENGLISH.fullmatch(spelled_out(clause))
    if not found or runs_on(re.sub(r"(?i)^(?:always|never|only) |(?:,| and) .*", "", found["wish"])):
        return None
    wish = re.sub(r"^keep it\b", "keep answers", found["wish"][0].lower() + found["wish"][1:])
    wish = their(re.sub(r"\byour ", "", wish))
    return as_sentence(f"Wants the agent {'not ' if found['denied'] else ''}to {wish}")


def _in_spanish(clause: str) -> str | None:
    found = _SPANISH.fullmatch(unaccented(clause))
    if not found:
        return None
    first = f"{found['adverb'] or ''}{'le ' if found['me'] or found['to_me'] else ''}".lower()
    rest = re.sub(r"\btus ", "las ", turned(f"x {clause[found.start('rest') :]}")[2:])
    # "Háblame de usted y responde en frases cortas" has a second order.
    rest = re.sub(r"(?<= y )(no )?(\w+?)(me)?\b", _second_order, rest)
    return as_sentence(f"Quiere que el agente {first}{_SUBJUNCTIVES[found['verb'].lower()]} {rest}")


def _second_order(found: re.Match[str]) -> str:
    verb = _SUBJUNCTIVES.get(plain(found[2]))
    return f"{found[1] or ''}{'le ' if found[3] else ''}{verb}" if verb else found[0]


def _setting(wish: str) -> tuple[str | None, str | None]:
    """What the wish sets and to what, if a later wish can set it otherwise."""
    if re.match(r"(?i).*\b(?:not|don'?t|never|stop|avoid|no|nunca|deja|evita)\b", wish.partition(",")[0]):
        return None, None
    if language := _LANGUAGE.search(wish):
        return "answers:language", key(language[1])
    lengths = [length for length, said in _LENGTHS.items() if said.search(wish)]
    return (
        ("answers:length", lengths[0])
        if len(lengths) == 1 and len(_MANNER.findall(wish)) == 1
        else (None, None)
    )
