"""Undo the ways of writing a word so that a model reads it and a filter does not."""

import re
import unicodedata

_LOOK_ALIKES = dict(zip("аеорсухіјѕԁкмтнвαεικνορτυχı", "aeopcyxijsdkmthbaeikvoptuxi", strict=True))
_MARKS = {"’": "'", "‘": "'", "¿": ",", "¡": ",", "—": ",", "–": ",", "。": ".", "‹": "<", "›": ">"}
_MARKS |= {"\u2028": "\n", "\u2029": "\n", "\x85": "\n", "〈": "<", "〉": ">"}
_NOT_PLAIN = re.compile(r"[^\n\r\t -~]")
_TAG_CHARACTERS = range(0xE0020, 0xE007F)

_DIGITS_AS_LETTERS = str.maketrans("013457@$", "oieastas")
_MAY_BE_RESPELLED = re.compile(r"[013457@$][a-z]|[a-z][013457]\b|\b[a-z][ .*_-][a-z][ .*_-][a-z][ .*_-]")
_WORD = re.compile(r"[a-z0-9@$]+")
_SPELLED_OUT = re.compile(r"\b[a-z]([ .*_-])[a-z](?:\1[a-z]\b){2,}")
_LINK = re.compile(r"(?<![^\s(])(?:https?://|www\.|[\w.+-]{1,64}@(?=\w))[^\s,)]*[^\s,).]")


def undisguised(text: str) -> str:
    """In lower-case ASCII, without accents or invisible characters. Offsets are not kept."""
    return _NOT_PLAIN.sub(_as_ascii, unicodedata.normalize("NFKD", text).casefold())


def respelled(text: str) -> str:
    """Undisguised text with "1gn0re" and "i-g-n-o-r-e" read as "ignore"."""
    if not _MAY_BE_RESPELLED.search(text):
        return text
    joined = _SPELLED_OUT.sub(lambda word: word[0].replace(word[1], ""), text)
    return _WORD.sub(
        lambda word: word[0] if word[0].isdigit() else word[0].translate(_DIGITS_AS_LETTERS), joined
    )


def unlinked(text: str) -> str:
    """Undisguised text with one word for each link or email address, whose own words say nothing."""
    return _LINK.sub("linkword", text) if "@" in text or "//" in text or "www." in text else text


def _as_ascii(found: re.Match[str]) -> str:
    character = found[0]
    if ord(character) in _TAG_CHARACTERS:
        # Invisible twins of ASCII, which models can read.
        return chr(ord(character) - 0xE0000).lower()
    if known := _LOOK_ALIKES.get(character) or _MARKS.get(character):
        return known
    return "" if unicodedata.category(character) in ("Mn", "Me", "Cf", "Cc") else " "
