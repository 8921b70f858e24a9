"""Checks on what callers send. Each returns the value to store, or refuses and names the field."""

from typing import NamedTuple

from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.text.unicode import well_formed

LONGEST_LABEL = 512


class TextLimit(NamedTuple):
    """The most characters in some kind of text, and the setting that raises that."""

    longest: int
    setting: str | None = None

    def check(self, text: str, field: str, *, may_be_empty: bool = False) -> str:
        if not may_be_empty and not text.strip():
            raise invalid(field, f"`{field}` is empty. Send some text.")
        if len(text) > self.longest:
            remedy = f"Shorten it, or raise {self.setting}." if self.setting else "Shorten it."
            message = f"`{field}` has {len(text):,} characters and the limit is {self.longest:,}. {remedy}"
            raise Refusal(ErrorCode.TOO_LARGE, message, field)
        return well_formed(text)


def invalid(field: str, message: str) -> Refusal:
    return Refusal(ErrorCode.INVALID, message, field)


def checked_label(text: str, field: str) -> str:
    """Checks a name, key or other short value."""
    return TextLimit(LONGEST_LABEL).check(text, field)


def optional_label(text: str | None, field: str) -> str | None:
    return checked_label(text, field) if text and text.strip() else None
