"""Find the sentences of a message, however it was capitalised."""

import re

import regex

from memory_graph.text.calendar import SHORT_MONTHS
from memory_graph.text.plain import plain

_STOP = regex.compile(r"[.!?…]+[\"')\]»”’]*|\p{Sentence_Break=STerm}+[」』）”’]*|[\n\r\u2028\u2029]")
_WORD_BEFORE = re.compile(r"(?<![\w.'@/])[a-z0-9.]+$")
_WORD_AFTER = re.compile(r" *([^\s.,;:!?]*)")
_LIST_NUMBER = re.compile(r" {0,8}\d\d?")
_REACH = 16

# These introduce something, so they never end a sentence.
_LEADING = re.compile(
    r"mr|mrs|ms|dr|dra|prof|sr|sra|srta|sres|lic|ing|av|avda|mt|vs|e\.g|i\.e|ej|p\.ej|ee|approx|aprox|cf"
    r"|tel|dpto|depto|sta|sto|pag|num|nro|fig"
)
# These end one only when a new sentence plainly begins.
_AMBIGUOUS = re.compile(
    r"[a-z]|(?:[a-z]{1,2}\.)+[a-z]{1,2}|etc|st|ave|rd|jr|inc|ltd|co|corp|dept|apt|uu|ud|uds|cia"
)
# So does a short form that has no vowel: "Ft.", "Blvd.", "Cd.".
_CONTRACTED = re.compile(r"[A-Z][b-df-hj-np-tv-xz]{1,3}")
_BEFORE_A_NUMBER = frozenset(("no", "art", "vol", "ref", "ext", *SHORT_MONTHS))
_OPENER = re.compile(
    r"(?:i|my|we|our|the|it|he|she|they|you|this|that|then|and|but|so|also|please|thanks|can|do|what|how|is"
    r"|yo|mi|mis|me|el|la|los|las|no|y|pero|soy|tengo|vivo|es|en|te|luego|gracias|tambien)(?:'\w+)?|[¿¡].*"
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence in code points, without the space around it."""
    words = plain(text)
    spans: list[tuple[int, int]] = []
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, words, start, stop):
            spans.append(trimmed(text, start, stop.end()))
            start = stop.end()
    spans.append(trimmed(text, start, len(text)))
    return [(start, end) for start, end in spans if start < end]


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the white space at its ends."""
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def _ends_sentence(text: str, words: str, start: int, stop: re.Match[str]) -> bool:
    if stop[0][0] not in ".!?…":
        return True
    following = text[stop.end() : stop.end() + 1]
    if following and not following.isspace():
        # Decimals, addresses and URLs all have their stops inside a word.
        return following in "¿¡"
    after = _WORD_AFTER.match(text, stop.end(), stop.end() + _REACH)
    next_word = after[1] if after else ""
    if stop[0][-1] in "\"')]»”’" and next_word[:1].islower():
        return False
    before = _WORD_BEFORE.search(words, max(start, stop.start() - _REACH), stop.start())
    if stop[0] != "." or not before:
        return True
    if _LEADING.fullmatch(before[0]) or (before[0] in _BEFORE_A_NUMBER and next_word[:1].isdigit()):
        return False
    if _AMBIGUOUS.fullmatch(before[0]) or _CONTRACTED.fullmatch(text, *before.span()):
        opens = _OPENER.fullmatch(plain(next_word))
        return bool(opens) and (not next_word[0].islower() or len(before[0]) == 1 or next_word == "i")
    return not _LIST_NUMBER.fullmatch(text, start, stop.start())
