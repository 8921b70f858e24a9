"""Mends lone surrogates. Half an emoji is legal JSON but not Unicode, and nothing downstream can encode it."""

import re
from typing import Any

_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """The text, with halves that belong together joined, and U+FFFD for each that is alone."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def well_formed_json(value: Any) -> Any:
    """The JSON value, with every string and key in it well formed."""
    match value:
        case str():
            return well_formed(value)
        case list():
            return [well_formed_json(each) for each in value]
        case dict():
            return {well_formed(key): well_formed_json(each) for key, each in value.items()}
    return value
