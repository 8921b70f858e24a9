"""Just enough English and Spanish grammar to see where a clause begins. All words here are plain."""

import re
from collections.abc import Sequence

from memory_graph.text.language import Language

WORD = re.compile(r"\w+(?:['.,:@/-]\w+)*")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CONDITIONS = word_set("if when whenever unless once provided si cuando")
# What follows one of these belongs to it: "tents that are made here", "di que cerramos y que volvemos".
SUBORDINATORS = CONDITIONS | word_set(
    """although aunque because donde mientras porque que quien quienes so that where whether which while who
    whose"""
)
PREPOSITIONS = word_set(
    """on in at for during from after before with without to over under by of until
    en para por durante desde con sin a al de del entre hasta tras"""
)
_ADVERBS = word_set(
    "always never only also just please still now siempre nunca jamas solo tambien tampoco ya no"
)
_PRONOUN_SUBJECT = re.compile(r"(?:we|i|you|there)(?:'\w+)?|it's|they're|that's")
_AUXILIARIES = word_set(
    """is are was were has have can cannot can't must mustn't should shouldn't will won't may do does don't
    doesn't isn't aren't hasn't haven't dont doesnt cant isnt arent wont"""
)
_VERBS = word_set(
    """accept allow apply arrive begin carry charge close come cost count cover deliver earn end expire get go
    handle happen include last leave need offer open pay qualify receive remain require run sell ship start
    stay take work"""
)
_THIRD_PERSON = frozenset(
    "goes" if verb == "go" else f"{verb[:-1]}ies" if re.search("[^a]y$", verb) else f"{verb}s"
    for verb in _VERBS
)
# "Shipping costs 5 euros" has a verb, and "shipping costs for members" has none.
_ALSO_NOUNS = word_set("cost costs charge charges offer offers cover covers work works")
_NOT_AN_OBJECT = word_set("for of on in to and or are is")
_COMMANDS = {
    "en": word_set(
        """add address answer apologise apologize ask avoid be call check collect confirm direct escalate
        explain give greet introduce keep make mention offer promise recommend refer remind reply respond
        say send share sign speak stay suggest talk tell thank treat try use write"""
    ),
    "es": word_set(
        """avisa confirma contesta da deriva despidete di dile diles disculpate escribe evita explica
        firma habla manten menciona ofrece pide pregunta presentate recomienda responde saluda sugiere trata
        tutea usa utiliza"""
    ),
}
# These can head a list of things as easily as be an imperative: "email and call centre", "nombre y firma".
_NOUN_COMMANDS = word_set("address answer call check direct offer reply sign stay talk treat firma")
_SPANISH_VERB = re.compile(
    r"es|son|hay|sera|seran|estan|van?|tienen?"
    r"|(?:pued|deb|incluy|cubr|requier|venc|recib|ofrec|atiend|abr|sal"
    r"|vien|vend)en?|(?:cuest|tard|dur|lleg|cierr|pag|llev|caduc|empiez|termin|acab|necesit|aplic"
    r"|funcion|cobr"
    r"|acept)an?|valen?|\w+[aei]mos|somos"
)
_NOUNS_IN_MOS = word_set(
    """extremos gramos kilogramos maximos minimos prestamos primos proximos racimos ramos reclamos tramos
    ultimos"""
)
_DETERMINERS = word_set("el la los las un una unos unas de del the a an our your their all any")
_SPANISH_FORBIDDING = re.compile(r"(?:no|nunca|jamas) (?:(?:les?|l[oa]s?|te) )?\w+[ae]s\b")
_LONGEST_SUBJECT = 7


def is_verb(words: Sequence[str], at: int, language: Language) -> bool:
    """Whether the word is a verb with a subject, spoken or not."""
    word = words[at]
    before = words[at - 1] if at else ""
    after = words[at + 1] if at + 1 < len(words) else ""
    if language == "es":
        if word == "se" or (word == "esta" and at and re.search(r"[ai]d[oa]$|^(?:en|abiert.)$", after)):
            return True
        return (
            bool(_SPANISH_VERB.fullmatch(word)) and word not in _NOUNS_IN_MOS and before not in _DETERMINERS
        )
    if word in _AUXILIARIES or _PRONOUN_SUBJECT.fullmatch(word if "'" in word else before):
        return True
    if not before or not after or before in _DETERMINERS or before in PREPOSITIONS:
        return False
    if word in _ALSO_NOUNS and after in _NOT_AN_OBJECT:
        return False
    plural = before.endswith("s") or before in ("children", "people", "staff", "they") or before in _ADVERBS
    return word in _THIRD_PERSON or (word in _VERBS and plural)


def has_verb(words: Sequence[str], language: Language) -> bool:
    return any(is_verb(words, at, language) for at in range(len(words)))


def is_command(words: Sequence[str], language: Language) -> bool:
    """Whether the words open with an imperative: "never use emojis", "pregunta siempre"."""
    if len(words) < 2:
        return False
    if language == "es":
        if _SPANISH_FORBIDDING.match(" ".join(words[:3])) and words[1] not in _DETERMINERS:
            return True
        verb = words[words[0] == "siempre"]
        return verb in _COMMANDS["es"] or (verb == "se" and not re.search("(?:[ae]n|[^lv][ae])$", words[1]))
    if words[0] in ("always", "never", "don't", "dont", "please") or list(words[:2]) == ["do", "not"]:
        return words[1] not in PREPOSITIONS
    return words[0] in _COMMANDS["en"] and not is_verb(words, 1, language)


def opens_statement(words: Sequence[str], language: Language) -> bool:
    """Whether the words open with a short subject and its verb."""
    for at, word in enumerate(words[: _LONGEST_SUBJECT + 1]):
        if word in SUBORDINATORS or word in ("and", "y", "or", "o", "not", "but", "pero"):
            return False
        if is_verb(words, at, language):
            # An English verb with nothing before it shares the last subject: "is red and has lights".
            return language == "es" or "'" in word[:-2] or any(w not in _ADVERBS for w in words[:at])
    return False


def opens_plain_command(words: Sequence[str], language: Language) -> bool:
    """Like `is_command`, but only where the first word cannot be a noun."""
    return is_command(words, language) and (words[0] not in _NOUN_COMMANDS or words[1] in _DETERMINERS)
