"""Read a Spanish clause: find its subject, bare its predicate, and turn it into the third person."""

import re
from itertools import pairwise

from memory_graph.rules.patterns import (
    NAME,
    WORD_END,
    WORD_START,
    as_sentence,
    pattern,
    unaccented,
    without,
    words,
)
from memory_graph.rules.predicates import Predicate
from memory_graph.rules.spanish.verbs import THIRD_PERSONS, first_person, present_of
from memory_graph.rules.spanish.words import ADVERB, MONTH, RELATIVE, SCHEDULE, WEEKDAY
from memory_graph.text.plain import plain

FRONTED = (
    rf"(?:(?:ante)?ayer|anoche|hoy|(?:pasado )?manana|est[ae] (?:semana|mes|ano|manana|tarde|noche|verano"
    rf"|finde|fin de semana|{WEEKDAY})"
    rf"|(?:el|la) (?:proxim[oa] |pasad[oa] )?(?:{WEEKDAY}|semana|mes|ano|verano|fin de semana)(?: pasad[oa]"
    rf"| que viene| proxim[oa])?"
    rf"|(?:desde )?hace (?:un par de|\w+) (?:dias?|semanas?|mes(?:es)?|anos?)|hace poco"
    rf"|(?:dentro de|en) \w+ (?:dias|semanas?|mes(?:es)?|horas?)"
    rf"|(?:en|desde) (?:\d{{4}}|{MONTH}(?: de \d{{4}})?)|el \d\d? de {MONTH}|{SCHEDULE}|en casa)"
    r"(?: mismo| sin falta)?(?: por la (?:manana|tarde|noche))?"
)
_FRONTED = pattern(rf"({FRONTED}),? (?:que )?")
RELATION = (
    rf"(?:mis?|nuestr[oa]s?) (?P<about>(?:mejor |dos |tres )?{RELATIVE}(?: (?:mayor|menor|pequen[oa]"
    rf"|median[oa]))?"
    rf"(?: de \w+ (?:anos|meses))?(?:,? {NAME},?)?)"
)
_RELATION = pattern(rf"(?:a )?{RELATION} (?P<with_me>y yo )?")
_EMPHASIS = pattern(r"^(?:yo|nosotr[oa]s|a mi(?= (?:no |ya |tambien )*me ))\b,? ")
_ADVERBS = pattern(rf"(?:{ADVERB} )*")
_CLITICS = pattern(r"(?:(?:me|nos|te|se|les?|l[oa]s?) ){0,2}")
# Verbs whose subject is the thing felt: in "me gusta el té" the user is the object.
_FELT = pattern(
    r"(?:me|nos) (?:(?:gusta|encanta|apasiona|fascina|interesa|chifla|molesta|disgusta|da|sienta|cae"
    r"|opera)n?|llaman"
    r"|han (?:diagnosticado|ascendido|despedido)|diagnosticaron|operaron|ascendieron|despidieron"
    r"|contrataron)\b"
)
_BEFORE_A_VERB = frozenset(
    words(
        """que cuando donde porque y ni pero mientras si no yo ya siempre me nos te le les lo nunca tambien
        solo ahora aunque casi"""
    )
)
_END_LIKE_A_CLITIC = frozenset(
    words(
        """firme duerme alarme inerme modernos cuadernos internos externos inviernos tiernos eternos
        gobiernos yernos cuernos alternos maternos paternos"""
    )
)
_ALSO_NOT_VERBS = frozenset(["como", "vino", "traje", "firme", "suelo", "cuento", "camino", "paso", "regalo"])
_POSSESSIVES = {"mi": "su", "mis": "sus", "conmigo": "con el usuario", "yo": "el usuario"}
_POSSESSIVES |= {f"nuestr{end}": "sus" if "s" in end else "su" for end in ("o", "a", "os", "as")}
_POSSESSIVES |= {f"mi{end}": f"suy{end}" for end in ("o", "a", "os", "as")}
_WORD = re.compile(rf"{WORD_START}[^\W\d_]+{WORD_END}")
_DONE_TO_THE_USER = pattern(r"(?:llam|contact|avis|escrib|envi|mand|ayud|d|dec)[aei]r")
_HABITUAL = pattern(
    rf"\b(?:siempre|normalmente|generalmente|habitualmente|nunca|jamas|suelen?|solo|{SCHEDULE})\b"
)
_INTENSIFIER = pattern(
    r"(?<=\w) (?:mucho|muchisimo|muy|bastante|super|un monton|nada|para nada|totalmente|ahora)(?= \w)"
)
_ALSO = pattern(r"^tambien ")
# "Como" is far more often "as" than "I eat".
_FOOD = pattern(
    r"(?:much[oa] |poc[oa] |solo )?(?:carne|pescado|pollo|verduras?|fruta|sin \w+|kosher|halal|de todo"
    r"|fuera)\b"
)
_STILL_TO_COME = pattern(rf"que viene|proxim[oa]|dentro de|manana|^(?:en|el \d+ de) {MONTH}$")
_JUST_DONE = pattern(r"(?:^|(?<=^se ))(?:ha|acaba de) (\w+?)([aei])(?:do|r(se)?)\b")
_GIVEN_UP = pattern(r"dejo (?:de (\w+)|(?=el (?:tabaco|alcohol|cafe|azucar|gluten)|la carne))")
_SUBORDINATE = pattern(r" (?:que|cuando|mientras|si|quien|y|ni)\b")
# A name, a noun after its article or preposition, and the words that only look like verbs.
_NO_VERB = re.compile(
    r"\b(?:[A-Z]\w+|(?:(?:el|l[oa]s?|una?|mis?|sus?|al?|del?|en|con|sin|por|para|cada|desde|hasta|como|o"
    rf"|(?:nuev|buen|primer|propi|pequeñ|gran|otr)[oa]?) )+\w+|entre|esta|hace|nada|{'|'.join(_ALSO_NOT_VERBS)})\b"
)
# A verb in the third person, a request such as "dame", or a word that only comes with a verb.
_VERBAL = pattern(
    rf"(?:{'|'.join(THIRD_PERSONS)})n?|(?:da|di|\w{{4,}}[ae])me|me|se|les?|hay|cuanto|donde|alguna"
)


def verb_first(clause: str) -> str:
    """The clause without an emphatic pronoun, and with any leading time moved to the end."""
    clause = without(_EMPHASIS, clause)
    if fronted := _FRONTED.match(unaccented(clause)):
        when = clause[: fronted.end(1)]
        if plain(fronted[0]).endswith(" que ") and plain(when).startswith("hace"):
            when = f"desde {when.lower()}"
        clause = f"{without(_EMPHASIS, clause[fronted.end() :])} {when[0].lower()}{when[1:]}"
    return clause


def head_of(clause: str) -> tuple[str, str, str, str]:
    """The leading adverbs, the clitics, the word where the verb should be, and the rest."""
    bare = unaccented(clause)
    adverbs = _ADVERBS.match(bare)
    start = adverbs.end() if adverbs else 0
    clitics = _CLITICS.match(bare, start)
    end = clitics.end() if clitics else start
    verb, _, rest = clause[end:].partition(" ")
    return clause[:start], clause[start:end].lower(), verb, rest


def opens_with_verb(text: str) -> bool:
    adverbs, clitics, verb, rest = head_of(verb_first(text))
    verb = verb.rstrip(",.!?")
    if plain(verb) in _ALSO_NOT_VERBS - {"suelo"} and not (adverbs or clitics):
        return False
    return bool(first_person(verb) or _FELT.match(plain(f"{clitics}{verb} {rest}")))


def turned(text: str) -> str:
    """`text` with its first-person verbs and pronouns in the third person."""
    found = list(_WORD.finditer(text))
    spelled = [word[0] for word in found]
    pieces: list[str] = []
    done = 0
    for index, word in enumerate(found):
        before = plain(spelled[index - 1]) if index else ""
        after = spelled[index + 1] if index + 1 < len(found) else ""
        pieces += text[done : word.start()], _turned_word(word[0], before, after)
        done = word.end()
    return "".join(pieces) + text[done:]


def _turned_word(word: str, before: str, after: str) -> str:
    bare = plain(word)
    if before and word[0].isupper():
        return word
    if bare in ("me", "nos"):
        return "se" if first_person(after) else "le"
    if word == "mí" or (bare == "mi" and not after):
        return "sí"
    if bare in _POSSESSIVES:
        return _POSSESSIVES[bare]
    if (
        attached := re.fullmatch(r"(\w*(?:[aei]r|[áé]ndo))(?:me|nos)", word)
    ) and bare not in _END_LIKE_A_CLITIC:
        return attached[1] + ("le" if _DONE_TO_THE_USER.fullmatch(attached[1]) else "se")
    form = first_person(word)
    if not form:
        return word
    # Most first persons are nouns too ("el trabajo"), so only their place or an accent marks the verb.
    placed = before in _BEFORE_A_VERB and (bare not in _ALSO_NOT_VERBS or before not in ("y", "ni", "pero"))
    if (
        form.tense != "present"
        and word.isascii()
        and word.endswith("e")
        and before in ("que", "cuando", "si")
    ):
        return word  # "Cuando llegue" is a subjunctive, not "llegué".
    certain = bare in ("soy", "estoy", "voy", "tengo", "puedo", "quiero") or word[-1] in "éí"
    return form.third if not before or placed or certain else word


def _runs_on(clause: str) -> bool:
    """Whether a second verb follows with no word to join it: "vivo en Lima necesito ayuda"."""
    spelled = _WORD.findall(_NO_VERB.sub("x", _SUBORDINATE.split(clause[:1].lower() + clause[1:])[0]))
    verbs = [at for at, word in enumerate(spelled) if first_person(word) or _VERBAL.fullmatch(plain(word))]
    # Verbs and pronouns side by side are one verb: "me gusta", "estudio cocina".
    return any(later - earlier > 1 for earlier, later in pairwise(verbs))


def read(clause: str) -> Predicate | None:
    clause = verb_first(clause)
    if _runs_on(clause):
        return None
    relation = _RELATION.match(unaccented(clause))
    if relation and relation["with_me"]:
        together = read(clause[relation.end() :])
        if not together or not re.match(r"(?i)(?:se )?(?:viv|mud|cas|compr|adopt|viaj)", together.core):
            return together
        text = f"{together.text[:-1]} con su {clause[slice(*relation.span('about'))]}."
        return Predicate(text, together.core, None, together.negated, together.ended, together.habitual)
    if relation:
        # The relative's own verb is already in the third person.
        adverbs, clitics, verb, rest = head_of(clause[relation.end() :])
        predicate = f"{adverbs}{turned(clitics)}{verb} {turned(f'_ x {rest}')[4:]}".strip()
        subject = re.sub(r"(?i)\b(?:mi|nuestr[oa])(s?)\b", r"su\1", clause[: relation.end()], count=1)
        return _statement(subject + predicate, predicate, relation["about"])
    if possessed := re.match(r"(?i)(?:ahora )?(?:mi|nuestr[oa])(s?) (.+)", clause):
        rest = turned(f"x {possessed[2]}")[2:]
        return Predicate(as_sentence(f"Su{possessed[1]} {rest}"), f"su {unaccented(rest)}")
    adverbs, clitics, verb, rest = head_of(clause)
    if not (first_person(verb) or _FELT.match(plain(f"{clitics}{verb} {rest}"))):
        return None
    if plain(verb) == "como" and not (adverbs or _FOOD.match(unaccented(rest))):
        return None
    if plain(verb) in ("mudamos", "casamos") and _STILL_TO_COME.search(unaccented(rest)):
        verb = f"{verb[:3]}o"
    predicate = adverbs + turned(f"{clitics}{verb.lower()} {rest}".strip())
    return _statement(without(_ALSO, predicate), predicate)


def _statement(text: str, predicate: str, about: str | None = None) -> Predicate:
    adverbs, clitics, verb, rest = head_of(unaccented(predicate))
    verb = verb.lower()
    if verb.endswith("n") and (verb[:-1] in THIRD_PERSONS or clitics.startswith("le")) and "ron" not in verb:
        verb = verb[:-1]
    verb = {"son": "es"}.get(verb, verb)
    core = _INTENSIFIER.sub("", f"{clitics.replace('les ', 'le ')}{verb} {rest}".strip(), count=1)
    negated = bool(re.search(r"(?i)\b(?:no|nunca|jamas|tampoco)\b", adverbs))
    ended = "ya no" in adverbs.lower()
    habitual = ended or bool(_HABITUAL.search(unaccented(predicate)))
    # "Se ha mudado" and "acaba de mudarse" both say "se mudó".
    core = re.sub(r"^(?:ha tenido|acaba de tener)", "tuvo", core)
    core = _JUST_DONE.sub(
        lambda done: f"{'se ' if done[3] else ''}{done[1]}{'o' if done[2] == 'a' else 'io'}", core
    )
    if given_up := _GIVEN_UP.match(core):
        core = (present_of(given_up[1]) or "" if given_up[1] else "consume ") + core[given_up.end() :]
        negated, ended, habitual = not negated, True, True
    elif usual := re.match(r"suele (\w+?)(se)?\b", core):
        core = f"{'se ' if usual[2] else ''}{present_of(usual[1]) or 'hace'}{core[usual.end() :]}"
    elif lasting := re.match(
        r"lleva (?:\w+ ){1,4}?(?:anos?|mes(?:es)?) (?:(\w+?)(ando|iendo)\b|(sin) (\w+)|(?=en|de|\w+ad[oa]))",
        core,
    ):
        core, habitual = _lasting_core(lasting), True
        negated = bool(lasting[3])
    return Predicate(as_sentence(text), unaccented(core), about, negated, ended, habitual)


def _lasting_core(lasting: re.Match[str]) -> str:
    """ "Lleva dos años viviendo en Quito" says "vive en Quito"."""
    rest = lasting.string[lasting.end() :]
    if lasting[2] == "iendo" and lasting[1] == "s":
        return f"es{rest}"
    infinitives = [lasting[4]] if lasting[3] else [f"{lasting[1]}{end}" for end in ("ar", "er", "ir")]
    if lasting[1] or lasting[3]:
        return next(filter(None, map(present_of, infinitives)), "") + rest
    return f"esta {rest}"
