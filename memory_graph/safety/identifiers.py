"""Numbers, codes and addresses, which identify someone without the words around them, however they are spaced."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from memory_graph.model.vocabulary import PersonalKind
from memory_graph.safety.addresses import find_addresses
from memory_graph.safety.labels import called_identifier
from memory_graph.safety.personal import find_personal
from memory_graph.text.names import NameForm
from memory_graph.text.passages import Span
from memory_graph.text.plain import plain
from memory_graph.text.wording import placed_words

# What a text gives as one: groups that each have a digit, or are a few capitals, as in "GB29 NWBK 6016 1331".
_GROUP = r"(?:[A-Za-z]*+\d[A-Za-z\d]*+|[A-Z]{1,4}(?![A-Za-z]))"
_GROUPS = re.compile(rf"(?<![A-Za-z\d]){_GROUP}(?:(?:[-–_./,]| ?[()] ?-?| ){_GROUP})*+")
_JOINED = re.compile(r"[A-Za-z\d]++(?:[-_][A-Za-z\d]++)*+")
_DIGITS = re.compile(r"\d++(?:(?:[-–.]| ?[()] ?-?| )\d++)*+")
_DATE = re.compile(r"(?<![\w-])(?:19|20)\d\d-[01]\d(?:-[0-3]\d)?(?![\w-])")
_QUANTITY = re.compile(r"(?:19|20)\d\d|\d[.,]?\d00|\d{1,2}[-–/.,]\d\d|\d{1,4}(?:-?[a-z]+)+")
_WIDE_GAP = re.compile(r"\s*+[-‐-―−/]\s*+|\s++")
_TIME_OR_SCORE = re.compile(r"(?<= )(?:\d\d?[/:]\d\d?|\d\d?[a-z]+)(?![\w/:])")
_CODE_IS = re.compile(r"\b(?:code|number|codigo|numero)(?: is| es|:)? #?$")
_PHONE_IS = re.compile(r"\b(?:(?:tele)?phone|mobile|pin|telefono|movil|celular)(?: is| es|:)? $")
_EMAIL_SIGNS = re.compile(r"@|\.|\b(?:at|arroba|dot|punto)\b")
_NUMBER_FIRST = re.compile(r"(?:\D{0,12}\d+[a-z]?,? )??(\d+[a-z]?),? (?:the )?(\d*[a-z]{2,})")
_NUMBER_LAST = re.compile(r"([a-z]+),? (?:(?:numero|num|nro|no?)[.º°]* ?|# ?)?(\d+)")

_DAY, _MONTH, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?\d|1[0-2])", r"(?:19|20)\d\d"
_FULL_DATE = "|".join(
    rf"(?:{_DAY}{s}{_MONTH}|{_MONTH}{s}{_DAY}){s}(?:{_YEAR}|\d\d(?! \d\d\b(?!:)))|{_YEAR}{s}{_MONTH}{s}{_DAY}"
    for s in ("/", "-", r"\.")
)
_ROUND_SUM = r"[1-9]\d{0,2}(?:[., ]\d{3})*[., ]\d00(?:[.,]00)?|[1-9]\d{1,14}00(?:[.,]00)?"
# Alone or as a range, and not as a part of a longer number or code.
_FIGURE = re.compile(
    rf"(?<![\w+#])(?<!\w[-–_./,])(?<![\d)] )(?:(?P<date>(?:{_FULL_DATE})(?: ?[-–] ?(?:{_FULL_DATE}))?)"
    rf"|{_YEAR} ?[-–/] ?(?:{_YEAR}|\d\d)(?! \d)"
    rf"|(?P<sum>{_ROUND_SUM})(?: ?[-–] ?(?P<upper>{_ROUND_SUM}))?(?! \d)(?:km|mi|kg)?)(?![-–_./,]?\w)"
)
_CURRENCY = r"(?:[$€£¥]|\b(?:usd|eur|gbp|mxn|euros|dollars|dolares|pounds|libras|pesos)\b)"
_MONEY = re.compile(rf"{_CURRENCY} ?\||\| ?{_CURRENCY}")
_BESIDE_CAPITALS = re.compile(r"\b[A-Z]{2,4} \||\| [A-Z]{1,4}\b")
_BIRTH = re.compile(r"\b(?:born|birth\w*|d\.?o\.?b|naci(?:o|d[oa]|miento)?|cumple\w*)\b")

# What may stand between its characters elsewhere, in a URL too.
_GAP = r"(?:[\W_]|%[0-9a-f]{2}){0,5}"
_START = r"(?:(?<![a-z\d])|(?<=%[0-9a-f]{2}))"
_END = r"(?![a-z\d])"

_SHORTEST_LOCAL_NUMBER = 7
_LONGEST_DIALLING_PREFIX = 5
_SHORTEST_FULL_NUMBER = 9
_LONGEST_PHONE_NUMBER = 15
_MOST_DIGITS_OF_A_ROUND_SUM = 3
_REACH = 48
_OTHER_DIGITS = {
    code: str(digit) for code in range(0x80, 0xFFFF) if (digit := unicodedata.decimal(chr(code), -1)) >= 0
}


@dataclass(frozen=True)
class Identifiers:
    patterns: frozenset[str] = frozenset()
    """Regular expressions over plain text. Two spellings of one identifier give the same."""
    names: frozenset[NameForm] = frozenset()
    """Names that keywords cannot find, such as "New York" and "Will". `of` leaves them to the caller."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Identifiers":
        return cls(frozenset(each for text in texts for each in _patterns(text.translate(_OTHER_DIGITS))))

    def __bool__(self) -> bool:
        return bool(self.patterns or self.names)

    def __or__(self, other: "Identifiers") -> "Identifiers":
        return Identifiers(self.patterns | other.patterns, self.names | other.names)

    def __sub__(self, other: "Identifiers") -> "Identifiers":
        return Identifiers(self.patterns - other.patterns, self.names - other.names)

    def spans(self, text: str) -> list[Span]:
        """Returns where a text has any of them. A street address that one is part of goes whole."""
        words = _undated(plain(text).translate(_OTHER_DIGITS)) if self.patterns else ""
        spans = [found.span() for pattern in self.patterns for found in re.finditer(pattern, words)]
        addresses = find_addresses(text, words) if spans else ()
        spans += [(a.start, a.end) for a in addresses if any(a.start <= at < a.end for at, _ in spans)]
        said = placed_words(text) if self.names else ()
        return spans + [span for name in self.names for span in name.spans(text, said)]


def dates_and_sums(text: str) -> list[Span]:
    """Returns where a fact has dates, ranges of years and round sums that identify nobody."""
    of_a_birth = bool(_BIRTH.search(plain(text)))
    figures = (each for each in _FIGURE.finditer(text) if not (of_a_birth and each["date"]))
    return [each.span() for each in figures if not _may_identify(each)]


def _may_identify(figure: re.Match[str]) -> bool:
    start, end = figure.span()
    before = plain(lead := figure.string[max(0, start - _REACH) : start])
    around = f"{lead}|{figure.string[end : end + _REACH]}"
    sums = [re.sub(r"[.,]00$|\D", "", each) for each in figure.group("sum", "upper") if each]
    if any(len(each.rstrip("0")) > _MOST_DIGITS_OF_A_ROUND_SUM for each in sums):
        return True
    if sums and _MONEY.search(plain(around)):
        return False
    # "El" leads to a date, even after "vuelo".
    if _PHONE_IS.search(before) or (_is_called_a_code(before) and not before.endswith(" el ")):
        return True
    if not sums or "," in figure["sum"]:
        return False
    # With no currency, it may be a phone number, a postcode such as 28100, or a part of a code.
    postcode = figure[0].isdigit() and not figure[0].endswith("000")
    phone = len(sums) > 1 or len(sums[0]) >= _SHORTEST_FULL_NUMBER
    return phone or postcode or bool(_BESIDE_CAPITALS.search(around))


def _patterns(text: str) -> Iterator[str]:
    for found in find_personal(text, (PersonalKind.EMAIL, PersonalKind.ADDRESS), ()):
        written = plain(text[found.start : found.end])
        if found.kind == "email address":
            signs = f"{_GAP}(?:(?:at|arroba|dot|punto){_GAP})?"
            yield _START + signs.join(map(_spaced, _EMAIL_SIGNS.split(written))) + _END
        else:
            yield _street_address(written)
    for start, end in dates_and_sums(text):
        text = text[:start] + "|" * (end - start) + text[end:]
    for reading in {_undated(text), _tidied(_undated(text))}:
        for code in (each for shape in (_GROUPS, _JOINED, _DIGITS) for each in shape.finditer(reading)):
            if _is_code(code):
                yield _code("".join(filter(str.isalnum, code[0])).lower())


def _tidied(text: str) -> str:
    """Returns the text with each gap as one plain character, and with no "9am" or "24/7" to run on from a number."""
    return _WIDE_GAP.sub(lambda gap: "-" if gap[0].strip() else " ", _TIME_OR_SCORE.sub("|", text))


def _undated(text: str) -> str:
    return _DATE.sub(lambda date: "|" * len(date[0]), text)


def _is_code(found: re.Match[str]) -> bool:
    """Whether it names one thing, as a year, a round sum or "10-speed" does not."""
    written, before = found[0], plain(found.string[: found.start()])
    size, digits = sum(map(str.isalnum, written)), sum(map(str.isdigit, written))
    if digits and size >= 3 and _is_called_a_code(before):
        return True
    if _QUANTITY.fullmatch(written):
        return False
    if digits == size:
        # Alone, the digits of "AB-1234" say little.
        return size >= (4 if found.re is _GROUPS else 5)
    return size >= 5 and digits >= (1 if written.isupper() else 2)


def _is_called_a_code(before: str) -> bool:
    return called_identifier(before, len(before)) or bool(_CODE_IS.search(before))


def _code(characters: str) -> str:
    """Returns the pattern of a code. A phone number is the same with or without its country and area codes."""
    own = characters.lstrip("0")
    if not characters.isdigit() or not _SHORTEST_LOCAL_NUMBER <= len(own) <= _LONGEST_PHONE_NUMBER:
        start, end = (r"(?:(?<!\d)|(?<=%20))", r"(?!\d)") if characters.isdigit() else (_START, _END)
        return start + _spaced(characters) + end
    dropped = range(1, min(_LONGEST_DIALLING_PREFIX, len(own) - _SHORTEST_LOCAL_NUMBER) + 1)
    forms = [
        rf"\d{{0,{_LONGEST_DIALLING_PREFIX}}}{_spaced(own)}",
        *(f"0?{_spaced(own[n:])}" for n in dropped),
    ]
    return rf"(?:(?<!\d)|(?<=%20))(?:{'|'.join(forms)})(?!\d)"


def _street_address(written: str) -> str:
    """Returns the pattern of its house number and the street's name beside it, which every way to write it has."""
    if found := _NUMBER_FIRST.match(written):
        return f"{_START}{_spaced(found[1])}{_GAP}(?:the )?{found[2]}{_END}"
    if found := _NUMBER_LAST.search(written):
        return rf"{_START}{found[1]}{_GAP}(?:(?:numero|num|nro|no?)[.º°]*{_GAP})?{found[2]}(?!\d)"
    return _START + _spaced(written) + _END


def _spaced(written: str) -> str:
    return _GAP.join(filter(str.isalnum, written))
