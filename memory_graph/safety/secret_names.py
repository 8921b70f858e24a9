"""The words that name a secret, such as "password", "PIN" or "door code". All take `plain` text."""

import re
from collections.abc import Iterator

KINDS = {
    "phrase": "recovery phrase",
    "password": "password",
    "loose": "password",
    "cvv": "card security code",
    "pin": "PIN",
    "code": "access code",
    "bare": "access code",
    "login": "password",
}
_OPENS = (
    "door|gate|alarm|garage|safe|lock|lockbox|keypad|unlock|entry|access|security|verification|verify|login"
    "|sign-?in|auth|authentication|authenticator|2fa|mfa|sms|one[- ]time|two[- ](?:factor|step)|backup"
    "|recovery|reset|secret|voicemail|digit"
)
_ABRE = (
    "puerta|portal|porton|alarma|garaje|caja fuerte|candado|cerradura|desbloqueo|acceso|seguridad|sms|2fa"
    "|verificacion|autenticacion|autenticador|un solo uso|dos (?:pasos|factores)|respaldo|recuperacion"
    "|secreto|temporal|inicio de sesion|(?:\\d|seis|cuatro) digitos"
)
GUARDED = f"{_OPENS}|{_ABRE}"
"""What a secret code opens, or is for."""
_NAME = re.compile(
    rf"(?<![a-z])(?:(?P<phrase>(?:seed|recovery|backup|secret) (?:phrase|words)|mnemonic|wallet seed"
    r"|frase (?:semilla|secreta|de recuperacion)|palabras (?:semilla|de recuperacion))"
    r"|(?P<password>[a-z]{0,8}pass ?(?:words?|phrase|code)|passw(?:or|ro|r)?d|pwd?|psw"
    r"|contra[scz]en\u0303?[iy]?as?"
    r"|(?:security|secret) (?:answer|question|word)|(?:respuesta|pregunta|palabra) (?:secreta|de seguridad)"
    r"|frase de (?:paso|acceso)|(?:wi-?fi|wpa2?|network) key"
    r"|clave (?:temporal|provisional|nueva|actual|personal)"
    r"|(?:(?<=\bmi )|(?<=\bsu )|(?<=\btu )|(?<=nuestra )|(?<=nueva ))clave"
    r"|clave(?= (?:del? (?:la |mi |su )?)?(?:wi-?fi|acceso|correo|cuenta|router|banco|red"
    r"|secreta)\b))"
    r"|(?P<cvv>cv[vc]2?|csc|ccv|(?:digits|numbers|code) on the back"
    r"|(?:digitos|numeros|codigo) (?:de (?:atras|detras)|del (?:reverso|dorso)))"
    r"|(?P<pin>pin|nip|puk|numero secreto)"
    rf"|(?P<code>t?otp|2fa|authenticator|autenticador|(?:{_OPENS}) (?:codes?|combination|combo)"
    r"|(?:code|combination) (?:for|to|of|from) "
    rf"(?:\w+ ){{1,2}}(?:{_OPENS})|(?:codigos?|combinacion) (?:[a-z]+ ){{0,3}}?(?:{_ABRE}))"
    r"|(?P<loose>claves?|pass|(?:(?<=\bla )|(?<=\bmi ))contra|secret|secreto|api[ _-]?key|token)"
    r"|(?P<login>log ?in|log(?:s|ged)? (?:in|on)|signs? in|credentials|creds|credenciales|acceso"
    r"|(?:entr[oa]|entrar|accedo|accede|ingres[oa]|sesion) con)"
    r"|(?P<bare>code|codigo))(?![a-z])"
)
# Every name holds one of these, and looking for them costs a fraction of looking for the names.
_HINT = re.compile(
    r"pass|pw|psw|contra|clave|secre|segur|secur|phrase|frase|words|palabras|mnemonic|seed|key|token|cv|csc"
    r"|back|digitos|numeros|pin|nip|puk|otp|2fa|entica|cod[ei]|comb|log|sign|cred|acce|entr|ingres|sesion"
)
_ABOUT_THE_NAME = re.compile(
    r"(?<=\b1)$|\b(?:gestor|administrador|politica|campo|cambio|longitud|requisitos?|palabras?|punto|factor|fecha"
    r"|boarding|game|battle|bus|season|day|ski|gym|rail|en|public|primary|idempotency)(?: de)?(?: la)? $"
)


def secret_names(words: str) -> Iterator[re.Match[str]]:
    """Yields each name of a secret. Its `lastgroup` is one of `KINDS`."""
    for name in _NAME.finditer(words) if _HINT.search(words) else ():
        if not _ABOUT_THE_NAME.search(words, max(0, name.start() - 24), name.start()):
            yield name
