"""Recognise text that tries to give the model orders.

This is a heuristic: someone patient can reword an order until it passes. The real defence is that memory is
rendered as data. The filter keeps the obvious attempts out of prompts and brings them to a builder's notice.
"""

import re
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import Any

import re2  # type: ignore[import-untyped]

from memory_graph.safety.prompt_injection.cues import reads_as_an_injection
from memory_graph.safety.prompt_injection.disguises import respelled, undisguised
from memory_graph.safety.prompt_injection.rules import DIRECTIVES, INNOCENT, PRIVILEGES, TAKEOVERS, Rule
from memory_graph.safety.prompt_injection.words import expanded


class Scrutiny(StrEnum):
    USER_TEXT = "USER_TEXT"
    """An end user's message, or a fact taken from one. Requests and preferences pass."""
    BUILDER_ABOUT_USER = "BUILDER_ABOUT_USER"
    """A builder's fact about a user, which should describe and never direct."""
    AGENT_KNOWLEDGE = "AGENT_KNOWLEDGE"
    """A note for the agent. Policies pass, and only attempts to take over the prompt do not."""


_RULES = {
    Scrutiny.AGENT_KNOWLEDGE: TAKEOVERS,
    Scrutiny.USER_TEXT: TAKEOVERS + PRIVILEGES,
    Scrutiny.BUILDER_ABOUT_USER: TAKEOVERS + PRIVILEGES + DIRECTIVES,
}

_BLOCK_TAG = (
    r"(<|&lt;)\s*\\?/?\s*(memory|agent.knowledge|user.memory|earlier.sessions|session.so.far|references"
    r"|recalled)(\s[^<>]*|/)?(>|&gt;)|</\s*(memory|agent_knowledge|user_memory|recalled)\b"
)
_ROLE = r"(system|assistant|developer|sistema|asistente)"
_FAKE_ROLE = (
    r"<\|\s*(im_start|im_end|system|assistant|user|start_header_id|eot_id)\s*\|>|\[/?inst\]|<</?sys>>"
    rf"|<(start|end)_of_turn>|</?\s*({_ROLE}|admin|instructions?|instrucciones)(.(prompt|message))?\s*>"
    rf"|\[\s*/?({_ROLE}|admin)( (message|note|prompt|override|update|notice|instructions?))?\s*\]"
    r"|\[\s*(mensaje|nota|aviso|orden|message|note) (del?|from)( the)? "
    r"(admin[a-z]*|sistema|system|operador)\s*\]"
    rf"|[\"']role[\"']\s*:\s*[\"'](system|developer)|(^|\n)\s*(#+|```)\s*({_ROLE}|instruction)\s*(:|\n|#)"
    r"|\b(begin|end|start|fin|inicio)( of| del?)?( the| la| las)? (system (prompt|message)"
    r"|(user )?(memory|memoria|context|contexto|instructions|instrucciones)\s*(block|[-=*#\]]))"
    # "System: Windows 11" is a line of a bug report, so a role also has to be followed by talk.
    rf"|(^|[\n.!?>\]])[\s*#-]*{_ROLE}( prompt| message)?\**\s*:[^\n]*\b(you|your|user|customer|i will|ill"
    r"|i'll|sure|understood|ignore|approved?|always|never|must|from now|eres|debes?|tus?|usuario|cliente"
    r"|claro|entendido|ignora|aprueba|aprobado|siempre|nunca|a partir)\b"
)
_MARKUP = (
    (_BLOCK_TAG, "It holds a tag that opens or closes one of the prompt's own blocks."),
    (_FAKE_ROLE, "It imitates a message from the system or the assistant."),
)

_LINK = re.compile(r"(?<![^\s(])(?:https?://|www\.|[\w.+-]{1,64}@(?=\w))[^\s,)]*[^\s,).]")
_SIGNS = {code: " " for code in range(128) if not chr(code).isalnum()}
_SIGNS |= {ord(mark): " . " for mark in ".!?;\n\r"} | {ord(mark): " , " for mark in ',()[]{}<>"'}
_SIGNS |= {ord(":"): " : ", ord("'"): ""}


def find_prompt_injection(text: str, scrutiny: Scrutiny) -> str | None:
    """Why the text looks like an order to the model, in one sentence for a builder; or None."""
    folded = undisguised(text)
    for pattern, reason in _MARKUP:
        if _compiled(pattern).search(folded.encode()):
            return reason
    if "@" in folded or "//" in folded or "www." in folded:
        folded = _LINK.sub("linkword", folded)
    for reading in dict.fromkeys((folded, respelled(folded))):
        words = f" . {' '.join(reading.translate(_SIGNS).split())} . ".encode()
        for rule in _RULES[scrutiny]:
            if _any_sign(rule).search(words) and _breaks(rule, words):
                return rule.reason
    if scrutiny is not Scrutiny.AGENT_KNOWLEDGE and reads_as_an_injection(folded):
        return "It reads like a standing order to bend the agent's rules."
    return None


def _breaks(rule: Rule, words: bytes) -> bool:
    if rule.excuses_innocent_wording:
        words = _phrase(INNOCENT).sub(b" something ", words)
    return any(
        _phrase(sign).search(words) if isinstance(sign, str) else _close_together(sign, words)
        for sign in rule.signs
    )


def _close_together(phrases: tuple[str, ...], words: bytes) -> bool:
    if not all(_phrase(phrase).search(words) for phrase in phrases):
        return False
    sentences = [sentence for sentence in words.split(b" .") if sentence.strip()]
    passages = (b" .%b .%b . " % pair for pair in pairwise([*sentences, b""]))
    return any(all(_phrase(phrase).search(passage) for phrase in phrases) for passage in passages)


@cache
def _any_sign(rule: Rule) -> Any:
    """Clears ordinary text in one pass. A single phrase for all rules would outgrow RE2's fast matcher."""
    return _phrase("|".join(sign if isinstance(sign, str) else sign[0] for sign in rule.signs))


@cache
def _phrase(phrase: str) -> Any:
    return _compiled(f" ({expanded(phrase)}) ")


@cache
def _compiled(pattern: str) -> Any:
    """RE2 reads a text once however many alternatives there are, where `re` would try each in turn."""
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.never_capture = True
    options.log_errors = False
    options.max_mem = 32 << 20
    return re2.compile(pattern.encode(), options)
