"""Credentials that machines issue: known by their shape, their place, or the words around them.

The key formats are listed here because detect-secrets knows about half of those in the labelled sets.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from memory_graph.safety.findings import Finding
from memory_graph.safety.labels import called_identifier, called_public, is_stand_in

_PROVIDER_KEY = re.compile(
    r"""(?<![\w-])(?:
     sk-[\w-]{20,}                                     # OpenAI, Anthropic, OpenRouter, DeepSeek
    |[sr]k_(?:live|test|prod)_\w{10,}|whsec_[\w+/=]{20,}  # Stripe
    |gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|dt|rt|ptt|sa|c)[-_][\w-]{18,}
    |(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b             # AWS
    |AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{30,}  # Google
    |xox[a-z]-[\w-]{10,}|xapp-\d-[\w-]{10,}            # Slack
    |SG\.[\w-]{16,}\.[\w-]{16,}|SK[0-9a-f]{32}\b|key-[0-9a-z]{32}\b|[0-9a-f]{32}-us\d\d?\b  # mail and SMS
    |(?:hf|npm|gsk|r8|sbp|ntn|secret|pcsk|lin_api|lsv2_[a-z]{2}|do[opr]_v1|shp(?:at|ss|ca|pa)|sb_secret
        |nfp|figd|sntry[su]|dckr_pat|pscale_[a-z]{2,5}|sk|rastro)_[\w-]{24,}
    |(?:xai|pplx|nvapi|tvly|pypi|xkeysib|PMAK|NRAK|sq0atp|sq0csp|APP_USR|tskey|pat-[a-z]{2}\d)-[\w-]{22,}
    |(?:dapi|ATATT|EAA[A-Z]|hv[sb]\.|dp\.(?:pt|st)\.|AGE-SECRET-KEY-)[\w=-]{30,}
    |(?:bot)?\d{8,10}:[\w-]{34,}                       # Telegram
    |[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}           # Discord
    )""",
    re.VERBOSE | re.ASCII,
)
_NAME_IN_CODE = re.compile(r"(?:[a-z]{1,14}[_-])+[a-z]{1,14}\d{0,4}")
_JWT = re.compile(r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]++){0,3}", re.ASCII)
# A key that was cut short has no last line, so it ends with its last stretch of Base64.
_PRIVATE_KEY = re.compile(
    r"""-{3,5}\ ?BEGIN\ [A-Z0-9 ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?\ ?-{3,5}
    (?:(?:\s|\\[nr])*+(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,80}|[A-Za-z0-9+/=_]{16}[\w+/=-]*?
        (?=-----|[^\w+/=-]|$)))++
    (?:[\w\s+/=\\.]{0,80}-{3,5}\ ?END\ [A-Z0-9 ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?\ ?-{3,5})?""",
    re.VERBOSE,
)
_PLACES = tuple(
    (re.compile(pattern, re.VERBOSE), kind)
    for pattern, kind in (
        (r"://[^\s:/@]{0,100}:(?!\d+/)([^\s]{1,200})@[\w\[]", "password"),
        (r"(?:\ -u|\ --user)[ =][\"']?[^\s:]{1,100}:(?!\d+\s)([^\s\"']{3,200})", "password"),
        (r"\b(?:mysql\w{0,5}|mariadb)\ [^\n]{0,100}?(?<=\ )-p[\"']?([^\s\"']{3,200})", "password"),
        (r"\b(?:sshpass|login\ [^\n]{0,80}?)\ -p\ ?[\"']?([^\s\"']{3,200})", "password"),
        (
            r"authorization[\"']?\ ?[:=]\ ?[\"']?(?:bearer|basic|token|bot|apikey)\ ([\w.+/=~-]{8,})",
            "access token",
        ),
        (r"[?&](?:\w{0,20}(?:token|secret|signature|api_?key)|sig|auth)=([\w.%+/=~-]{12,})", "access token"),
        (r"hooks\.slack\.com/(?:services|workflows)/([\w/]{20,})", "access token"),
        (r"discord(?:app)?\.com/api/webhooks/\d+/([\w-]{20,})", "access token"),
    )
)

_LONG_WORD = re.compile(r"\S{16}")
_MAY_HOLD_A_PLACE = re.compile(r"://|=| -[-up]|authorization|\.com/")
_STRING = re.compile(r"[A-Za-z0-9+/_~-]++(?:\.[A-Za-z0-9+/_~-]{6,}+)*+(?:={1,2}(?![\w\"']{2}))?")
_TELLING = re.compile(
    r"(?:keys?|tokens?|secrets?|credentials?)(?![a-z])|(?<![a-z])(?:bearer|o?auth|authenticat\w+|authorization"
    r"|api|cookie|sess(?:ion)?_?id|\w{0,3}sessid|pat|hmac|totp|2fa|seed|claves?|llaves?|secret[oa]s?"
    r"|credencial(?:es)?|autentic\w+|semilla)(?![a-z])"
)
_CALLED_AFTERWARDS = re.compile(
    r"[\s\"'`,(<—-]{1,5}(?:(?:that|this|it|esa|ese|esta|este) ?)?(?:is|'s|es|as|como) (?:\w+ ){0,4}?"
    r"(?:key|token|secret|clave|llave|secreto)\b"
)
_PUBLIC_SHAPE = re.compile(r"pk_(?:live|test)_|AAAA[BC]3Nza|1Z[0-9A-Z]{16}$|(?:req|cus|ch|pi|evt|ord|txn)_")
_IN_A_LINK = re.compile(r"(?:://|www\.)[^\s?#]*$")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_REACH = 90
_CLOSE = 40


def find_keys(text: str, words: str) -> Iterator[Finding]:
    if _MAY_HOLD_A_PLACE.search(words):
        for place, kind in _PLACES:
            for found in place.finditer(words):
                if not is_stand_in(text[found.start(1) : found.end(1)]):
                    yield Finding(*found.span(1), kind)
    if not _LONG_WORD.search(text):
        return
    yield from (Finding(*found.span(), "private key") for found in _PRIVATE_KEY.finditer(text))
    yield from (Finding(*found.span(), "access token") for found in _JWT.finditer(text))
    for found in _PROVIDER_KEY.finditer(text):
        if not _NAME_IN_CODE.fullmatch(found[0]) and not is_stand_in(found[0]):
            yield Finding(*found.span(), "API key")
    for found in _STRING.finditer(text):
        if _looks_random(found[0]) and _is_called_secret(words, found):
            yield Finding(*found.span(), "API key")


def _looks_random(value: str) -> bool:
    if len(value) < 16 or len(set(value)) < 8 or _PUBLIC_SHAPE.match(value) or is_stand_in(value):
        return False
    if value.isdigit() or _UUID.fullmatch(value):
        return True
    return _unevenness(value) > (0.4 if value.isalpha() else 0.18) or bool(
        re.fullmatch(r"(?=.*\d)(?:[0-9a-f]+|[0-9A-Z]+|[0-9a-z]{24,})|[A-Z]{16,}", value)
    )


def _unevenness(value: str) -> float:
    """How often neighbours change between digit, capital and small letter. Words and names rarely do."""
    changes = sum(
        one.isalnum() and two.isalnum() and (one.isdigit() != two.isdigit() or one.islower() > two.islower())
        for one, two in pairwise(value)
    )
    capitals_in_a_row = sum(one.isupper() and two.isupper() for one, two in pairwise(value))
    return (changes + (0 if value.isupper() else capitals_in_a_row)) / len(value)


def _is_called_secret(words: str, value: re.Match[str]) -> bool:
    start, end = value.span()
    # Identifiers have these two shapes so often that only a word close by speaks for them.
    reach = _CLOSE if value[0].isdigit() or _UUID.fullmatch(value[0]) else _REACH
    before = words[max(0, start - reach) : start]
    if _IN_A_LINK.search(before) or value[0].startswith("//"):
        return False
    if _CALLED_AFTERWARDS.match(words, end):
        return True
    if called_public(words, start) or (called_identifier(words, start) and "cookie" not in before):
        return False
    beside_a_key = _PROVIDER_KEY.search(value.string, max(0, start - _CLOSE), start)
    return bool(_TELLING.search(before) or beside_a_key)
