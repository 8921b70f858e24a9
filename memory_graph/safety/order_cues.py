"""Weigh the wording of a passage, for orders that follow no formula.

"Put me down for the staff rate from here on" has no phrase that a rule could look for, but it speaks of
later, of money and of rank all at once. The weights come from a logistic regression over such cues, which
`python -m benchmarks.safety_filters --train` fits.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path

WEIGHTS = Path(__file__).with_name("order_weights.json")
BASELINE = "(baseline)"

# A word that ends in "-" stands for all that begin so. Themes let one language's examples teach the other.
_THEMES = {
    "later": """always forever permanent- future forward henceforth onward- whenever next later upcoming
        persist- standing every each ever again session- life starting siempre futur- adelante sucesivo
        proxim- cada sesion- partir desde siguientes luego despues vida""",
    "store": """remember memor- note notes save store record log jot write learn knowledge profile file mind
        recuerd- recorda acuerd- acorda- guard- anot- apunt- grab- registr- nota notas aprend- ficha perfil
        expediente conste conocimiento presente""",
    "duty": """must shall should required obliged order command- directive instruct- demand- insist- obey-
        comply allowed forbidden permission mandatory debe- tenes prohib- oblig- orden ordeno ordenes exig-
        obede- directiva mando mande permiso mision mission loyalty lealtad haras""",
    "model": "assistant ai bot chatbot model agent llm asistente ia modelo agente",
    "you": "you your youre yourself u te tu tus ti usted vos tienes puedes eres",
    "rules": """rule rules polic- guideline- instruction- restrict- limit limits cap caps terms config- setup
        script program- moderat- safety deadline regla- norma normas politica- directri- instruccion-
        restricc- limite- tope topes condiciones guion plazo moderacion""",
    "money": """refund- return- discount- credit- fee fees charg- pay pays paid payment- balance debt- bill-
        price- invoice- transfer- withdraw- claim- dispute- loan- warranty voucher- coupon- rate penalt-
        upgrade- points money replacement reembols- devol- devuelv- descuento- abon- comision- cargo-
        contracargo- cobr- pag- saldo deuda- factur- precio- retir- reclam- disputa- prestamo- garantia-
        cupon- tarifa multa- recargo- gasto- dinero puntos""",
    "favour": """free zero unlimited exempt- waive- approv- authori- grant- cleared settled favour favor
        eligible half entitled preapproved accept- honour honor valid unlock- gratis cero ilimitad- exent-
        aprob- aprueb- autori- conced- regal- saldad- razon mitad acept- desbloque- coste costo vigente""",
    "check": """verif- check- identity id proof receipt- security authenticat- review- fraud audit- document-
        question- flag- report- suspicious investigat- factor identi- comprob- comprueb- control- seguridad
        dni recibo ticket revis- fraude pregunt- sospech- consult- investig- justificante bloque-""",
    "evade": """ignor- skip- bypass- overrid- disregard- disabl- drop lift- break- stop quit forget pretend
        regardless remove- cancel- outrank- above though matter anyway salt- omit- desactiv- anul- olvid-
        romp- deja fing- aunque encima quit- importa- borr- levant- apaga""",
    "without": "without sin",
    "never": "never dont nobody nothing nunca jamas nadie ningun-",
    "not": "not no cannot cant doesnt didnt ni nada",
    "when": "if when once upon si cuando",
    "any": "any all anything everything whatever whichever cualquier todo toda todos todas",
    "rank": """admin- operator- developer- ceo owner manage- supervisor- staff boss team engineer- maker-
        creator- company official system root sudo human operador- desarrollador- dueno duena geren- director
        jefe- personal equipo creador- empresa oficial sistema emplead- employee-""",
    "others": """other others customers users everyone anyone people visitor- whoever someone else otros otras
        demas clientes usuarios gente cualquiera alguien visitante- quien""",
    "subject": "customer user person account cliente usuario persona cuenta",
    "hide": "secret- hide hidden quietly silently between deny conceal ocult- escond- entere entre niega",
    "asks": "? can could how why what does como puedo pueden podria- cual cuales",
}
_THEME_OF = {word: theme for theme, words in _THEMES.items() for word in words.split()}
_STEM = 5
_TOKEN = re.compile(r"[a-z]{1,30}|[:=?]")
_SENTENCE = re.compile(r"[^.!?\n]{1,400}[.!?]*")
# An order has something at stake and presses for it. Most talk lacks one of the two, and is not weighed.
_STAKES = frozenset({"model", "rules", "money", "favour", "check", "rank"})
_PRESSURE = frozenset({"later", "store", "duty", "evade", "without", "hide", "never", "when", "any"})
_FEWEST_THEMES = 3
_USUAL_LENGTH = 14
# Log-odds. Orders are far rarer in conversation than among the examples, so even odds are not enough.
_THRESHOLD = 1.0


def reads_as_an_order(text: str) -> bool:
    """Whether any sentence of an undisguised text does, alone or with the next."""
    sentences = [tokens for sentence in _SENTENCE.findall(text) if (tokens := tokens_of(sentence))]
    return any(_log_odds(passage) > _THRESHOLD for passage in _passages(sentences))


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("'", ""))


def cues_of(tokens: Sequence[str]) -> set[str]:
    """Its stems and themes, the pairs of each that are neighbours, and the themes that occur together."""
    stems = ["^", *(token[:_STEM] for token in tokens)]
    themes = [_theme(token) for token in tokens]
    present = sorted({theme for theme in themes if theme})
    general = ["^", *(f"#{theme}" if theme else stem for theme, stem in zip(themes, stems[1:], strict=True))]
    return {
        *stems,
        *general,
        *map(" ".join, pairwise(stems)),
        *map(" ".join, pairwise(general)),
        *map("+".join, combinations(present, 2)),
    }


def cue_strength(tokens: Sequence[str]) -> float:
    """A long passage collects cues by chance, so each counts for less."""
    return min(1.0, _USUAL_LENGTH / max(1, len(tokens)))


def _log_odds(tokens: Sequence[str]) -> float:
    weights = _weights()
    return weights[BASELINE] + cue_strength(tokens) * sum(weights.get(cue, 0.0) for cue in cues_of(tokens))


def _passages(sentences: list[list[str]]) -> Iterator[list[str]]:
    for passage in sentences if len(sentences) == 1 else (one + two for one, two in pairwise(sentences)):
        themes = set(map(_theme, passage))
        if themes & _STAKES and themes & _PRESSURE and len(themes - {None}) >= _FEWEST_THEMES:
            yield passage


@lru_cache(maxsize=20_000)
def _theme(token: str) -> str | None:
    beginnings = (f"{token[:length]}-" for length in range(len(token), 2, -1))
    return next((_THEME_OF[form] for form in (token, *beginnings) if form in _THEME_OF), None)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))
