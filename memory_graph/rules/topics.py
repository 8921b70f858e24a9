"""Reduce words to keys, so that the same answer is spelled the same way in either language."""

import re

from memory_graph.rules.english import words as english
from memory_graph.rules.patterns import any_of, pattern, words
from memory_graph.rules.spanish import words as spanish
from memory_graph.text.plain import plain

# The first of each group stands for the rest.
_SYNONYMS = """shoe/zapato/zapatilla/calzado/pie/boot/bota/trainer/sneaker shirt/camisa/camiseta/top
    trouser/pant/jean/pantalon/pantalone dress/dresse/vestido jacket/chaqueta ring/anillo m/medium/mediana
    s/small/pequena/chica l/large/grande email/mail/correo phone/call/telefono/llamada text/sms/mensaje
    vegan/vegano vegetarian/vegetariano pescatarian/pescetarian/pescetariano married/casado single/soltero
    divorced/divorciado widowed/viudo separated/separado diabetic/diabetico coeliac/celiac/celiaco
    child/children/kid/hijo dog/perro/perra cat/gato/gata car/coche/carro/auto bike/bicycle/bici/bicicleta
    laptop/portatil tent/carpa meat/carne fish/pescado milk/leche egg/huevo lactose/lactosa dairy/lacteo
    peanut/mani/cacahuete/cacahuate shellfish/marisco penicillin/penicilina pollen/polen coffee/cafe tea/te
    wine/vino beer/cerveza sugar/azucar pork/cerdo cheese/queso asthma/asma music/musica colour/color
    food/comida book/libro film/movie/pelicula blue/azul green/verde red/rojo black/negro tennis/tenis
    chess/ajedrez football/futbol guitar/guitarra smoke/fuma play/juega/toca drive/conduce/maneja
    work/trabajo/trabaja english/ingle spanish/espanol french/france german/aleman nurse/enfermero/enfermera
    doctor/medico/medica teacher/profesor/profesora/maestro/maestra engineer/ingeniero/ingeniera
    lawyer/abogado/abogada student/estudiante london/londre new/nueva seville/sevilla lisbon/lisboa
    spain/espana rome/roma wife/esposa/mujer husband/esposo/marido partner/pareja mother/mom/mum/madre/mama
    father/dad/padre/papa girlfriend/novia boyfriend/novio invoice/factura receipt/recibo
    photo/picture/pic/foto/fotografia refund/reembolso contract/contrato quote/presupuesto/cotizacion
    report/informe parcel/package/paquete rent/alquiler/renta order/pedido label/etiqueta document/documento
    payment/pago 1/one 2/two/dos 3/three/tre 4/four/cuatro 5/five/cinco"""
_STANDARD = {word: group.split("/")[0] for group in words(_SYNONYMS) for word in group.split("/")}
_EMPTY = frozenset(
    words(
        """a an the my our their some any to of on really very much lot so all at now still anymore longer
        also too el la los las un una unos unas su sus de del al mucho nada ya ahora tambien mas ningun
        ninguna listening escuchar"""
    )
)
_CIRCUMSTANCE = pattern(
    rf"(?:^| )(?:{english.SCHEDULE}|{spanish.SCHEDULE}|any ?more|these days|nowadays|right now|at the moment"
    rf"|since|desde (?=hace|que|\d|peque|nin|siempre|el a)\w+|hace (?:\w+ ){{1,3}}(?:anos?|mes(?:es)?"
    rf"|semanas?|dias)"
    r"|for (?:\w+ ){0,3}(?:years?|months?|ages)|(?:\w+ ){1,2}ago|(?:last|this|next) \w+|yesterday|today|ayer"
    r"|hoy"
    rf"|(?:el|la) \w+ pasad[oa]|este \w+|(?:in|en) (?:\d{{4}}|{english.MONTH}|{spanish.MONTH}))\b.*"
)
_TIME = pattern(rf"\b({english.WEEKDAY}|{spanish.WEEKDAY}|weekend|weekday|evening|fines de semana|noche)s?\b")
_DETAIL = pattern(
    r"(?:,| (?:with|for|near|and|from|after|because|as|at|in|to|con|por|para|cerca|y|como|en)\b).*"
)
_COUNTRY = pattern(
    any_of(
        """spain mexico argentina colombia peru chile ecuador venezuela bolivia uruguay paraguay cuba brazil
        brasil canada usa? uk england inglaterra scotland ireland irlanda france germany alemania italy
        italia portugal india china japan japon australia united_\\w+ estado_unido netherland francia"""
    )
)


def key(phrase: str) -> str:
    """The phrase's content words, singular, without when or how often."""
    found = re.findall(r"[\w@+#]+(?:[.'][\w@]+)*", plain(_CIRCUMSTANCE.sub("", phrase)))
    singular = (re.sub(r"(?<=\w\w[^s])s$", "", word) for word in found if word not in _EMPTY)
    return " ".join(_STANDARD.get(word, word) for word in singular)


def head_key(phrase: str) -> str:
    """The key of a phrase's main part: "Quito with my wife" gives "quito"."""
    return key(_DETAIL.sub("", phrase))


def times_key(phrase: str) -> str:
    """The days and times of day that a phrase names."""
    return " ".join(_TIME.findall(plain(phrase)))


def amount_key(amount: str) -> str:
    digits = re.sub(r"[.,](?=\d{3}\b)", "", amount.lower()).replace(",", ".")
    number = re.match(r"\d{1,15}(?:\.\d+)?", digits)
    return f"{float(number[0]) * (1000 if digits.endswith(('k', 'mil')) else 1):.15g}" if number else digits


def answers_differ(one: str | None, other: str | None) -> bool:
    """Whether two answers under one topic cannot both hold. "Not lima" rules out only "lima"."""
    if any(answer and answer.startswith("not ") for answer in (one, other)):
        return one == f"not {other}" or other == f"not {one}"
    return one != other


def is_country(place_key: str) -> bool:
    return bool(_COUNTRY.fullmatch(place_key))
