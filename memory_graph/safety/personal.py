"""Details that a builder may choose never to remember: phones, emails, addresses and their own patterns."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

import re2  # type: ignore[import-untyped]

from memory_graph.model.vocabulary import PersonalKind
from memory_graph.safety.addresses import find_addresses
from memory_graph.safety.findings import Finding, merged
from memory_graph.safety.labels import called_identifier
from memory_graph.text.plain import plain

_SPOKEN_NAME = r"(?:\w{1,30} (?:dot|underscore|punto|guion(?: bajo)?) ){0,3}[\w.+-]{1,64}"
_EMAIL = re.compile(
    rf"(?<![\w.+%-])(?:\w[\w.+%'-]{{0,63}}(?:@| ?[\[(](?:at|arroba)[\])] ?)|{_SPOKEN_NAME} arroba )"
    r"(?:[\w-]{1,63}(?:\.| ?[\[(](?:dot|punto)[\])] ?| punto )){1,6}[^\W\d_]{2,24}"
    rf"|(?<![\w.+%-]){_SPOKEN_NAME} (?:at (?:[\w-]{{1,63}} dot ){{1,3}}|@ (?:[\w-]{{1,63}}\.){{1,3}})"
    r"(?:com|org|net|edu|io|uk|es|mx)\b"
)
_NUMBER = re.compile(
    r"(?<![\w#$€£/+-])(?<!\d\.)(?:\(?\+ ?|\()?\d++(?:(?:\) ?-?| ?\(|[ .–-])\d++)*+(?![\w%€/@]|[,:]\d)"
)
# Not phonenumbers: a message names no country, so it either misses local numbers or takes any figure for one.
_PHONE_LAYOUT = re.compile(
    r"\(?\+.*|00[1-9]\d? .*|(?:1[ -]?)?\(\d{2,5}\).*|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}"
    r"|[6-9]\d\d(?:[ -]\d{3}[ -]\d{3}|(?:[ .-]\d\d){3})|9\d \d{3} \d\d \d\d|0\d{1,4}(?:[ .-]\d{2,7}){1,4}"
    r"|(?:\d{1,3} )?\d{1,3}[ -]\d{4}[ -]\d{4}"
)
_BARE_MOBILE = re.compile(r"[67]\d{8}|0[79]\d{8,9}")
_DATE_OR_ADDRESS = re.compile(
    r"(?:\d{4}[.-]\d\d?[.-]\d\d?|\d\d?[ .-]\d\d?[ .-](?:19|20)\d\d)(?: \d+)?|(?:19|20)\d\d[ –-](?:19|20)\d\d"
    r"|\d{1,3}(?:\.\d{1,3}){3}|\+?\d+\.\d{1,2}|\d{3}-\d\d-\d{4}"
)
_PHONE_WORD = re.compile(
    r"\b(?:(?:tele|cell)?phone|mobile|cell|tel|tlf|tfno|fax|landline|whatsapp|wasap|call\w*|text|ring|dial"
    r"|reach\w*|contact\w*|(?:my|her|his|their|our|new|work|home|best) number|telefono|movil|celular|celu?"
    r"|fijo|llam\w+|marca(?:me|le|nos|r|rme| al)|escrib\w+|(?:localiza|ubica)(?:me|nos|s)"
    r"|(?:mi|su|nuestro|nuevo|cambie de) numero(?! de))\b[^\d.!?\n]{0,30}[.!]? ?$"
)
_PHONE_WORD_AFTER = re.compile(
    r" (?:is|es) (?:\w+ ){1,2}(?:number|phone|mobile|cell|numero|telefono|movil|cel)"
)
_CURRENCY_BEFORE = re.compile(r"(?:[$€£]|\b(?:usd|eur|mxn|cop|costs?|cuesta|account|cuenta|dni|nif)) ?$")
_UNIT_AFTER = re.compile(r" ?(?:[$€£]|(?:usd|eur|euros?|dollars?|dolares|pesos|people|personas|km)\b)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_REACH = 60
# Each match takes linear time, but a pattern such as "a.*b|a" reads to the end of the text for every one.
_MOST_MATCHES = 300


def find_personal(text: str, kinds: Collection[PersonalKind], patterns: Sequence[str]) -> list[Finding]:
    """In order and not overlapping. A pattern that has a fault finds nothing."""
    words = plain(text) if kinds else ""
    findings: list[Finding] = []
    if PersonalKind.EMAIL in kinds:
        findings += (Finding(*found.span(), "email address") for found in _EMAIL.finditer(words))
    if PersonalKind.PHONE in kinds:
        findings += (Finding(*n.span(), "phone number") for n in _NUMBER.finditer(words) if _is_phone(n))
    if PersonalKind.ADDRESS in kinds:
        findings += find_addresses(text, words)
    for pattern in patterns:
        if pattern_fault(pattern) is None:
            findings += _matches(pattern, text)
    return merged(findings)


@lru_cache(maxsize=1024)
def pattern_fault(pattern: str) -> str | None:
    """Why a builder's regular expression cannot be used, or None if it can."""
    if _SURROGATE.search(pattern):
        return "The pattern holds half of a character. Type it again."
    try:
        compiled = _compiled(pattern)
    except re2.error as error:
        detail = error.args[0].decode(errors="replace")
        return (
            f"The pattern is not a valid regular expression ({detail}). "
            "Use RE2 syntax, which has no look-around and no back-references."
        )
    # "\b" matches nothing in an empty text, and the empty string in any other.
    if any(found.start() == found.end() for probe in ("", "a 1") for found in compiled.finditer(probe)):
        return "The pattern matches the empty string. Make it require at least one character."
    return None


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.never_capture = True
    options.log_errors = False
    return re2.compile(pattern, options)


def _matches(pattern: str, text: str) -> Iterator[Finding]:
    for count, found in enumerate(_compiled(pattern).finditer(_SURROGATE.sub("\ufffd", text))):
        start, end = found.span()
        if count == _MOST_MATCHES:
            # Withholding too much of such a text is safer than remembering part of what it forbids.
            yield Finding(start, len(text), "blocked pattern")
            return
        if start < end:
            yield Finding(start, end, "blocked pattern")


def _is_phone(number: re.Match[str]) -> bool:
    words, (start, end) = number.string, number.span()
    digits = sum(map(str.isdigit, number[0]))
    if not 7 <= digits <= 15 or _DATE_OR_ADDRESS.fullmatch(number[0]) or _UNIT_AFTER.match(words, end):
        return False
    before = words[max(0, start - _REACH) : start]
    if called_identifier(words, start) or _CURRENCY_BEFORE.search(before):
        return False
    if _PHONE_WORD.search(before) or _PHONE_WORD_AFTER.match(words, end):
        return True
    return digits > 8 and bool(_PHONE_LAYOUT.fullmatch(number[0]) or _BARE_MOBILE.fullmatch(number[0]))
