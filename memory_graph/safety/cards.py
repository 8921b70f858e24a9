"""Payment card numbers, however they are spaced."""

import re
from collections.abc import Iterator

from memory_graph.safety.findings import Finding
from memory_graph.safety.labels import called_identifier

_DIGIT_RUN = re.compile(r"(?<![\w+])\d++(?:(?:\s?[-–.]\s?|\s{1,2})\d++)*+")
_GROUP = re.compile(r"\d+")
_ISSUED = re.compile(
    r"""4(?:\d{12}|\d{15}|\d{18})                                  # Visa
    |(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}  # Mastercard
    |3[47]\d{13}                                                   # American Express
    |3(?:0[0-59]|[689]\d)\d{11}(?:\d\d)?                           # Diners Club
    |35(?:2[89]|[3-8]\d)\d{12,15}                                  # JCB
    |(?:5[06-8]|6\d)\d{14,17}|220[0-4]\d{12}                       # Maestro, Discover, UnionPay, Mir
    """,
    re.VERBOSE,
)
_CALLED_A_CARD = re.compile(
    r"\b(?:visa|mastercard|amex|(?:credit|debit|bank|my|her|his|their) card|(?:mi|su) tarjeta"
    r"|tarjeta de (?:credito|debito))(?: (?:number|no|numero))?(?: is| es)?[ :#]*$"
)
_IBAN_START = re.compile(r"\b[a-z]{2}\d\d $")
_REACH = 40


def find_cards(words: str) -> Iterator[Finding]:
    for run in _DIGIT_RUN.finditer(words):
        start, end = run.span()
        if end - start < 13 or called_identifier(words, start):
            continue
        if _IBAN_START.search(words, max(0, start - 5), start):
            continue
        groups = list(_GROUP.finditer(words, start, end))
        cards = list(_cards_among(groups))
        yield from cards
        # A number with one digit mistyped fails the check and still gives the card away.
        is_card_sized = sum(len(group[0]) for group in groups) in (15, 16)
        if not cards and is_card_sized and _CALLED_A_CARD.search(words, max(0, start - _REACH), start):
            yield Finding(start, end, "card number")


def _cards_among(groups: list[re.Match[str]]) -> Iterator[Finding]:
    """A run may go on with an expiry date or another card, but a card never starts amid even groups."""
    may_start = True
    taken = 0
    for place, group in enumerate(groups):
        if place < taken:
            continue
        count = _card_length(groups[place : place + 19]) if may_start or len(group[0]) > 12 else 0
        if count:
            taken = place + count
            yield Finding(group.start(), groups[taken - 1].end(), "card number")
        may_start = bool(count) or (len(group[0]) != 4 and may_start and place - taken < 3)


def _card_length(groups: list[re.Match[str]]) -> int:
    """How many of these groups, from the first, make a card number; 0 if none do."""
    digits = ""
    for count, group in enumerate(groups, 1):
        if len(digits) + len(group[0]) > 19:
            break
        digits += "".join(str(int(digit)) for digit in group[0])
        if _ISSUED.fullmatch(digits) and _passes_luhn(digits):
            # Short uneven groups are a list of numbers, or a telephone number.
            sizes = {len(each[0]) for each in groups[: count - 1]}
            return count if min(sizes, default=4) >= 4 or len(sizes) == 1 else 0
    return 0


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0
