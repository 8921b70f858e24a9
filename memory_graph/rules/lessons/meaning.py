"""Read a note as a question (its topic) and an answer (its values, channels and polarity)."""

import re
from dataclasses import dataclass
from functools import lru_cache

from memory_graph.rules.lessons.grammar import word_set
from memory_graph.rules.lessons.values import Values, take_values
from memory_graph.text.plain import plain
from memory_graph.text.terms import terms, terms_of_words, words

OPENING = "open"
# Each wording becomes one word. An opposite becomes "not" and that word.
_REWORDINGS = [
    (re.compile(rf"\b(?:{said})\b"), meaning)
    for said, meaning in (
        (r"can'?t|cannot|won'?t|\w+n't|dont|doesnt|no longer|ya no|never|nunca|jamas|tampoco", "not"),
        (
            r"forbidden|prohibited|banned|unavailable|prohibid[oa]s?|avoid|evita|stop(?:ped)?(?= \w+ing)",
            "not",
        ),
        (r"not charge(?: for)?|no cobramos(?: por)?", "free"),
        (r"noon|midday", "12"),
        (
            r"(?:the|our|la) (?:shop|store"
            r"|tienda)(?= (?:is |esta )?(?:open|clos|shut|abr|abiert|cerr|cierr))",
            "",
        ),
        (r"(?<=days )(?:of|from) purchase|(?<=dias )desde la compra", ""),
        (r"informal|casual", "not formal"),
        (r"de tu(?=\W*$)", "not formal"),
        (r"de usted", "formal"),
        (r"ha(?:ve|s) to|needs? to|required|mandatory|obligatori[oa]|necesari[oa]|hace falta", "required"),
        (r"optional|opcional", "not required"),
        (r"(?:public|bank) holidays?|(?:dias )?(?:festivos?|feriados?)", "holidays"),
        (r"abrimos|abre|abren|abiert[oa]s?|opens", OPENING),
        (r"devol(?:ver|ucion|uciones)", "devolucion"),
        (r"envi(?:os?|amos|ar)", "envio"),
        (
            r"(?:on|for|en|para) (?:orders|pedidos|compras)(?= (?:over|above|de mas|superiores))"
            r"|de(?= mas de)",
            "",
        ),
        (r"(?<=% )off", "discount"),
        (r"e-mail|correo(?: electronico)?", "email"),
        (r"telephone|telefono", "phone"),
        (r"(?:credit |debit )?(?<!gift )cards?|tarjetas?(?! regalo)(?: de (?:credito|debito))?", "card"),
    )
]
_CLOSED = re.compile(r"\b(?:clos(?:e|es|ed)|shuts?|cerramos|cierran?|cerrad[oa]s?)\b")
_NOT = re.compile(r"\b(?:not|no)\b")
_CONTRAST = re.compile(
    r"(?:,| but| and| y| pero) (?:not|no)\b|,? (?:instead of|rather than|en (?:vez|lugar) de)\b"
)
_CONDITION = re.compile(r"\b(?:if|when|unless|who|that|which|si|cuando|que)\b[^,]*")
_ROUTE = (
    r"(?:email|phone|whatsapp|chat|sms|post|mail|telegram|form|formulario|website|web|app|person|persona)"
)
_ROUTES = re.compile(
    rf"\b(?:by|via|through|over|on|in|por|en|mediante) (?:(?:the|our|el|la) )?{_ROUTE}"
    rf"(?:(?:,| or| and| o| y) (?:by |por )?{_ROUTE})*\b"
)
_PAYMENTS = re.compile(r"\b(cash|card|paypal|bizum|efectivo|cheque|transfer|transferencia)s?\b")
_ONLY = re.compile(r"\b(?:only|exclusively|solo|solamente|unicamente|exclusivamente)\b")
_ALSO = re.compile(r"\b(?:also|too|as well|tambien|ademas)\b")
_OPTION = re.compile(
    r"\b(?:can|may|accept\w*|(?<=we )(?:offer|take|sell|have)|offered|available|hay|tenemos|pued\w+"
    r"|acept\w+|ofrec\w+|vend\w+)\b"
)
# Things of which a business has one, so that a second answer replaces the first.
_ATTRIBUTE = re.compile(
    r"(?P<name>[^:,]{0,40}\b(?:address|name|number|password|website|email|phone|direccion|nombre"
    r"|numero|contrasena"
    r"|clave|web)(?: (?:of|for|del?) [^:,]{1,30}?)?)(?: is| es|:) (?:now |ahora )?"
    r"(?P<value>(?!(?:required|optional|private|secret|free|gratis|\w+ed|\w+[ai]d[oa]|obligatori.)$)\S+"
    r"|\+?\d[\d ()-]+|\d+\w? [\w ,]+ (?:street|st|road|rd|lane|avenue|ave)\b.*|(?:calle|avenida|plaza) .+)"
)
_ORIGIN = re.compile(r"\b(from|desde|without|sin) (?:(?:an?|the|el|la) )?(\w+)")
_LETTER = re.compile(r"\b(?:plan|zone|zona|size|talla|type|tipo|class|clase|option|opcion|tier) ([a-z])\b")
# Keyword search has no use for these, but they change what a policy covers.
_TELLING = word_set("before after other some over under more until antes despues otros otras algunos hasta")
_EMPTY = frozenset(
    terms(
        """accept allowed permitted welcome available offer provide give get cost price priced charge always
        currently anymore instead longer customers items products window period policy within exclusively
        aceptamos acepta aceptan admitimos admiten permite permiten permitido ofrecemos damos hacemos cuesta
        cuestan vale precio cobramos siempre ahora ademas clientes productos plazo dura son solo solamente
        unicamente pueden lasts per"""
    )
)
# "Refunds go by email" and "refunds are requested by phone" are about one thing, yet "refunds are
# processed in 5 days" and "refunds are requested within 30 days" are not.
HANDLING = frozenset(
    terms(
        """go request handle process make take send ask pay payment tramitan tramitamos gestionan gestionamos
        pedir piden solicitar solicitan hacen hacer van pagar pago"""
    )
)


@dataclass(frozen=True, slots=True)
class PolicyMeaning:
    topic: frozenset[str]
    values: Values
    is_negative: bool = False
    channels: frozenset[str] = frozenset()
    refused_channels: frozenset[str] = frozenset()
    is_exclusive: bool = False  # "Only by email."
    is_addition: bool = False  # "Also on Fridays."
    refused_days: frozenset[str] = frozenset()  # "On Fridays, not Mondays."
    is_option: bool = False  # "You can pay by card", which leaves room for other ways.


# Every new note is compared with the same few hundred old ones.
@lru_cache(maxsize=2048)
def meaning_of(note: str) -> PolicyMeaning:
    said = " ".join(plain(note).split()).rstrip(".!")
    if (attribute := _ATTRIBUTE.fullmatch(said)) and not _ALSO.search(said):
        value = "".join(words(attribute["value"]))
        return PolicyMeaning(_topic(attribute["name"]), Values(amounts={"attribute": value}))
    for wording, meaning in _REWORDINGS:
        said = wording.sub(meaning, said)
    main, refused, refused_days = _without_contrast(said)
    values, rest = take_values(main)
    channels, rest = _take_channels(rest)
    has_time = any(question.startswith("time") for question in values.amounts)
    rest = _CLOSED.sub("closing" if has_time else f"not {OPENING}", rest)
    # "If it is not in stock" narrows the question; it does not turn the answer round.
    rest = _CONDITION.sub(lambda condition: _NOT.sub("negated", condition[0]), rest)
    is_negative = len(_NOT.findall(rest)) % 2 == 1
    return PolicyMeaning(
        topic=_topic(rest),
        values=values,
        is_negative=is_negative,
        channels=frozenset() if is_negative else channels,
        refused_channels=refused | channels if is_negative else refused,
        is_exclusive=bool(_ONLY.search(main)),
        is_addition=bool(_ALSO.search(main)),
        refused_days=refused_days,
        is_option=bool(_OPTION.search(main) or _PAYMENTS.search(main)),
    )


def _without_contrast(said: str) -> tuple[str, frozenset[str], frozenset[str]]:
    """Takes ", not by phone" or ", not at 9" off the end. One that names anything else stays."""
    if contrast := _CONTRAST.search(said):
        values, rest = take_values(said[contrast.end() :])
        refused, rest = _take_channels(rest)
        if all(term.isdigit() for term in _topic(rest)):
            return said[: contrast.start()], refused, frozenset(values.days)
        return f"{said[: contrast.start()]} excepting {said[contrast.end() :]}", frozenset(), frozenset()
    return said, frozenset(), frozenset()


def _take_channels(said: str) -> tuple[frozenset[str], str]:
    routes = [route for found in _ROUTES.finditer(said) for route in re.findall(rf"\b{_ROUTE}\b", found[0])]
    return frozenset(routes + _PAYMENTS.findall(said)), _PAYMENTS.sub("payment", _ROUTES.sub(" ", said))


def _topic(said: str) -> frozenset[str]:
    spelt = words(said)
    topic = set(terms_of_words(spelt)) - _EMPTY | _TELLING.intersection(spelt)
    topic.update(f"{found[1]} {found[2]}" for found in _ORIGIN.finditer(said))
    topic.update(f"letter {letter}" for letter in _LETTER.findall(said))
    return frozenset(topic)
