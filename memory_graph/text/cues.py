"""What the wording of a text, in English or Spanish, tells the ranking."""

import re
from collections.abc import Iterable, Sequence

from memory_graph.text.calendar import MONTHS, WEEKDAYS
from memory_graph.text.terms import STOP_WORDS, fold, terms, terms_of_words, words


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TIME_WORDS = _word_set("""
    yesterday today tonight tomorrow ago last next recently lately since week weeks weekend month months year
    years summer winter autumn
    ayer anteayer anoche hoy manana pasado pasada proximo proxima recientemente desde semana semanas finde mes
    meses ano anos verano invierno otono primavera
""").union(WEEKDAYS, MONTHS.keys() - {"march", "may"})  # Those two are verbs as well.
_PLEASANTRIES = _word_set("""
    ok okay k thanks thank thx ty cheers yes yeah yep yup nope nah sure fine great good nice cool perfect
    awesome amazing wonderful excellent alright right got gotcha sounds understood noted please hi hello hey
    bye goodbye see later soon morning afternoon evening night day lot lots many welcome sorry oh ah hmm wow
    haha lol well really appreciate appreciated worries makes sense maybe help need question
    brilliant fantastic super hope
    vale gracias muchisimas mil bien bueno buena buenos buenas dias tardes noches hola adios chao luego pronto
    claro genial perfecto estupendo excelente entendido acuerdo listo dale venga favor nada tal jaja
    jajaja saludos vemos amable quizas ayuda ayudar ayudarme necesito pregunta orale
""")
_THANKS = _word_set("thanks thank gracias")
_POINTING_WORDS = _word_set("""
    it its that those them they their he him his she her one ones other another else there then same both
    eso esa ese esas esos esto ella ellos ellas otro otra otros otras alli ahi entonces mismo misma mismos
    mismas su sus
""")
# Common in any talk, however rare in one short history: sharing one of these says little about a subject.
VAGUE_TERMS = frozenset(
    terms("""
        get give go come make take put say tell ask know think want need like use let see look find keep try
        turn mean seem mention talk discuss share call happen thing kind type way time day year new old good
        great best lot really still yet well back one two usual exactly already anything something someone
        anyone please thanks yes ok sure
        decir dar dame hacer hice hago ir voy va vais saber querer pedir poner llevar pasar ver contar hablar
        necesitar usar llamar cosa tipo vez dia ano nuevo bueno bien mejor gracias favor vale mismo
        exactamente
    """)
)
_EMPTY_WORDS = _PLEASANTRIES | STOP_WORDS
_QUESTION_WORDS = _word_set("what which when where who why cual cuales cuando donde quien")
_NUMBER_WORDS = _word_set("""
    two three four five six seven eight nine ten twice dos tres cuatro cinco seis siete ocho nueve diez
""")
_LONGEST_FOLLOW_UP = 8
_QUESTION_MARKS = ("?", "？")

_CONTINUES = re.compile(
    r"(and|but|also|what about|how about|y|pero|tambien|que hay de|(d?el|la|los|las) que)\b"
)
_ASKS_WHEN = re.compile(
    r"\b(when|how long|(what|which) (day|date|week|month|year)"
    r"|cuando|cuanto (tiempo|hace)|hace cuanto|que (dia|fecha|semana|mes|ano))\b"
)
_ASKS_NAME = re.compile(
    r"\b(where|which|who|names?|called|city|cities|country|countries|books?|movies?|films?|games?"
    r"|donde|quien|nombres?|llama|ciudad|pais|libros?|peliculas?|juegos?)\b"
)
_ASKS_NUMBER = re.compile(r"\b(how (many|much|long|old|often)|number|cuant[oa]s?|numero)\b")
_ASKS_WHAT_AGENT_SAID = re.compile(
    r"\b((did|didn t|had) you|you (ve |have |had )?(said|told|gave|wrote|sent|\w{3,}[^e]ed)"
    r"|your (\w+ )?(advice|answer|recommendation|suggestion)s?|(tus?|sus?) (consejo|recomendacion|sugerencia)\w*"
    r"|(?!exist|consist|insist|resist|asist|contrast)\w{3,}[ai]ste|diste|me (dijo|dijeron|recomendaron))\b"
)
_ASKS_FOR_EVERYTHING = re.compile(
    r"\b((know|remember|learned|learnt) about me|(sabes?|recuerdas?) (de|sobre) mi|who am i|quien soy)"
    r"( so far| hasta ahora)?$"
)
_IDIOMS = {
    "for a living": "job",
    "what time": "when",
    "que hora": "cuando",
    "no problem": "ok",
    "hasta manana": "adios",
}
_IDIOM = re.compile(rf"\b({'|'.join(_IDIOMS)})\b")
_GREETING = "(?:hi|hey|hello|dear|thanks|thank you|hola|gracias)"
_GREETED = re.compile(rf"\b(?i:{_GREETING}),? ([A-ZÁÉÍÓÚ][^\W\d_]+)(?:[,.!?]|$)")
_OPENING = 48  # Characters.
# A capital in mid-sentence, other than the name of someone being greeted.
_NAME = re.compile(
    r" (?<=[a-záéíóú] )(?<!Hey )(?<!Hi )(?<!hanks )(?<!Hola )(?<!racias )(?![A-Z][a-z]+days?\b)[\"“]?[A-ZÁÉÍÓÚ][a-zá-ú]"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|(?=¿)")
_DIGIT = re.compile("[0-9]")
_WRITTEN_WORD = re.compile(r"[^\W_]+")


def plain_words(text: str) -> list[str]:
    """The words of a query, with those idioms replaced whose own words would mislead a keyword search."""
    return _IDIOM.sub(lambda idiom: _IDIOMS[idiom[0]], " ".join(words(text))).split()


def asks(text: str) -> bool:
    return "?" in text or "？" in text


def is_question(text: str) -> bool:
    return text.rstrip().endswith(_QUESTION_MARKS)


def tells_time(said: Iterable[str]) -> bool:
    return not _TIME_WORDS.isdisjoint(said)


def statements_and_questions(text: str) -> tuple[str, str]:
    """What a text tells, and what it asks."""
    if not asks(text):
        return text, ""
    sentences = _SENTENCE_END.split(text)
    statements = " ".join(each for each in sentences if not is_question(each))
    return statements, " ".join(each for each in sentences if is_question(each))


def details_in(text: str, said: Sequence[str]) -> int:
    """Whether the text has a time, a name and a number, one bit each."""
    has_number = not _NUMBER_WORDS.isdisjoint(said) or _DIGIT.search(text) is not None
    return tells_time(said) | (_NAME.search(text) is not None) << 1 | has_number << 2


def details_asked(said: Sequence[str]) -> int:
    """Whether the words ask for a time, a name and a number, in the bits of `details_in`."""
    kinds = _ASKS_WHEN, _ASKS_NAME, _ASKS_NUMBER
    return sum(1 << bit for bit, kind in enumerate(kinds) if kind.search(" ".join(said)))


def asks_for_everything(said: Sequence[str]) -> bool:
    """Whether the words ask for all that is known of the user, as "what do you know about me?" does."""
    return _ASKS_FOR_EVERYTHING.search(" ".join(said)) is not None


def asks_what_agent_said(said: Sequence[str]) -> bool:
    """Whether the words are about something that their listener did, as "what did you suggest?" is."""
    return _ASKS_WHAT_AGENT_SAID.search(" ".join(said)) is not None


def is_small_talk(said: Sequence[str]) -> bool:
    """Whether the words are a greeting, thanks, assent or a bare request for help, and no more."""
    if not _EMPTY_WORDS.issuperset(said) or not _QUESTION_WORDS.isdisjoint(said):
        return False
    return (
        len(said) <= 1
        or not _PLEASANTRIES.isdisjoint(said)
        or " ".join(said) in ("how are you", "como estas")
    )


def is_courtesy(said: Sequence[str]) -> bool:
    """Whether the words thank their listener and tell nothing, as "thanks for letting me know" does."""
    return not _THANKS.isdisjoint(said) and not own_terms(
        [word for word in said if word not in _PLEASANTRIES]
    )


def own_terms(said: Sequence[str]) -> list[str]:
    """The terms that do not merely point at something said before."""
    found = terms_of_words(word for word in said if word not in _POINTING_WORDS)
    return [term for term in found if term not in VAGUE_TERMS]


def is_follow_up(said: Sequence[str]) -> bool:
    """Whether the words lean on what was said before them, as "and the other one?" does."""
    if len(said) > _LONGEST_FOLLOW_UP:
        return False
    own = own_terms(said)
    points_back = not _POINTING_WORDS.isdisjoint(said) or _CONTINUES.match(" ".join(said)) is not None
    return not own or (points_back and len(own) <= 2)


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """Those of the names that the text uses, in full or by first name, in the order it uses them."""
    by_first_word = [(said[0], name) for name in names if (said := words(name))]
    if not by_first_word:
        return []
    # Capitals tell Rosa from "rosa", but only when the writer uses them.
    uses_capitals = not text[1:].islower()
    written = [fold(word) for word in _WRITTEN_WORD.findall(text) if not (uses_capitals and word.islower())]
    used = [(word, name) for word, name in by_first_word if word in written and word not in STOP_WORDS]
    return [name for _, name in sorted(used, key=lambda pair: written.index(pair[0]))]


def greeted_in(text: str) -> str | None:
    """The name with which the text's first words greet or thank someone, folded."""
    found = _GREETED.search(text[:_OPENING] + " " * (len(text) > _OPENING))
    return name if found and (name := fold(found[1])) not in _EMPTY_WORDS else None


def is_addressed(text: str, name: str) -> bool:
    """Whether the text speaks to this person ("Thanks, Max"), rather than about them."""
    first = re.escape(words(name)[0])
    pattern = rf"\b{_GREETING},? {first}\b|^{first}[,!:]|, {first}[.!?]*$"
    return re.search(pattern, fold(text).strip()) is not None
