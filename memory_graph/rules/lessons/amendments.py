"""Apply "Sorry, I meant 55" to the note that it corrects."""

import re
from dataclasses import dataclass

from text_to_num import alpha2digit

from memory_graph.rules.correction_cues import CUE
from memory_graph.rules.lessons.grammar import CONDITIONS
from memory_graph.rules.lessons.stated_values import DAY, TIME, Value, values_in
from memory_graph.rules.patterns import any_of, pattern, unaccented
from memory_graph.rules.topics import key
from memory_graph.text.language import language_of
from memory_graph.text.plain import plain
from memory_graph.text.wording import placed_words

_LINK = any_of(
    """oh ah it's its it_is that's they_are they're it_costs they_cost at on es son eran? cuestan? a_las? el los"""
)
_LINKS = rf"(?:{_LINK}\W+)*?"
# These read a sentence whose values are overwritten with zeros.
_NEW = rf"{_LINKS}(?P<new>0+)(?: (?P<noun>(?!not?\b)[a-z]+(?: [a-z]+)??))??"
_OLD = rf"(?:not|no|instead of|en (?:vez|lugar) de) {_LINKS}(?P<old>0+)"
_CUES = rf"(?:{_LINKS}{CUE})"
_AFTERWORD = r"(?:,? (?:actually|sorry|instead|perdon)| (?:for|para|por) (?P<about>[\w ]+))?"
_AMENDMENTS = [
    pattern(rf"{_CUES}{{1,5}}{_NEW}(?:,? (?:y )?{_OLD})?{_AFTERWORD}[.! ]*"),
    pattern(rf"{_NEW},? {_OLD}[.! ]*"),
    pattern(rf"{_CUES}{{0,5}}{_OLD},? (?:but |sino )?{_NEW}[.! ]*"),
    pattern(rf"{_NEW},? (?:i meant?|sorry|perdon|queria decir)[.! ]*"),
]
_LONGEST = 100
_PAUSE = re.compile(r"(?:[,;]|\.{3}|…| [-–—]) ")
# What joins the parts of a range, a date or a code: "3 to 5 days", "14/03", "B12".
_JOINS = pattern(r"\W?| (?:to|and|or|a|y|o|[-–]) ")
_GLUED = re.compile(r"\w[-/]?\0|\0(?:\w|[-/]\d)")


@dataclass(frozen=True, slots=True)
class Amendment:
    """A sentence that corrects one value."""

    said: str
    new: Value
    old: Value | None
    # What it counts, where that is no unit: "7 business days".
    noun: str
    # What it is the value of: "55 for fittings".
    about: str

    @property
    def is_bare(self) -> bool:
        """Whether it means nothing without a note."""
        return not (self.noun or self.about)

    def may_correct(self, note: str) -> bool:
        return bool(self._candidates(note, _values_of(note)))

    def applied_to(self, note: str) -> str | None:
        """Returns the corrected note, or None unless exactly one of its values can be meant and replaced whole."""
        values = _values_of(note)
        meant = self._candidates(note, values)
        meant = [each for each in meant if each.kinds & self.new.kinds] or meant
        if len(meant) != 1 or (not self.old and _is_a_part(note, meant[0], values)):
            return None
        [value] = meant
        # A bare number, and an hour with no am or pm, keep the note's unit.
        is_whole = self.new.has_unit or bool(self.new.kinds - {TIME})
        fits = self._fits_whole if is_whole else self._fits_unit
        place = value if is_whole else value.number
        new = self.said[self.new.start : self.new.end]
        return note[: place.start] + new + note[place.end :] if fits(note, value) else None

    def _candidates(self, note: str, values: list[Value]) -> list[Value]:
        if not set(key(self.about).split()) <= set(key(note).split()):
            return []
        new, old = self.new, self.old
        return [
            each
            for each in values
            if (DAY in each.kinds) == (DAY in new.kinds)
            and (not old or each.number.value == old.number.value)
            and (old or not (new.kinds and each.kinds) or each.kinds & new.kinds)
            and (not self.noun or plain(note[each.end :]).startswith(f" {self.noun}"))
        ]

    def _fits_whole(self, note: str, value: Value) -> bool:
        """A number with no unit may be a label, as in "iPhone 15", and a unit may go on, as in "días hábiles"."""
        unit, new_unit = note[value.number.end : value.end], self.said[self.new.number.end : self.new.end]
        following = placed_words(re.split(r"[.,;:]", note[value.end :])[0])
        ends_its_phrase = not (following and following[0].is_content)
        return bool(value.kinds or self.old) and (ends_its_phrase or unit == new_unit or TIME in value.kinds)

    def _fits_unit(self, note: str, value: Value) -> bool:
        """Whether a bare number can stand where the note has this one."""
        old, new = value.number.value, self.new.number.value
        written = note[value.number.start : value.number.end]
        if self.new.kinds:
            return bool(value.kinds or self.old)
        # In "half an hour" the unit is inside the number, and after "2 million" a "3" may be three or millions.
        is_fused = "duration" in value.kinds and not value.has_unit
        is_shortened = new < 100 <= old and not re.fullmatch(r"[\d.,]+", written)
        changes_plural = (old == 1) != (new == 1) and "duration" in value.kinds
        return not (is_fused or is_shortened or changes_plural)


def amendment_in(sentence: str) -> Amendment | None:
    if len(sentence) > _LONGEST:
        return None
    values = {each.start: each for each in values_in(sentence)}
    masked = unaccented(sentence).replace("’", "'")
    for each in values.values():
        masked = masked[: each.start] + "0" * (each.end - each.start) + masked[each.end :]
    found = next(filter(None, (each.fullmatch(masked) for each in _AMENDMENTS)), None)
    if not found:
        return None
    parts = {name: text or "" for name, text in found.groupdict().items()}
    new, old = (values.get(found.start(name)) if parts.get(name) else None for name in ("new", "old"))
    if not new or new.end != found.end("new"):
        return None
    return Amendment(sentence, new, old, parts["noun"].lower(), parts.get("about", ""))


def has_value(note: str) -> bool:
    return bool(_values_of(note))


def self_corrected(sentence: str) -> str:
    """ "Fittings cost 45 euros, sorry, I meant 55" as it was meant."""
    for pause in _PAUSE.finditer(sentence, max(0, len(sentence) - _LONGEST)):
        note, amendment = sentence[: pause.start()], amendment_in(sentence[pause.end() :])
        # In "If line 2 is busy, change it to 3" the second half is the policy.
        is_condition = plain(note).partition(" ")[0] in CONDITIONS and "," not in note
        if amendment and not is_condition and (meant := amendment.applied_to(note)):
            return meant
    return sentence


def _values_of(note: str) -> list[Value]:
    """Leaves out the words that are numbers only in another language ("due", "once") or are articles."""
    language = language_of(note)
    return [
        each
        for each in values_in(note)
        if each.kinds
        or not (word := note[each.start : each.end]).isalpha()
        or (each.number.value > 1 and alpha2digit(word, language, 0).isdigit())
    ]


def _is_a_part(note: str, value: Value, values: list[Value]) -> bool:
    """Whether the value is one piece of a longer one, such as a range or a phone number."""
    neighbours = [each for each in values if (DAY in each.kinds) == (DAY in value.kinds) and each != value]
    gaps = (note[min(each.end, value.end) : max(each.start, value.start)] for each in neighbours)
    in_groups = not value.kinds and re.search(r"\d \d", note[value.start : value.end])
    is_glued = _GLUED.search(f"{note[: value.start]}\0{note[value.end :]}")
    return bool(in_groups or is_glued or any(map(_JOINS.fullmatch, gaps)))
