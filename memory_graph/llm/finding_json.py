"""Finds the JSON in a model's reply, among reasoning, greetings and code fences."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_REASONING = "think|thinking|thought|reasoning"
_END_OF_REASONING = re.compile(rf"</(?:{_REASONING})>|\[/THINK\]")
_LANDMARK = re.compile(
    rf"(?P<answer>{_END_OF_REASONING.pattern})|(?P<reasoning><(?:{_REASONING})>|\[THINK\])"
    r"""|\{(?=\s*+(?:["'“}/]|\w++\s*+:|\Z))|\[(?=\s*+[{\]])"""
)
_BRACKET = re.compile(r"[][{}]")
_BRACKET_OR_STRING = re.compile(r'[][{}]|"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_END_OF_LINE = re.compile(r"[ `]*+(?:[\r\n]|\Z)")
_FENCE = re.compile(r"\s*+(?:```\w*+\s*+)?")
_MOST_LANDMARKS = 50
_LONGEST_REPAIRED = 20_000  # Repair takes more than linear time. A longer reply is asked for again.


def json_in(text: str, cut_off: bool = False) -> Iterator[tuple[Any, bool]]:
    """Yields each outermost object or list after the reasoning, and whether it has its lines to itself.

    Trailing commas, single quotes and the like are repaired. JSON that was cut off is never completed.
    """
    answer, spans, finished = _scan(text)
    if cut_off or not finished:  # JSON that follows prose may then be a draft.
        spans = [(start, end) for start, end in spans[:1] if _FENCE.fullmatch(text, answer, start)]
    may_repair = sum(end - start for start, end in spans) <= _LONGEST_REPAIRED
    for start, end in spans:
        before = text[answer:start].rpartition("\n")[2]
        stands_alone = bool(_FENCE.fullmatch(before) and _END_OF_LINE.match(text, end))
        with suppress(ValueError, RecursionError):
            yield _decoded(text[start:end], may_repair), stands_alone


def _scan(text: str) -> tuple[int, list[tuple[int, int]], bool]:
    """Returns where the reasoning ends, the spans of JSON after it, and whether all that began has ended."""
    answer = position = 0
    spans: list[tuple[int, int]] = []
    for _ in range(_MOST_LANDMARKS):
        if not (found := _LANDMARK.search(text, position)):
            return answer, spans, True
        if not found.lastgroup and (end := _end_of_json(text, found.start())):
            spans.append((found.start(), end))
            position = end
        # Reasoning may hold unfinished JSON, and lacks its opening tag if the chat template wrote that.
        elif closing := _END_OF_REASONING.search(text, found.start()):
            answer = position = closing.end()
            spans = []
        else:
            break
    return answer, spans, False


def _end_of_json(text: str, start: int) -> int | None:
    """Returns where the bracket at `start` is closed, or None if it never is."""
    if end := _closing(_BRACKET_OR_STRING, text, start):
        return end
    end = _closing(_BRACKET, text, start)  # An unescaped quote, as in 27", hides where the strings are.
    return end if end and _END_OF_LINE.match(text, end) else None


def _closing(tokens: re.Pattern[str], text: str, start: int) -> int | None:
    depth = 0
    for token in tokens.finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if not depth:
            return token.end()
    return None


def _decoded(text: str, may_repair: bool) -> Any:
    try:
        return json.loads(text, strict=False)
    except ValueError:
        if not may_repair:
            raise
    from json_repair import repair_json

    return repair_json(text, return_objects=True)
