"""Recognise a manager's plain instruction to store a password or key.

A yes lets a secret past the filter that keeps them out of memory, so doubt means no.
"""

import re

from memory_graph.rules.lessons.chatter import after_fillers
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences

_SECRET = (
    r"(?:password|passcode|passphrase|pin|token|credentials|secret(?! \w{5})|card number"
    r"|key(?! (?:points?|things?|facts?|rules?|ideas?|dates?|details?|messages?|info\w*|is to)\b)"
    r"|(?:door|alarm|access|gate|safe|wi-?fi|security) code"
    r"|contrasena|(?<!palabra )(?<!punto )(?<!idea )(?<!dato )clave|llave|credenciales|nip"
    r"|numero de (?:la )?tarjeta"
    r"|codigo de (?:acceso|seguridad|la (?:alarma|puerta)))\b"
)
_STORE = (
    r"(?:save|store|remember|memori[sz]e|keep|note down|write down|make a note of|don'?t forget|do not forget"
    r"|guarda(?:te)?|guarde|recuerda|recorda|memoriza|almacena|apunta(?:te)?|anota|acuerdate de|no olvides)"
)
_ASKING = re.compile(
    r"¿?(?:(?:can|could|would|will) you(?: please)?|you (?:can|may|should|must)|go ahead and) "
    r"|¿?(?:puedes|podrias|(?:quiero|necesito) que) "
)
_ASKED_TO_STORE = r"(?:(?:guard|record|memoriz|almacen|apunt|anot)(?:ar|es)|recuerdes)"
_POINTER = r"(?:this|that|these|the|our|my|esta|este|estas|esa|la|el|las|mi|nuestr[ao])"
_NAMES_IT = (
    rf"(?:,? (?:this|esto))?:? {_POINTER} (?:(?!(?:to|is|es|que|of|for|de|we|and"
    rf"|y)\b)[\w'-]+ ){{0,3}}{_SECRET}"
)
_POINTS_AT_IT = (
    r"(?: (?:it|this|that|esto|eso)|l[ao])(?: (?:please|for later|in your memory|por favor|bien))?(?:\W*$|:)"
)
_STORE_NAMED = re.compile(_STORE + _NAMES_IT)
_ASKED_NAMED = re.compile(rf"(?:{_STORE}|{_ASKED_TO_STORE}){_NAMES_IT}")
_STORE_IT = re.compile(rf"(?:{_STORE}|{_ASKED_TO_STORE}){_POINTS_AT_IT}")
_GIVES_ONE = re.compile(rf"\b{_SECRET}[^.\n]{{0,40}}?(?::| is| es|=) ?\S")
_KEEPS_QUIET = re.compile(
    r"keep .{0,60}\b(?:secret|private|safe|hidden|confidential|to yourself|out of|away)\b(?!:)"
)
_REFUSES = re.compile(
    r"\b(?:don'?t|not|never|no need to|without|stop|shouldn'?t|mustn'?t|can'?t) (?:\w+ ){0,3}"
    r"(?:sav(?:e|ed|ing)|stor(?:e|ed|ing)|remember|keep|memori[sz]e|record)\b"
    r"|\b(?:no|nunca|jamas|sin) (?:\w+ ){0,3}(?:guard|almacen|memori[zc]|recuerd|record|apunt"
    r"|anot)(?:es|e|ar)(?:l[ao])?\b"
    r"|(?<!don't )(?<!dont )(?<!not )\bforget (?:it|that|this)\b|\bolvidal[ao]\b"
)
_PAUSE = re.compile(r"[,;:] | [-–—] | (?:and|so|y) ")
_LONGEST_REQUEST = 160


def asks_to_keep_secret(message: str) -> bool:
    """Whether the manager tells the agent to store a secret, as opposed to mentioning or pasting one."""
    words = plain(message)
    if _REFUSES.search(words):
        return False
    gives_one = bool(_GIVES_ONE.search(words))
    for start, end in split_sentences(message):
        for at in (start, *(pause.end() for pause in _PAUSE.finditer(words, start, end))):
            clause = words[at : min(end, at + _LONGEST_REQUEST)]
            # "Remember" is a lead-in elsewhere, so the clause is tried both with and without them.
            for request in (clause, clause[after_fillers(clause, 0, len(clause)) :]):
                if _is_request(request, gives_one=gives_one):
                    return True
    return False


def _is_request(clause: str, *, gives_one: bool) -> bool:
    asking = _ASKING.match(clause)
    if asking:
        clause = clause[asking.end() :]
    if _KEEPS_QUIET.match(clause):
        return False
    named = _ASKED_NAMED if asking else _STORE_NAMED
    return bool(named.match(clause) or (gives_one and _STORE_IT.match(clause)))
