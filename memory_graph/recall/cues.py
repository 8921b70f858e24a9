"""What the wording of a text, in English or Spanish, tells the ranking."""

import re
from collections.abc import Iterable, Mapping, Sequence

from memory_graph.text.terms import STOP_WORDS, fold, terms_of_words, words


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TIME_WORDS = _word_set("""
    yesterday today tonight tomorrow ago last next recently lately since week weeks weekend month months year
    years monday tuesday wednesday thursday friday saturday sunday january february april june july august
    september october november december summer winter autumn
    ayer anteayer anoche hoy manana pasado pasada proximo proxima recientemente desde semana semanas finde mes
    meses ano anos lunes martes miercoles jueves viernes sabado domingo enero febrero marzo abril mayo junio
    julio agosto septiembre octubre noviembre diciembre verano invierno otono primavera
""")
_PLEASANTRIES = _word_set("""
    ok okay k thanks thank thx ty cheers yes yeah yep yup nope nah sure fine great good nice cool perfect
    awesome amazing wonderful excellent alright right got gotcha sounds understood noted please hi hello hey
    bye goodbye see later soon morning afternoon evening night day lot lots many welcome sorry oh ah hmm wow
    haha lol well really appreciate appreciated worries problem makes sense maybe
    vale gracias muchisimas mil bien bueno buena buenos buenas dias tardes noches hola adios chao luego pronto
    manana claro genial perfecto estupendo excelente entendido acuerdo listo dale venga favor nada tal jaja
    jajaja saludos vemos amable quizas
""")
_POINTING_WORDS = _word_set("""
    it its that those them they their he him his she her one ones other another else there then same both
    eso esa ese esas esos esto ella ellos ellas otro otra otros otras alli ahi entonces mismo misma su sus
""")
_CONTINUES = re.compile(r"(and|but|also|what about|how about|y|pero|tambien|que hay de)\b")
_ASKS_WHEN = re.compile(
    r"\b(when|how long|(what|which) (day|date|week|month|year|time)"
    r"|cuando|cuanto (tiempo|hace)|hace cuanto|que (dia|fecha|semana|mes|ano|hora))\b"
)
_LONGEST_FOLLOW_UP = 8
_WRITTEN_WORD = re.compile(r"[^\W_]+")


def is_question(text: str) -> bool:
    return text.rstrip().endswith(("?", "？"))


def tells_time(said: Iterable[str]) -> bool:
    return not _TIME_WORDS.isdisjoint(said)


def asks_when(said: Sequence[str]) -> bool:
    return _ASKS_WHEN.search(" ".join(said)) is not None


def is_small_talk(said: Sequence[str]) -> bool:
    """Whether the words are a greeting, thanks or assent, and no more."""
    content = [word for word in said if word not in STOP_WORDS]
    if not content:
        return len(said) <= 1 or said[0] == "how"
    return _PLEASANTRIES.issuperset(content) and said[0] not in _QUESTION_WORDS


_QUESTION_WORDS = _word_set("what which when where who why cual cuales cuando donde quien")


def is_follow_up(said: Sequence[str]) -> bool:
    """Whether the words lean on what was said before them, as "and the other one?" does."""
    if len(said) > _LONGEST_FOLLOW_UP:
        return False
    own_terms = terms_of_words(word for word in said if word not in _POINTING_WORDS)
    points_back = not _POINTING_WORDS.isdisjoint(said) or _CONTINUES.match(" ".join(said)) is not None
    return not own_terms or (points_back and len(own_terms) <= 2)


def named_speakers(text: str, speakers: Mapping[str, int]) -> dict[int, list[str]]:
    """The speakers whom the text names, in full or by first name, each with the words of their name."""
    if not speakers:
        return {}
    written = _WRITTEN_WORD.findall(text)
    # Capitals tell Rosa from "rosa" only when the writer uses them.
    uses_capitals = not text[1:].islower()
    candidates = {fold(word) for word in written if not (uses_capitals and word.islower())} - STOP_WORDS
    names = ((number, words(name)) for name, number in speakers.items())
    return {number: name for number, name in names if name and name[0] in candidates}
