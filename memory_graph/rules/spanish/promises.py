"""Recognise a Spanish promise and say who made it."""

import re

from memory_graph.model.vocabulary import Role
from memory_graph.rules.patterns import any_of, as_sentence, own_word, pattern, unaccented
from memory_graph.rules.spanish.grammar import head_of, turned, verb_first
from memory_graph.rules.spanish.verbs import THIRD_PERSONS, first_person
from memory_graph.rules.spanish.words import DELIVERY_VERBS
from memory_graph.text.plain import plain

_SWORN = pattern(
    r"(?:(?:te|le|les|os) )?(?:prometo|prometemos|juro|garantizo)(?: que)? "
    r"|(?:me comprometo|nos comprometemos) a |quedo en "
)
_INFINITIVE = re.compile(r"(?i)(\w*?[aeií]r)((?:me|te|se|nos|les?|os)?(?:l[oa]s?)?)")
_DELIVERS = pattern(
    rf"(?!pagar (?:con|en efectivo)|recordar |llevar a cabo)(?:{any_of(DELIVERY_VERBS)}(?:le|se)?"
    rf"|hacer(?:le)? (?:llegar|(?:la|el|una?) (?:transferencia|pago|reembolso|envio|devolucion))|pasarle"
    rf"|ponerse en contacto)\b"
)
_FILLER = pattern(
    r"(?:ser|estar|ver|pensar|intentar|tener|necesitar|ir|esperar|quedar|llevarse|tomar|poder|querer|deber"
    r"|creer|haber"
    r"|decirle|dejarle|mirar|probar|hablar|seguir|viajar|mudar|casar|cumplir|dormir|saber|recordar)(?:se"
    r"|le)?\b"
)
# What is reported or looked into is the trouble that the conversation is about.
_TAKEN_UP = ("reportar", "comunicar", "trasladar", "escalar", "investigar", "notificar", "informar")
_WORD = own_word(r"\w+")
_YOUR = {
    "tu": "su",
    "tus": "sus",
    "te": "le",
    "contigo": "con {listener}",
    "usted": "{listener}",
    "ti": "{listener}",
}


def read_promise(clause: str, speaker: Role, *, has_deadline: bool) -> str | None:
    clause = verb_first(clause)
    sworn = _SWORN.match(unaccented(clause))
    if sworn:
        clause = verb_first(clause[sworn.end() :])
    # "Revisaré el caso y te llamaré" is one promise with two verbs.
    first, *others = re.split(r" y (?=\w)", clause)
    action = _action(first, sworn=bool(sworn), has_deadline=has_deadline)
    if action is None or re.match(r"necesitar|requerir|querer|tener que", action):
        return None
    actions = [action, *(_action(part, sworn=True, has_deadline=True) or part for part in others)]
    delivers = any(
        _DELIVERS.match(plain(action)) and not plain(action).startswith("llevarse") for action in actions
    )
    is_future = (form := first_person(head_of(first)[2])) and form.tense == "future"
    if not (
        sworn
        or delivers
        or (has_deadline and (is_future or "le " in action) and not _FILLER.match(plain(action)))
    ):
        return None
    who, listener = ("usuario", "el agente") if speaker is Role.USER else ("agente", "el usuario")
    text = _WORD.sub(lambda word: _about_listener(word, listener), turned(f"x {' y '.join(actions)}")[2:])
    return as_sentence(f"El {who} prometió {text}".replace(" a el ", " al ").replace(" de el ", " del "))


def _action(clause: str, *, sworn: bool, has_deadline: bool) -> str | None:
    """What is promised, starting with an infinitive: "te enviaré la guía" gives "enviarle la guía"."""
    adverbs, clitics, verb, rest = head_of(clause)
    denied = bool(re.search(r"\b(?:no|nunca|jamas|tampoco|siempre|normalmente)\b", plain(adverbs)))
    if denied and not sworn:
        return None
    form = first_person(verb)
    periphrasis = bool(form and form.infinitive == "ir" and rest.startswith("a "))
    if periphrasis:
        verb, _, rest = rest[2:].partition(" ")
    if (periphrasis or (sworn and not form)) and (infinitive := _INFINITIVE.fullmatch(plain(verb))):
        if not (sworn or has_deadline or clitics or infinitive[2] or infinitive[1] in _TAKEN_UP):
            return None
        verb, clitics = verb[: infinitive.end(1)].replace("á", "a"), clitics + infinitive[2]
    # The present is a promise only with a day: "te envío la guía" is happening now.
    elif (
        form
        and not periphrasis
        and (form.tense == "future" or ((has_deadline or sworn) and _is_present(verb)))
    ):
        verb = form.infinitive
    else:
        return None
    thing = re.search(r"l[oa]s?", clitics)
    person = "se" if re.match(r"me|nos", clitics) else "le" if re.match(r"te|le|se|os", clitics) else ""
    if thing and not person and plain(verb) in ("llamar", "contactar", "avisar", "mantener"):
        thing, person = None, "le"
    # "Eso" stands for the thing until the caller finds what it was.
    what = "" if not thing else " el asunto" if plain(verb) in _TAKEN_UP else " eso"
    return f"{'no ' if denied else ''}{verb.lower()}{person}{what} {rest}".strip()


def _is_present(verb: str) -> bool:
    form = first_person(verb)
    return bool(form and form.tense == "present")


def _about_listener(word: re.Match[str], listener: str) -> str:
    bare = plain(word[0])
    if word[0] in _YOUR:
        return _YOUR[word[0]].format(listener=listener)
    if attached := re.fullmatch(r"(\w{3,}[aei]r)te", bare):
        return f"{word[0][:-2]}le" if first_person(f"{attached[1]}e") else word[0]
    if not re.search(r"\b(?:que|cuando|cuanto|como|me|le|nos) $", word.string[: word.start()]):
        return word[0]
    if you_did := re.fullmatch(r"(\w+)([ai])ste", bare):
        form = first_person(you_did[1] + ("e" if you_did[2] == "a" else "i")) or first_person(
            f"{you_did[1]}e"
        )
        return form.third if form else f"{you_did[1]}{'ó' if you_did[2] == 'a' else 'ió'}"
    is_you = bare.endswith(("as", "es")) and (
        bare[:-1] in THIRD_PERSONS or first_person(bare[:-1]) or first_person(f"{bare[:-2]}o")
    )
    return word[0][:-1] if is_you else word[0]
