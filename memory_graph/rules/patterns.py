"""Small tools for writing word patterns. Patterns are written without accents and ignore case."""

import re

from memory_graph.text.plain import plain

CAPITAL = r"(?-i:[A-Z])"
NAME = rf"{CAPITAL}[\w'-]+(?: (?:de |del |van |la )?{CAPITAL}[\w'-]+){{0,3}}"
# The edges of a word that is no part of an address or a compound.
WORD_START, WORD_END = r"(?<![\w@./-])", r"(?![\w@/-]|\.\w)"
TITLE = r"(?-i:(?:I )?[A-Z][a-z])"
_IN_A_NAME = rf"(?:{TITLE}|(?-i:US\b|(?<=, )[A-Z]{{2}}\b))"  # As in "Toys R Us", "the US" and "Portland, ME".
EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
PHONE = r"\+?\(?\d[\d ()-]{5,18}\d"
# An order number or the like: it has a digit, and may come in groups.
CODE = r"#?(?P<x>(?:(?-i:[A-Z]{1,4}) )?(?=[\w/-]*\d)[\w/-]+(?: (?-i:[A-Z\d]+)){0,4})"
AMOUNT = r"[$€£]? ?(?P<amount>\d[\d.,]*(?: ?(?:k|mil)\b)?)"


def words(listing: str) -> list[str]:
    """The entries of a listing that is split by spaces; an underscore joins the words of one entry."""
    return [entry.replace("_", " ") for entry in listing.split()]


def any_of(listing: str) -> str:
    return f"(?:{'|'.join(sorted(words(listing), key=len, reverse=True))})"


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def own_word(source: str) -> re.Pattern[str]:
    """Matches a word that may be reworded: one that is no part of an address, a compound, a name or a title."""
    return pattern(rf"{WORD_START}(?!(?<= ){_IN_A_NAME})(?:{source}){WORD_END}")


def unaccented(text: str) -> str:
    """Like `plain`, but keeping capitals, which are often all that marks a name."""
    if text.isascii():
        return text
    return "".join(
        new.upper()[0] if old.isupper() else new for old, new in zip(text, plain(text), strict=True)
    )


def without(unwanted: re.Pattern[str], text: str) -> str:
    """`text` less whatever matches, with its own accents intact."""
    for found in reversed(list(unwanted.finditer(unaccented(text)))):
        text = text[: found.start()] + text[found.end() :]
    return text.strip()


def as_sentence(text: str) -> str:
    text = " ".join(text.split())
    return text[:1].upper() + text[1:] + ("" if text.endswith(".") else ".")
