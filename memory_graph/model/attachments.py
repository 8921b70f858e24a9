"""Images, sound and files. They pass through to the model, and only their types and hashes are kept."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from memory_graph.model.base import Value

_KINDS = ("image", "audio", "video")
_PLACEHOLDER = re.compile(rf"\[attachment: (?:{'|'.join(_KINDS)}|file)\]")


def kind_of_part(part_type: str) -> str:
    return next((kind for kind in _KINDS if kind in part_type), "file")


def placeholder(part_type: str) -> str:
    """Returns what stands for an attachment in a stored text. Its address is left out, as it may be signed."""
    return f"[attachment: {kind_of_part(part_type)}]"


@dataclass(frozen=True)
class Attachment:
    kind: str
    media_type: str | None
    sha256: str
    """Of its bytes or, if the client gave only an address or an id, of that."""
    part: Mapping[str, Any] = field(repr=False)
    """The content part, with one source and nothing beside it. Empty if it could not be read."""
    address: str | None = field(default=None, repr=False)
    """Where it is, if the client sent neither its bytes nor an id."""


class RecordedAttachment(Value):
    """What a manifest keeps of one."""

    message_id: str
    kind: str
    media_type: str | None
    sha256: str
    sent: bool


def with_attachments(text: str, attachments: Sequence[Attachment | None]) -> list[Mapping[str, Any]]:
    """Returns content parts, with the attachments in place of the text's last placeholders. None leaves one."""
    parts: list[Mapping[str, Any]] = []
    start = 0
    for found, attachment in zip(
        list(_PLACEHOLDER.finditer(text))[-len(attachments) :], attachments, strict=False
    ):
        if attachment:
            parts += [*_text_part(text[start : found.start()]), attachment.part]
            start = found.end()
    return [*parts, *_text_part(text[start:])]


def _text_part(text: str) -> list[Mapping[str, Any]]:
    return [{"type": "text", "text": text.strip("\n")}] if text.strip() else []
