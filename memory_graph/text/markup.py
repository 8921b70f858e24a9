"""Finds the text that marks of its own set off, in any language: fences, tags, quoted lines and code.

Each finder takes the text, and `rest`: the same in `plain` letters, less what was already found.
"""

import re
from collections.abc import Iterator

from memory_graph.text.passages import Span
from memory_graph.text.sentences import trimmed

_FENCED = re.compile(r"(```+|~~~+(?=\w*\r?\n)|\"\"\"|''').*?(?:\1|\Z)", re.DOTALL)
_RULED = re.compile(
    r"^[-=*#<\[ ]{2,20}(?:begin|start|inicio)\b(?! forwarded).*?(?:^[-=*#<\[ ]{2,20}(?:end|fin)\b[^\n]*|\Z)"
    r"|^([-=_])\1{2,}[ \r]*\n.*?^\1{3,}[ \r]*$",
    re.DOTALL | re.MULTILINE,
)
_CONTEXT_LABEL = re.compile(r"^[#* ]*contexto?(?:\**:|\**\r?$)", re.MULTILINE)
_QUESTION_LABEL = re.compile(r"^[#* ]*(?:user )?(?:question|query|pregunta)\**(?::|\r?$)", re.MULTILINE)
_TAG = re.compile(r"[<\[](/?)([a-z][\w:.-]{0,40})(?: [^<>\[\]\n]{0,400})?[>\]]")
# Formatting, and what a client wraps around the words that were typed.
_OWN_TAG = re.compile(
    r"[biups]|em|strong|span|div|font|[uo]l|li|speak|inst|task|request|input|prompt|message"
    r"|(?:\w+[_-])?(?:query|question|pregunta)|(?:user|human|usuario)(?:[_-]?(?:message|input|prompt|text))?"
)
# As mail quotes them, or as a chat is copied, with a time and a name before each.
_QUOTED_LINES = re.compile(
    r"(?:^(?: {0,3}>+(?=[ \r\n]|[^\W\d_]{2}|i\b)|\[[^\]\n]{0,20}\d:\d\d[^\]\n]{0,20}\] [^:\n]{1,30}: )[^\n]*\n?)+",
    re.MULTILINE,
)
_CODE_LINES = re.compile(
    r"(?:^(?:[^\n]*(?:[{}]|\w\);?|[\"'];)|(?: {4}|\t)(?![-*•\d])[^\n]+"
    r"| *(?://|# |/\*|import |def |\w+ = )[^\n]+)\r?(?:\n|\Z)){2,}",
    re.MULTILINE,
)
_CODE_MARK = re.compile(r"[{};=]|\w\(")


def fenced(text: str, rest: str) -> Iterator[Span]:
    for pattern in _FENCED, _RULED, _QUOTED_LINES:
        yield from (trimmed(text, *found.span()) for found in pattern.finditer(rest))


def labelled(text: str, rest: str) -> Iterator[Span]:
    """Yields the context of a retrieval template, which goes on until the question."""
    if (context := _CONTEXT_LABEL.search(rest)) and (question := _QUESTION_LABEL.search(rest, context.end())):
        yield trimmed(text, context.start(), question.start())


def tagged(text: str, rest: str) -> Iterator[Span]:
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(rest):
        closes, name = tag.groups()
        if not closes:
            opened.setdefault(name, tag.start())
        elif name in opened and not _OWN_TAG.fullmatch(name):
            yield opened.pop(name), tag.end()


def code(text: str, rest: str) -> Iterator[Span]:
    return (trimmed(text, *run.span()) for run in _CODE_LINES.finditer(rest) if _CODE_MARK.search(run[0]))
