"""PINs, one-time codes and the like, told from the other numbers near their name. All take `plain` text."""

import re
from collections.abc import Iterator

from memory_graph.safety.labels import called_identifier
from memory_graph.safety.secret_names import GUARDED
from memory_graph.safety.shapes import ORDINARY, is_known_word

_CODE = re.compile(
    r"(?<![\w$€£#+/.-])(?:\d(?:[ -]\d){2,7}|\d{2}(?:[ -]\d{2}){1,3}|\d{3,4}(?:[ -]\d{3,4})?|\d{5,10}"
    r"|g-\d{6}|(?=[a-z-]{0,12}\d)(?:[a-z\d]{6,10}|[a-z\d]{4,5}(?:-[a-z\d]{4,5}){1,3}))"
    r"(?![\w%€/]|[.,:-]\d| \d{3})"
)
COUNTS = re.compile(
    r" ?(?:times|digits|char|days|hours|min|sec|euros|dollars|pesos|users|people|tokens|veces|digitos"
    r"|caracteres|dias|horas|seg|dolares|usuarios)"
)
_NOT_A_CODE_AFTER = re.compile(
    r"\b(?:in|since|from|until|at|on|ending|ends|of|than|call|number|phone|en|desde|hasta|al|del|de|termina"
    r"|telefono|numero|port|puerto|status) $"
)
_LEADS_TO_A_CODE = re.compile(
    r"(?:\b(?:is|was|are|it'?s|to|says|shows|es|era|son|a|por|dice|muestra|from|de)(?: el)?|[:=—-])[ :\"'(]*$"
)
_OTHER_NUMBER = re.compile(
    r"\b(?:(?:phone|\w+ number|telefono|numero)(?: is| es)?(?: el)?|(?:goes|sent) to|for) $"
)
_SIGNING_IN = r"\bsms\b|verif|log ?in|sign in|authenticat|autentic|iniciar sesion"
_SENT_CODE = re.compile(
    rf"{_SIGNING_IN}|texted|text me|sent me|you sent|(?:received|got)\b"
    r"|me (?:lleg|mand|envi)|recibi|enviaron|mandaron"
)
_FOR_ACCESS = re.compile(rf"{_SIGNING_IN}|\b(?:{GUARDED})\b")
_OFFER = re.compile(r"\d ?%|\b(?:discount|coupon|voucher|promo|descuento|cupon)")
_SHORTEST_WORD = 4
_OTHER_CODE = re.compile(
    r"(?:zip|postal|post|area|error|status|promo|discount|coupon|tracking|product|order|booking|country|dress"
    r"|source|exit|sort|swift|referral|voucher|confirmation|reference) code|pin code for|codigo (?:de |del )?"
    r"(?:postal|error|area|estado|descuento|promoci|cupon|seguimiento|producto|pedido|reserva|barras|rastreo)"
)


def codes_after(words: str, start: int, limit: int, shortest: int) -> Iterator[tuple[int, int]]:
    """The first code after its name, and any that follow it as a list or as its replacement."""
    last_end = None
    for code in _CODE.finditer(words, start, limit + 24):
        lead = words[last_end or start : code.start()]
        if code.start() >= limit or (last_end and lead.strip(", ") not in ("", "and", "y", "to", "a", "or")):
            return
        if sum(map(str.isalnum, code[0])) < shortest or COUNTS.match(words, code.end()):
            continue
        introduced = _LEADS_TO_A_CODE.search(lead)
        is_year = re.fullmatch(r"(?:19|20)\d\d", code[0]) and _NOT_A_CODE_AFTER.search(lead)
        direct = len(lead.split()) < 2 and not is_year and lead != " for "
        if not direct and (is_year or not introduced or _OTHER_NUMBER.search(lead)):
            continue
        is_numeric = not code[0].strip("0123456789 -g")
        if (is_numeric or not ORDINARY.fullmatch(code[0])) and not called_identifier(words, code.start()):
            last_end = code.end()
            yield code.span()


def was_sent(around: str) -> bool:
    """Whether the words around a bare "code" say that it was sent to the user, and do not name another kind."""
    return bool(_SENT_CODE.search(around)) and not _OTHER_CODE.search(around)


def is_promotional(code: str, around: str) -> bool:
    """Whether a code that the user was sent is a shop's offer: it spells words, as "save20" does, or is said to be one.

    A one-time code is random, and mostly all digits. Any word about signing in or unlocking settles it the other way.
    """
    letters = re.findall(r"[a-z]+", code)
    if not letters or _FOR_ACCESS.search(around):
        return False
    return bool(_OFFER.search(around)) or any(map(_spells_words, letters))


def _spells_words(letters: str) -> bool:
    """Whether they open with a word that is too long to come up by chance."""
    return any(is_known_word(letters[:end]) for end in range(_SHORTEST_WORD, len(letters) + 1))
