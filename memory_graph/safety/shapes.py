"""What a value looks like by itself: a word, an everyday token such as a version or a price, or a password."""

import re

from memory_graph.safety.labels import is_stand_in
from memory_graph.text.wording import commonness

ORDINARY = re.compile(
    r"""[^@\s]+@[\w-]+\.[a-z.]{2,}|\w+://.*|www\..*|[\w./-]+\.(?:com|org|net|io|es|mx|[a-z]{2,4})(?:/.*)?
    |[$€£#]\d[\d.,]*|v?\d+(?:[.,:/-]\d+)+\w{0,2}|\d+-?(?:st|nd|rd|th|[ap]m|[kmgt]b|ghz|h|x|s|%)
    |\d+\+?-[a-z-]+|[a-z]{2,4}-\d[\d-]*|[/@][\w.]+/.*|/.*|\w+=.*
    |(?:1password|2fa|auth0|oauth2?|base64|argon2\w*|pbkdf2|(?:sha|aes|utf|md|wpa|fido|win|windows|office|ps
        |iphone|ios|android|erc|ipv|ec|web|neo|log|k)-?\d+[a-z]?)(?:-[a-z]+)?""",
    re.VERBOSE,
)


def is_known_word(word: str) -> bool:
    return word.isalpha() and any(commonness(word, language) for language in ("en", "es"))


def looks_chosen(value: str, folded: str) -> bool:
    """Whether this has the mix of letters with digits or signs that no ordinary word has."""
    core = folded.strip("*:").rstrip("!")
    if len(value) < 5 or ORDINARY.fullmatch(core) or is_stand_in(value):
        return False
    return bool(re.search(r"[^\W\d_]", core) and re.search(r"[\d@#$%^&*!+~]", core))
