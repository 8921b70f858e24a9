"""Apply "Sorry, I meant 55" to the note that it corrects."""

import re

from memory_graph.rules.patterns import any_of, pattern, unaccented
from memory_graph.rules.topics import key
from memory_graph.text.calendar import WEEKDAYS

_DAY = rf"{any_of(' '.join(WEEKDAYS))}s?"
_SPELT = any_of(
    """two three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty sixty ninety
    dos tres cuatro cinco seis siete ocho nueve diez doce quince veinte treinta cuarenta cincuenta sesenta"""
)
_UNIT = (
    r" ?(?:[%€$£]|(?:[ap]m|percent|por ciento|euros?|dollars?|dolares|pounds?|pesos|minutes|minutos|hours?|horas?"
    r"|days?|dias?|weeks?|semanas?|months?|mes(?:es)?|years?|anos?|kg|km|cm)\b)"
)
_VALUE = pattern(
    rf"(?<![\w.,:/-])(?:(?P<day>{_DAY})\b|(?P<sign>[$€£])?(?P<number>\d+(?:[.,:]\d+)*|{_SPELT}(?:-\w+)?\b)"
    rf"(?P<unit>{_UNIT})?(?![\w/]|-\d))"
)
_ANY_VALUE = re.sub(r"\?P<\w+>", "?:", _VALUE.pattern)
_CUE = any_of(
    """sorry oops whoops no wait actually correction rather my_(?:mistake|bad) scratch_that typo
    i_meant?(?:_to_(?:say|write))? (?:make|change)_(?:that|it)(?:_to)? (?:that|it)_should_(?:be|say|have_been)
    perdona? disculpa lo_siento espera ups correccion corrijo me_(?:he_equivocado|equivoque) en_realidad mejor_dicho
    digo (?:queria|quise|quiero)_decir me_referia_a"""
)
_LINK = any_of(
    """oh ah it's its it_is that's they_are they're it_costs they_cost at on es son eran? cuestan? a_las? el los"""
)
_LINKS = rf"(?:{_LINK}\W+)*?"
_NEW = rf"{_LINKS}(?P<new>{_ANY_VALUE})"
_OLD = rf"(?:not|no|instead of|en (?:vez|lugar) de) {_LINKS}(?P<old>{_ANY_VALUE})"
_CUES = rf"(?:{_LINKS}{_CUE}[ ,:;.!…–—-]+)"
_AFTERWORD = r"(?:,? (?:actually|sorry|instead|perdon)| (?:for|para|por) (?P<about>[\w ]+))?"
_AMENDMENTS = [
    pattern(rf"{_CUES}{{1,5}}{_NEW}(?:,? (?:y )?{_OLD})?{_AFTERWORD}[.! ]*"),
    pattern(rf"{_NEW},? {_OLD}[.! ]*"),
    pattern(rf"{_CUES}{{0,5}}{_OLD},? (?:but |sino )?{_NEW}[.! ]*"),
    pattern(rf"{_NEW},? (?:i meant?|sorry|perdon|queria decir)[.! ]*"),
]
_LONGEST = 100
_PAUSE = re.compile(r"(?:[,;]|\.{3}|…| [-–—]) ")


def is_amendment(sentence: str) -> bool:
    """Whether the sentence does nothing but correct one value, without saying of what."""
    found = _amendment(sentence)
    return found is not None and not found.groupdict().get("about")


def has_value(note: str) -> bool:
    return bool(_VALUE.search(unaccented(note)))


def amended(note: str, sentence: str) -> str | None:
    """The note with the value that the sentence corrects, or None unless exactly one of its values can be meant."""
    found = _amendment(sentence)
    new = found and _VALUE.match(found.string, found.start("new"))
    if not found or not new:
        return None
    if not set(key(found.groupdict().get("about") or "").split()) <= set(key(note).split()):
        return None
    values = [each for each in _VALUE.finditer(unaccented(note)) if bool(each["day"]) == bool(new["day"])]
    if old := found.groupdict().get("old") and _VALUE.match(found.string, found.start("old")):
        values = [each for each in values if _bare(each) == _bare(old)]
    elif kind := _kind(new):
        values = [each for each in values if _kind(each) == kind] or [
            each for each in values if not _kind(each)
        ]
    if len(values) != 1:
        return None
    # A bare number keeps the note's unit.
    group = 0 if new["day"] or new["sign"] or new["unit"] else "number"
    return note[: values[0].start(group)] + sentence[slice(*new.span())] + note[values[0].end(group) :]


def self_corrected(sentence: str) -> str:
    """ "Fittings cost 45 euros, sorry, I meant 55" as it was meant."""
    for pause in _PAUSE.finditer(sentence, max(0, len(sentence) - _LONGEST)):
        if meant := amended(sentence[: pause.start()], sentence[pause.end() :]):
            return meant
    return sentence


def _amendment(sentence: str) -> re.Match[str] | None:
    if len(sentence) > _LONGEST:
        return None
    bare = unaccented(sentence).replace("’", "'")
    return next(filter(None, (each.fullmatch(bare) for each in _AMENDMENTS)), None)


def _bare(value: re.Match[str]) -> str:
    return (value["number"] or value["day"]).lower().removesuffix("s")


def _kind(value: re.Match[str]) -> str:
    """What a value measures, if it says."""
    unit = (value["sign"] or value["unit"] or "").strip().lower()
    if ":" in value[0] or unit in ("am", "pm"):
        return "time"
    if re.match(r"[$€£]|eur|dol|pou|pes", unit):
        return "price"
    return unit and (
        "share" if re.match("[%p]", unit) else "size" if unit in ("kg", "km", "cm") else "duration"
    )
