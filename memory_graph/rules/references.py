"""Words that point outside their own clause: fill them in where that is safe, and notice them where not."""

import re

from memory_graph.rules.english import words as english
from memory_graph.rules.patterns import WORD_START, any_of, pattern, unaccented
from memory_graph.rules.spanish import words as spanish

_DANGLING = pattern(
    rf"{WORD_START}(?:(?-i:[Ii]t)|its|this(?! (?:summer|winter|spring|autumn|fall)\b)|these(?! days)|those"
    r"|here|there|such|the same$|you|your|yours|u|ur|em|stuff|(?:the )?others?$"
    r"|(?:the|that|which|\w+er|an? \w+|the \w+) ones?(?! \w)|ones|one(?=\.?$| on\b)|both$|something"
    r"|that(?! (?:is|are|was|has|\w+s|\w+ed|they)\b)"
    r"|eso|esto|ello|es[ea]s?|esos|estos|aquel\w*|aqui|aca|ahi|alli|alla|asi$|lo mismo|tus?|ti|usted(?:es)?"
    r"|contigo|vuestr\w+)(?![\w@/-]|\.\w)"
)
# "Este" and "esta" are told from "esté" and "está" by their accents, or by coming after the verb.
_DEMONSTRATIVE = re.compile(
    r"(?i)(?<=\w )(?<!\bno )(?<!\bque )(?:este|estas?)\b(?! (?:en|a|de|verano|invierno|\w+(?:ndo|ad[oa]))\b)"
)
_THIRD_PARTY = pattern(r"\b(?:he(?! \w+[ai]do\b)|she|him|her|his|they|them|their|ella|ellos|ellas)\b")
_RELATIVE = pattern(rf"\b(?:{english.RELATIVE}|{spanish.RELATIVE})\b")
# A pronoun stands for a relative only when the clause before was about that one relative.
_ENGLISH_RELATIVE = pattern(
    rf"(?:my|our|(?:i|we)(?: have|'ve got| adopted| got) an?) (?:[\w-]+ ){{0,2}}?({english.RELATIVE})\b(?!')"
    r"(?<![^s]s)(?<!children)(?<!family)"
)
_SPANISH_RELATIVE = pattern(rf"\b(?:mi|una?) ({spanish.RELATIVE})\b")
_PRONOUN_SUBJECT = pattern(r"(?:s?he(?=[ '])(?! \w+[ai]do\b)|(his|her)(?= (?:name|birthday|fav)))")
_THING = pattern(
    r"\b(?:the|your|my|an?|el|la|los|las|tus?|sus?|mis?|una?) ((?:\w+ )?"
    + any_of(
        """invoice receipt refund contract quote report parcel package order label photos? pictures?
        documents? form link payment deposit replacement files? draft proposal tickets? keys? book details
        bill rent factura recibo reembolso contrato presupuesto informe paquete pedido etiqueta fotos?
        documentos? formulario enlace pago comprobante archivos? borrador propuesta llaves libro datos
        catalogo alquiler"""
    )
    + r")\b"
)
_SPANISH_VERB = pattern(r"(?:no )?(?:es|tiene|vive|trabaja|estudia|odia|come|le (?:gusta|encanta)n?) ")
_ENGLISH_SUBJECT = pattern(rf"(?:i|we)(?=m?\b|ve\b)|my (?P<relative>{english.RELATIVE})(?= )")
# In "I want to rest and play", or "I know people who sing and dance", the last verb is not the speaker's.
_GOVERNS_A_VERB = pattern(
    r"\b(?:(?<!allergic )(?<!allergy )(?<!moved )to (?!the |an? |my |work\b)(?-i:[a-z])\w*"
    r"|will|would|should|could|can|must|might|may|let|make|help|did|not|never|dont|that|who|when|where|if"
    r"|i|we|you|he|she|they|people)\b|'(?:ll|d|t)\b"
)
_VERB = rf"(?:live|love|hate|prefer|enjoy|dislike|have|own|{any_of(english.ACTION_VERBS)})"
_ADVERBS = rf"(?:(?:{english.ADVERB}|never|no longer) )*"
_OWN_VERB = pattern(rf"{_ADVERBS}(?:am|don'?t|can'?t|cannot|{english.IRREGULAR_PAST}|\w+ed|{_VERB}) ")
_RELATIVES_VERB = pattern(rf"{_ADVERBS}(?:is|has|doesn'?t|can'?t|cannot|{_VERB}e?s) ")
_OBJECT_PRONOUN = pattern(r"(?<=\w )(?:it|them|those|that(?= (?:to|over|by|on|in|for)\b|\.)|eso)\b")


def dangles(text: str) -> bool:
    """Whether remembered text would need its conversation to be understood."""
    return bool(_DANGLING.search(unaccented(text)) or _DEMONSTRATIVE.search(text))


def names_a_stranger(clause: str) -> bool:
    """Whether the clause has a "she" or "them" with nobody before it to stand for."""
    bare = unaccented(clause)
    pronoun = _THIRD_PARTY.search(bare)
    if not pronoun or re.search(r"(?i)pronouns", bare):
        return False
    before = bare[: pronoun.start()]
    return not (_RELATIVE.search(before) or re.search(r" [A-Z][a-z]", before))


def names_a_relative(text: str) -> bool:
    return bool(_RELATIVE.search(unaccented(text)))


def with_subject(clause: str, previous: str, *, continues: bool) -> str:
    """The clause with the subject that it leaves out, or calls "he" or "she", taken from the one before."""
    before = unaccented(previous)
    is_one_relative = len(_RELATIVE.findall(before)) == 1
    english_relative = _ENGLISH_RELATIVE.match(before) if is_one_relative else None
    if english_relative and (pronoun := _PRONOUN_SUBJECT.match(clause)):
        return f"my {english_relative[1]}{chr(39) + 's' if pronoun[1] else ''}{clause[pronoun.end() :]}"
    spanish_relative = _SPANISH_RELATIVE.search(before) if is_one_relative else None
    if spanish_relative and (continues or clause.lower().startswith("se llama")):
        is_subject = re.match(r"(?i)(?:a )?mi ", before)
        if re.match(r"(?i)se llama|tiene \w+ a[nñ]os|es al[eé]rgic", clause) or (
            is_subject and _SPANISH_VERB.match(clause)
        ):
            relative = previous[slice(*spanish_relative.span(1))]
            return f"{'a ' if clause.startswith('le ') else ''}mi {relative} {clause}"
    subject = _ENGLISH_SUBJECT.match(previous)
    if continues and subject and not _GOVERNS_A_VERB.search(previous, subject.end()):
        verb = _RELATIVES_VERB if subject["relative"] else _OWN_VERB
        if verb.match(clause):
            return f"{subject[0]} {clause}"
    return clause


def last_thing(text: str) -> str | None:
    """The last thing in `text` that could be sent, paid or signed, with a definite article."""
    found = list(_THING.finditer(unaccented(text)))
    if not found:
        return None
    determiner, noun = found[-1][0].split()[0].lower(), text[slice(*found[-1].span(1))]
    if determiner in ("the", "your", "my", "a", "an"):
        return f"the {noun}"
    feminine = re.search(r"(?:as?|fotos?|llaves)$", noun)
    return f"{('las' if feminine else 'los') if noun.endswith('s') else 'la' if feminine else 'el'} {noun}"


def with_object(promise: str, thing: str | None) -> str:
    """The promise with its first "it" replaced by `thing`, if they are in the same language."""
    if thing and thing.startswith("the ") == promise.startswith("The "):
        return _OBJECT_PRONOUN.sub(lambda _: thing, promise, count=1)
    return promise
