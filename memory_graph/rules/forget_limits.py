"""Reads what limits a request to forget, in English and Spanish: an exception, a condition or "for now"."""

import re
from dataclasses import replace

from memory_graph.rules.candidates import ForgetRequest, Reach
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences

_EXCEPT = (
    r"(?:except(?: for)?|apart from|other than|but (?:not|don'?t forget)|(?:but|just|only) (?:keep|remember)"
    r"|excepto|salvo|menos(?! de\b)|(?:pero|solo) (?:no olvides|no(?= mis? )|recuerda|guarda|conserva))"
)
_EXCEPTION = re.compile(rf"\W*\b{_EXCEPT} (?:that |que )?(?P<spared>[^.;!?\n]+)")
_CONDITION = re.compile(
    r"\b(?:(?:if|when|once|unless|in case) (?:i|we|my|the)\b"
    r"|(?:si|cuando|en cuanto) (?!puede|es posible|no te importa|olvid|por favor))"
)
A_LIMIT = f"(?:{_EXCEPT}|{_CONDITION.pattern})"
_FOR_A_WHILE = re.compile(
    r"\b(?:forget|olvid).*\b(?:for (?:now|today|(?:a|the) (?:moment|second|minute)|the time being)"
    r"|por (?:ahora|hoy|(?:un|el) momento)|de momento)\b"
)


def as_limited(request: ForgetRequest, message: str) -> ForgetRequest | None:
    """Returns the request with the exception that its message makes, or None if it is not meant for now and for good.

    A condition stops only a request for everything. To forget one thing early does less harm than to keep it.
    """
    asked, words = request.evidence, plain(message)
    around = [each for each in split_sentences(message) if each[0] < asked.end and asked.start < each[1]]
    start, end = (around[0][0], around[-1][1]) if around else (asked.start, asked.end)
    everything = request.reach == Reach.EVERYTHING
    if _FOR_A_WHILE.search(words, asked.start, asked.end):
        return None
    if everything and _CONDITION.search(words, start, end):
        return None
    # In "Forget that I eat everything except meat", the exception is part of what is forgotten.
    if not (everything or (request.subject and not request.is_statement)):
        return request
    if not (found := _EXCEPTION.search(words, asked.start, end) or _EXCEPTION.match(words, end)):
        return request
    inside = _EXCEPTION.search(plain(request.subject))
    subject = request.subject[: inside.start()] if inside else request.subject
    return replace(request, subject=subject, spared=message[slice(*found.span("spared"))])
