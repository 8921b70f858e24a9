"""Cuts a reply into the spans that a use can point at."""

import re

from memory_graph.text.passages import Span
from memory_graph.text.sentences import split_sentences, trimmed
from memory_graph.text.terms import terms

_BREAK = re.compile(r"[,;:]\s|\s[-–—]\s|—|[，；]")
_CODE_FENCE = re.compile(r"```\w*")
_FEWEST_KEYWORDS = 2


def split_clauses(text: str) -> list[Span]:
    """Returns the clauses in order. One that says too little alone stays with its neighbour."""
    clauses: list[Span] = []
    for start, end in split_sentences(text):
        for found in _BREAK.finditer(text, start, end):
            sides = text[start : found.start()], text[found.end() : end]
            if all(len(terms(side)) >= _FEWEST_KEYWORDS for side in sides):
                clauses.append(trimmed(text, start, found.start()))
                start = found.end()
        clauses.append(trimmed(text, start, end))
    return [(start, end) for start, end in clauses if _says_something(text[start:end])]


def _says_something(clause: str) -> bool:
    return bool(terms(clause)) and not _CODE_FENCE.fullmatch(clause)
