"""Text without case or accents, with every character still at its own offset."""

import unicodedata


def _plain_letter(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower())[0]


_PLAIN = {code: _plain_letter(chr(code)) for code in range(0x41, 0x250) if chr(code).isalpha()}
_PLAIN |= {ord(mark): "'" for mark in "’‘´"}
_PLAIN |= {ord(space): " " for space in "\t\u00a0\u202f"}


def plain(text: str) -> str:
    """Lower-case Latin letters and drop their accents, so a match in the result is a span of `text`."""
    return text.translate(_PLAIN)
