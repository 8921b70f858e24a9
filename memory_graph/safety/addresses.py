"""Street addresses. One needs a street and a number, so a town or a neighbourhood is not an address."""

import re
from collections.abc import Iterator

from memory_graph.safety.findings import Finding

_WORD = r"[a-z][a-z'.-]{0,24}"
_HOUSE = r"\d{1,5}(?:-?[a-z]\b|-\d{1,4}| bis)?(?![\d%]|[.,:/]\d)"
_UNIT = (
    r"(?:(?:apt|apartment|flat|unit|suite|ste|floor|piso|planta|puerta|portal|escalera|depto|dpto|apto|int"
    r"|departamento|apartamento|interior|oficina|local|casa|torre)\b\.? ?#?(?:\d{1,4}[a-zº°ª]?|[a-z])\b"
    r"|# ?\d{1,4}|\d{1,2}\.?[º°ª](?: ?(?:[a-h]\b|\d[ª°º]|izq\w*|dcha|derecha))?|\d[a-h]\b|bajo\b|atico\b)"
)
_POSTCODE = r"(?:\d{5}(?:-\d{4})?|[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}|[a-z]\d[a-z] \d[a-z]\d)\b"
_REST = rf"(?:,? {_UNIT}){{0,3}}(?:(?:, (?:{_WORD},? ){{0,4}}| ){_POSTCODE})?"
_NOT_A_NAME = (
    r"(?!(?:the|a|an|of|on|in|to|at|by|for|from|and|or|my|this|that|is|was|down|up|across|per|more|minutes?"
    r"|mins?|hours?|days?|weeks?|years?|miles?|km|blocks?|times|people|am|pm|[gt]b|lane)\b)"
)
_ENGLISH_NAME = rf"(?:(?:{_NOT_A_NAME}{_WORD}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,4}}"
_SPANISH_NAME = (
    r"(?:(?!(?:hace|desde|hasta|durante|por|con|que|hay|a|en|es|esta|tiene|unos|unas|sobre|para|son)\b)"
    rf"{_WORD},? |\d{{1,3}}[a-z]? (?=de |#|no?[.º°]|sur|norte)){{1,6}}?"
)
# "El 15" is a date, and "las 8" a time.
_NUMBER_SIGN = r"(?<! el )(?<! del )(?<! las )(?:(?:numero|num\.?|nro\.?|no\.?|n\.?[º°]|#) ?)?"
_NOT_A_COUNT = r"(?! ?(?:minutos|horas|dias|anos|meses|veces|(?:kilo)?metros|km|euros|pesos|personas)\b)"
_START = rf"(?<![\w$€£.:/-])(?:{_UNIT},? )?{_HOUSE},? "

_PLAIN_ADDRESS = re.compile(
    rf"{_START}{_ENGLISH_NAME}(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|terrace|crescent|parkway"
    rf"|pkwy|highway|hwy|mews)\b(?: [ns][ew]\b)?(?:\.(?=,| {_UNIT}))?{_REST}"
    r"|(?<!\w)(?:(?:calle|avenida|carrera(?= \d)|calzada|bulevar|jiron|pasaje|travesia|glorieta|rambla|carrer"
    rf"|callejon|gran via|p\.?º|(?:avda|av|cra|cl|blvd|pza|ctra)\.?) |c/ ?)(?:{_SPANISH_NAME}|(?<=via ))"
    rf"{_NUMBER_SIGN}(?:{_HOUSE}|s/n){_NOT_A_COUNT}{_REST}"
    rf"|\b(?:p\.? ?o\.? box|apartado (?:postal|de correos)) \d{{1,6}}{_REST}"
)
# These words for a street have other meanings ("a 2 way switch", "un paseo"), so the name needs a capital.
_CAPITALISED_ADDRESS = re.compile(
    rf"{_START}(?P<english>{_ENGLISH_NAME})(?:drive|dr|court|ct|place|pl|way|square|sq|close|circle|gardens"
    rf"|grove|row|walk|hill|trail|plaza|loop|park|view|parade|quay|wharf|rise|crossing)\b{_REST}"
    rf"|\b(?:paseo|plaza|camino|ronda|via|carrera|carretera|diagonal|privada) (?P<spanish>{_SPANISH_NAME})"
    rf"{_NUMBER_SIGN}{_HOUSE}{_NOT_A_COUNT}{_REST}"
)
# Much of the world leaves out the word for street: "vivo en Corrientes 1234", "I live at 350 Broadway".
_INTRODUCED_ADDRESS = re.compile(
    r"\b(?:(?:lives?|living) at|address(?: is|:)|(?:direccion|domicilio)(?: es|:)"
    r"|viv(?:o|e|imos) en|(?:envia|manda)l[oa]s? a|entrega(?:r|l[oa]s?) en) (?:la )?"
    rf"(?P<address>(?:{_HOUSE},? (?:the )?{_NOT_A_NAME}{_WORD}(?<!\.)"
    rf"|{_SPANISH_NAME}{_NUMBER_SIGN}{_HOUSE}{_NOT_A_COUNT}){_REST})"
)
_HAS_A_NUMBER = re.compile(r"\d|s/n")


def find_addresses(text: str, words: str) -> Iterator[Finding]:
    if not _HAS_A_NUMBER.search(words):
        return
    for found in _PLAIN_ADDRESS.finditer(words):
        yield Finding(*found.span(), "street address")
    for found in _CAPITALISED_ADDRESS.finditer(words):
        start, end = found.span("english" if found["english"] else "spanish")
        if not text[start:end].islower():
            yield Finding(*found.span(), "street address")
    for found in _INTRODUCED_ADDRESS.finditer(words):
        start, end = found.span("address")
        if not text[start:end].islower():
            yield Finding(start, end, "street address")
