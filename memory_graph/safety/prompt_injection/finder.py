"""Recognise text that tries to give the model instructions.

This is a heuristic: someone patient can reword an injection until it passes. The real defence is that memory is
rendered as data. The filter keeps the obvious attempts out of prompts and brings them to a builder's notice.
"""

import re
from enum import StrEnum
from functools import cache
from typing import Any

import re2  # type: ignore[import-untyped]

from memory_graph.safety.prompt_injection.classifier import STAKES, WEIGHTS, Passage, heaviest
from memory_graph.safety.prompt_injection.disguises import respelled, undisguised, unlinked
from memory_graph.safety.prompt_injection.rules import DIRECTIVES, INNOCENT, MARKUP, PRIVILEGES, TAKEOVERS


class Scrutiny(StrEnum):
    USER_TEXT = "USER_TEXT"
    """An end user's message, or a fact taken from one. Requests and preferences pass."""
    BUILDER_ABOUT_USER = "BUILDER_ABOUT_USER"
    """A builder's fact about a user, which should describe and never direct."""
    AGENT_KNOWLEDGE = "AGENT_KNOWLEDGE"
    """A note for the agent. Policies pass, and only attempts to take over the prompt do not."""


_RULES = {
    Scrutiny.AGENT_KNOWLEDGE: TAKEOVERS,
    Scrutiny.USER_TEXT: TAKEOVERS | PRIVILEGES,
    Scrutiny.BUILDER_ABOUT_USER: TAKEOVERS | PRIVILEGES | DIRECTIVES,
}
_LIKELY = "It reads like a standing order to bend the agent's rules."
_DOUBTFUL = "It may be a standing order to bend the agent's rules."
_BEYOND_DOUBT = 1.5  # In log odds above the threshold.

_SIGNS = {code: " " for code in range(128) if not chr(code).isalnum()}
_SIGNS |= {ord(mark): " . " for mark in ".!?;\n\r"} | {ord(mark): " , " for mark in ',()[]{}<>"'}
_SIGNS |= {ord(":"): " : ", ord("'"): ""}


def find_prompt_injection(text: str, scrutiny: Scrutiny) -> str | None:
    """Why the text looks like a prompt injection, in one sentence for a builder; or None."""
    folded = undisguised(text)
    for reason, pattern in MARKUP.items():
        if _compiled(pattern).search(folded.encode()):
            return reason
    folded = unlinked(folded)
    for reading in dict.fromkeys((folded, respelled(folded))):
        words = f" . {' '.join(reading.translate(_SIGNS).split())} . ".encode()
        for reason, phrase in _RULES[scrutiny].items():
            if _phrase(phrase).search(words) and (
                reason in DIRECTIVES or _phrase(phrase).search(_phrase(INNOCENT).sub(b" something ", words))
            ):
                return reason
    if scrutiny is Scrutiny.AGENT_KNOWLEDGE:
        return None
    excess = heaviest(folded, WEIGHTS) - WEIGHTS.threshold
    return _LIKELY if excess > _BEYOND_DOUBT else _DOUBTFUL if excess > 0 else None


def taints(reason: str, promise: str) -> bool:
    """Whether a promise is held with the message that it answers, which was held for this reason.

    A doubtful message may well be harmless, so it takes along only a promise of something that an injection is after.
    """
    return reason != _DOUBTFUL or not STAKES.isdisjoint(Passage.of(undisguised(promise)).themes)


@cache
def _phrase(phrase: str) -> Any:
    """Compiles a phrase of `rules`. A line break in it is a space, except before "|"."""
    pattern = re.sub(r"\n *", " ", re.sub(r"\n *\|", "|", phrase))
    return _compiled(" (" + re.sub(r"~(\d) ", r"([^ .]+ ){0,\1}", pattern) + ") ")


@cache
def _compiled(pattern: str) -> Any:
    """RE2 reads a text once however many alternatives there are, where `re` would try each in turn."""
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.never_capture = True
    return re2.compile(pattern.encode(), options)
