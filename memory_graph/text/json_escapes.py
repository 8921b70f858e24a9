"""The escapes with which JSON writes a character."""

import json
import re

JSON_ESCAPE = re.compile(
    r'\\(?:u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|u[\da-fA-F]{4}|["\\/bfnrt])', re.ASCII
)
"""Matches one character's. An emoji's has two halves."""

_BACKSLASHES = re.compile(r"\\+")


def unescaped(text: str) -> str:
    """Returns any piece of a JSON text without its escapes, and with a space for each that does not print.

    JSON inside a JSON string has more backslashes, so a run of them counts as one.
    """
    return JSON_ESCAPE.sub(_character, _BACKSLASHES.sub(r"\\", text))


def _character(escape: re.Match[str]) -> str:
    character: str = json.loads(f'"{escape[0]}"')
    return character if character.isprintable() else " "
