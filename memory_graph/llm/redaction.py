"""Takes the key and the prompt out of a provider's error, which is stored and logged where no erasure reaches."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from memory_graph.safety.secrets import find_secrets

_GAP = "…"
_LONGEST = 400
_ECHO = 16  # So many bytes in common with the prompt are a quotation.
_FROM_A_DUMP = re.compile(r"\[?\{.*", re.DOTALL)
_QUOTED = re.compile(r"""(?<!\w)(['"`])(.*?)(?:\1(?!\w)|$)""")
_NAME = re.compile(r"[\w.\[\]/:-]{1,60}", re.ASCII)
_KEY_OR_ADDRESS = re.compile(r"\S*(?:\*{3}|@|://|\bsk-)\S*|(?=[\w+/=]*\d)[\w+/=]{20,}", re.ASCII)
_GAPS = re.compile(rf"\S*{_GAP}(?:\S*\s+\S*{_GAP})*\S*")


def redacted(reason: str, request: Mapping[str, Any]) -> str:
    """Returns the reason's start, with a gap for whatever may come from the request's key or texts."""
    texts = [*_texts_in(request.get("messages")), *_texts_in(request.get("input"))]
    prompt = " ".join(" ".join(texts).split())

    def unless_a_name(quoted: re.Match[str]) -> str:
        is_a_name = _NAME.fullmatch(quoted[2]) and (quoted[2] in request or quoted[2] not in prompt)
        return quoted[0] if is_a_name else _GAP

    if (key := request.get("api_key", "none")) != "none":
        reason = reason.replace(key, _GAP)
    reason = _FROM_A_DUMP.sub(_GAP, " ".join(reason[: 5 * _LONGEST].split()))
    reason = _KEY_OR_ADDRESS.sub(_GAP, _QUOTED.sub(unless_a_name, reason))[:_LONGEST]
    hidden = [(each.start, each.end) for each in find_secrets(reason)]
    hidden += _echoes(reason, prompt)
    for text in {text.strip() for text in texts if 3 < len(text) < _ECHO}:
        hidden += [found.span() for found in re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", reason)]
    letters = list(reason)
    for start, end in hidden:
        letters[start:end] = _GAP * (end - start)
    return _GAPS.sub(_GAP, "".join(letters))


def _echoes(reason: str, prompt: str) -> Iterator[tuple[int, int]]:
    for start in range(len(reason)):
        rest = reason[start:].encode()
        stretch = rest[:_ECHO].decode(errors="ignore")
        if len(rest) >= _ECHO and stretch == stretch.strip() and stretch in prompt:
            yield start, start + len(stretch)


def _texts_in(value: object) -> Iterator[str]:
    match value:
        case str() if not value.startswith("data:"):
            yield value
        case list():
            yield from (text for each in value for text in _texts_in(each))
        case dict():
            said = (each for name, each in value.items() if name not in ("role", "type"))
            yield from _texts_in(list(said))
