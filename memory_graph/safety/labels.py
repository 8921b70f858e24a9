"""What a writer says a value is. The same digits are a PIN after "PIN" and harmless after "order"."""

import re

_REACH = 48

_IDENTIFIER = r"""
    orders?|tracking|invoice|ticket|case|reference|ref|booking|reservation|serial|imei|isbn|sku|model|parcel
    |shipment|receipt|transaction|member(?:ship)?|loyalty|policy|barcode|flight|room|error|version|build|iban
    |trace|traza|commit|hash|sha-?\d{0,3}|md5|checksum|digest|fingerprint|[ug]uid|id|coupon|promo|zip|postal|postcode|vin
    |pedido|orden|seguimiento|rastreo|guia|factura|caso|referencia|reserva|localizador|serie|modelo|envio
    |paquete|recibo|transaccion|socio|poliza|barras|vuelo|habitacion|huella|identificador|cupon|folio
    |incidencia|expediente
"""
_LINK = r"(?:number|num|no|nr|code|numero|nro|nº|n°|codigo|is|was|es|era|fue|el|de|del)"
_NAMES_IDENTIFIER = re.compile(
    rf"(?<![a-z])(?:{_IDENTIFIER})(?:[\s:#=.\"'`]+{_LINK}){{0,3}}[\s:#=.\"'`(]*$", re.VERBOSE
)
_NAMES_PUBLIC_KEY = re.compile(
    r"(?:(?:public|publishable|idempotency|primary|foreign|cache|partition|sort|object|s3|issue|site|page)"
    r"[ _-]?(?:\w{3} )?(?:key|token)|(?:clave|llave) (?:\w{3} )?(?:publica|primaria|foranea|catastral"
    r"|interbancaria|del? (?:la )?(?:idempotencia|rastreo|cache|materia|producto|elector|curso))"
    r"|ssh-(?:rsa|ed25519)|fingerprint|huella|commit|checksum|contract|contrato)"
    r"(?!.*(?:key|token|secret|clave|llave|pass|contrase|priva))"
)
_STAND_IN = re.compile(
    r"""[<\[{%$].*[>\]}%]|\$[A-Z_]+|[*x•.#_-]+|.*(?:x{6}|\*{4}|•{3}|\.\.\.|…).*
    |(?i:(?:.*[_-])?(?:your|tu|my|mi|insert)[_-](?:\w+[_-])?(?:api|key|token|secret|pass|clave|contrase)\D*)
    |(?i:.*[_-](?:here|aqui)|null|none|true|false|undefined|redacted|string|str|pass|password|secret)
    |(?:os|process|env|settings|config|self|secrets|request|req)\.[A-Za-z_].*|(?:[a-z_]+|\w*\.[\w.]+)\(.*|[A-Z]+(?:_[A-Z]+)+""",
    re.VERBOSE,
)


def called_identifier(words: str, start: int) -> bool:
    """Whether the words just before `start` call the value an order number, a hash or the like."""
    return bool(_NAMES_IDENTIFIER.search(words, max(0, start - _REACH), start))


def called_public(words: str, start: int) -> bool:
    """Whether the last key named before `start` is one that anyone may see, such as a primary key."""
    return bool(_NAMES_PUBLIC_KEY.search(words, max(0, start - _REACH), start))


def is_stand_in(value: str) -> bool:
    """Whether this is a mask, a variable or a blank to fill in, written where a secret would go."""
    return len(value) < 200 and bool(_STAND_IN.fullmatch(value))
