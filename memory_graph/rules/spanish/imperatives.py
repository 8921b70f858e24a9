"""Word a Spanish imperative to the agent as a fact about the user."""

import re

from memory_graph.rules.occasions import RECURRING
from memory_graph.rules.patterns import any_of, as_sentence, pattern, unaccented, words
from memory_graph.rules.spanish.grammar import turned
from memory_graph.text.language import language_of
from memory_graph.text.plain import plain

# Each imperative, as said to "tú", and the subjunctive, which is also the imperative as said to "usted".
_SUBJUNCTIVES = {
    plain(spelling): subjunctive
    for imperative, subjunctive in (
        pair.split("/")
        for pair in words(
            """responde/responda contesta/conteste escribe/escriba habla/hable explica/explique trata/trate
            llama/llame usa/use utiliza/utilice da/dé muestra/muestre incluye/incluya añade/añada pon/ponga
            mantén/mantenga sé/sea evita/evite deja/deje ve/vaya di/diga haz/haga ofrece/ofrezca
            traduce/traduzca corrige/corrija indica/indique menciona/mencione recomienda/recomiende"""
        )
    )
    for spelling in (imperative, subjunctive, f"{subjunctive}s")
}
SUBJUNCTIVE = any_of(" ".join(sorted({plain(each) for each in _SUBJUNCTIVES.values()})))
_IMPERATIVE = pattern(
    r"(?:por favor,? )?(?P<asked>(?:quiero|necesito|prefiero|me gustaria|asegurate de) que )?"
    r"(?P<adverb>(?:no|nunca|siempre|solo) )?(?P<me>me )?"
    rf"(?P<verb>{any_of(' '.join(_SUBJUNCTIVES))}|\w{{2,}}?[ae]s?)(?P<to_me>me(?:lo)?)? (?P<rest>(?!que\b).+)"
)
_NO_VERB = pattern(r"una|es[ae]|est[ae]|ella|nadie|siempre|nunca|para|sobre|ahora|cada|que|\w+mente")
_ENDINGS = {"ca": "que", "ga": "gue", "za": "ce", "a": "e", "e": "a"}


def as_a_wish(clause: str) -> str | None:
    found = _IMPERATIVE.fullmatch(unaccented(clause))
    verb = found and _subjunctive(found, clause)
    if not (found and verb):
        return None
    first = f"{found['adverb'] or ''}{'le ' if found['me'] or found['to_me'] else ''}".lower()
    # In an imperative "como" compares, and is no verb to turn.
    pieces = re.split(r"\bcomo\b", f"x {clause[found.start('rest') :]}")
    rest = re.sub(r"\btus ", "las ", "como".join(map(turned, pieces))[2:])
    rest = re.sub(r"\bte (?=pregunt|pid|consult|dig|escrib|mand|env[ií]|habl)", "le ", rest)
    # "Háblame de usted y responde en frases cortas" has a second imperative.
    rest = re.sub(r"(?<= y )(no )?(\w+?)(me)?\b", _second_imperative, rest)
    return as_sentence(f"Quiere que el agente {first}{verb} {rest}")


def _subjunctive(found: re.Match[str], clause: str) -> str | None:
    """Returns the imperative's verb as it follows "quiere que".

    An imperative to "tú" is spelled like a statement about someone else, so a verb that is not in the table counts only
    where the words around it leave no doubt.
    """
    verb = found["verb"].lower()
    if verb in _SUBJUNCTIVES and verb not in ("use", "uses"):
        return _SUBJUNCTIVES[verb]
    if language_of(clause) != "es" and not found["adverb"]:
        return None
    if verb in _SUBJUNCTIVES:
        return _SUBJUNCTIVES[verb]
    spelled = clause[slice(*found.span("verb"))].lower().translate(str.maketrans("áéíóú", "aeiou"))
    if verb.endswith("s"):
        is_imperative = found["asked"] or (
            verb.endswith("es") and plain(found["adverb"] or "") in ("no ", "nunca ")
        )
        return spelled[:-1] if is_imperative else None
    if found["me"] or not (found["to_me"] or RECURRING.search(found.string)) or _NO_VERB.fullmatch(verb):
        return None
    return next(spelled.removesuffix(old) + new for old, new in _ENDINGS.items() if spelled.endswith(old))


def _second_imperative(found: re.Match[str]) -> str:
    verb = _SUBJUNCTIVES.get(plain(found[2]))
    return f"{found[1] or ''}{'le ' if found[3] else ''}{verb}" if verb else found[0]
