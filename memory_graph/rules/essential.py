"""Recognise an essential fact from its text, whoever worded it: a standing instruction, or one that safety rests on."""

from collections.abc import Container

from memory_graph.rules.patterns import any_of, pattern, unaccented
from memory_graph.rules.wishes import INSTRUCTION, is_about_answers, is_lasting, is_wish

_HAS = any_of(
    """is are am i'm has have suffers? lives?_with carries takes? uses? needs? diagnosed_with on
    es son soy esta tiene tengo padece sufre lleva toma usa necesita da diagnosticaron diagnosticado"""
)
_DANGER = any_of(
    r"""allerg(?:ic|y|ies) anaphyla\w+ epi-?pen intoleran\w+ co?eliac diabet\w+ epilep\w+ seizures asthma\w*
    pregnant ha?emophilia pacemaker (?:heart|kidney|liver)_(?:condition|disease|failure|problems) hypertension
    high_blood_pressure medications? meds insulin inhaler thinners anticoagula\w+ antidepres\w+ wheelchair
    \w{3,}(?:formin|pril|olol|statin|oxin|farin|sartan|oxetin)[ae]?
    alergi(?:c[oa]|a)s? anafila\w+ celia(?:c[oa]|quia) asma(?:tic[oa])? embarazada hemofilia marcapasos
    hipertens\w+ cardiac[oa]s? medicacion medicamentos? insulina inhalador silla_de_ruedas"""
)
_CAUSE = any_of("because_of due_to owing_to debido_a a_causa_de por(?=_(?:su|una?|alergia|intolerancia))")
_OF_SAFETY = pattern(
    rf"\b(?:{_HAS}|{_CAUSE}) (?:(?!(?:about|for|in|on|at|to|para|sobre|en)\b)[\w'-]+ ){{0,4}}(?:\w+-)?{_DANGER}\b"
    r"(?! (?:research\w*|nurse|clinic|educator|specialist|season)\b)"
    rf"|^(?:\w+ ){{0,2}}(?:allerg(?:ic|y)|alergi(?:c[oa]|a))(?: to| al?|\W*$)"
)
_NEW_CLAUSE = (
    rf"\b(?:(?<!not )(?<!no ){_CAUSE}|because(?! of)|but|(?:al)?though"
    r"|porque|pero|sino|aunque|pues|(?:ya|puesto|dado) que"
    rf"|(?:and|as|so|since|y) (?:{_HAS}|i|s?he|they|his|her|their|the user|el|ella|sus?|also|tambien))\b"
)
_DENIED = pattern(
    rf"(?:\b(?:no|not|never|nunca|tampoco|ningun[oa]?|sin)\b|n't\b)(?:(?!{_NEW_CLAUSE})[^,;.])*$"
)
_A_DANGER = pattern(rf"\b{_DANGER}\b")

_WANTS = any_of(
    """wants? prefers? likes? asks? asked told requires? requested expects? needs? instructed
    quiere prefiere pide pidio necesita gusta gustan"""
)
_OF_THE_AGENT = pattern(
    rf"\b{_WANTS} (?:(?:that|que|a) )?(?:(?:the|el|al) )?(?:agent|assistant|ai|you|agente|asistente)\b"
    rf"|\b{_WANTS} (?:not )?(?:to (?:always |never )?be \w+ed|que (?:no |siempre |nunca )?(?:se )?le)\b"
    r"|^(?:the |el )?(?:agent|assistant|agente|asistente) (?:should|must|debe)\b"
)
_OF_ANSWERS = pattern(
    rf"\b{_WANTS} (?:(?!(?:to|about|sobre)\b)[\w,'-]+ ){{0,5}}"
    r"(?:answers|replies|responses|explanations|respuestas|explicaciones)\b(?! (?:to|from|about|a|de|sobre)\b)"
    rf"|^(?:the user )?goes by\b|\b{_WANTS} (?:not )?(?:to be (?:called|addressed)|que (?:no )?le (?:llamen?|digan?))"
    r" (?!back|on|at|about|before|after|by phone|por|al?|antes|despues|manana|hoy|tomorrow|today)\b"
)


def marked(said: bool | None, text: str, tags: Container[str] = ()) -> bool | None:
    """Returns a new fact's `essential`: what its writer said, or else True if it reads so."""
    return said if said is not None else is_essential(text, tags) or None


def is_essential(text: str, tags: Container[str] = ()) -> bool:
    return INSTRUCTION in tags or bears_on_safety(text) or _is_an_instruction(text)


def bears_on_safety(text: str) -> bool:
    """Whether it says that someone has an allergy, a dangerous condition, or a medicine to take."""
    bare = unaccented(text)
    dangers = (
        each for found in _OF_SAFETY.finditer(bare) for each in _A_DANGER.finditer(bare, *found.span())
    )
    return any(not _DENIED.search(bare[: each.end()]) for each in dangers)


def _is_an_instruction(text: str) -> bool:
    """Whether it says how the user wants to be answered. "Wants the agent to cancel the order" does not."""
    bare = unaccented(text)
    if _OF_THE_AGENT.search(bare) and (is_lasting(bare) or is_about_answers(bare)):
        return True
    return bool(_OF_ANSWERS.search(bare)) or is_wish(text.rstrip(".!"))
