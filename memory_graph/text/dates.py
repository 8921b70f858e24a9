"""Turn "yesterday" and "hace dos meses" into dates that stay true whenever they are read."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from memory_graph.text.calendar import Period
from memory_graph.text.date_grammar import count_in
from memory_graph.text.date_phrases import DEADLINES, RELATIVE, SHORT_WAIT, Phrase, Tense
from memory_graph.text.language import Language
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences

_FUTURE = re.compile(
    r"'ll\b|\b(?:will|shall|going to|gonna|promised? to|promises|plans? to|due|(?:am|is|are|'m|'re) \w+ing"
    r"|(?:have|has|got) (?:an?|my|their|to)|starts?|leaves?|arrives?|ends?|expires?|moves?|flies|fly|turns?"
    r"|(?:voy|va|vamos|van) a|promet\w+|compromet\w+|tengo|tiene|tenemos|empiez[oa]|viaj[oa]|mud[oa]|cas[oa]"
    r"|llega|vence|cumpl[oe]|operan|sal(?:go|e)|(?:me|se) (?:voy|va)|(?:te|le|lo|la|los|las) \w+o)\b"
)
_PAST = re.compile(
    r"\b(?:was|were|had|did|went|bought|took|met|saw|ran|won|left|made|began|\w{2,}[^e\W]ed)\b"
)
# Spanish tenses show in their accents, so these two read the text as it was written.
_FUTURE_ES = re.compile(r"\b\w+(?:[aei]r|dr|br)(?:é|á|án|emos)\b")
_PAST_ES = re.compile(
    r"\b(?:fui|fue|fuimos|tuv[eo]|estuv[eo]|hice|hizo|(?!café|bebé|aquí|josé)\w{3,}[éóí])\b"
)
_HABIT = re.compile(r"\b(?:every|each|usually|always|normally|cada|siempre|suel[oe]|normalmente|todos los)\b")
_GOVERNED = re.compile(
    r"\b(?:by|until|till|since|from|before|after|for|of|on|in|during|through|than|early|late"
    r"|para|hasta|desde|de|en|durante)\s$"
)
_SPANISH_CONTRACTION = re.compile(r"\b(?:de|a) ?$")
_REACH = 12


@dataclass(frozen=True, slots=True)
class _Mention:
    start: int
    end: int
    language: Language
    period: Period
    part_of_day: str | None
    approximate: bool


def resolve_dates(text: str, said_at: datetime, *, upcoming: bool = False) -> str:
    """Rewrite each relative date as an absolute one, in the language it was written in.

    Which Friday "on Friday" means is read from the sentence's tense, unless it is known to be `upcoming`.
    """
    pieces: list[str] = []
    done = 0
    for start, end in split_sentences(text):
        sentence = text[start:end]
        tense: Tense | None = "future" if upcoming else _tense(sentence)
        pieces += text[done:start], _resolve_sentence(sentence, said_at.date(), tense)
        done = end
    return "".join(pieces) + text[done:]


def due_date(text: str, said_at: datetime) -> datetime | None:
    """The end of the day by which `text` says something will happen, or None if it names no coming day."""
    today = said_at.date()
    periods = [mention.period for mention in _mentions(text, today, (*RELATIVE, *DEADLINES), "future")]
    with suppress(OverflowError):
        periods += [
            Period("day", (said_at + _wait(each)).date()) for each in SHORT_WAIT.finditer(plain(text))
        ]
        # A day says more than the week or month it falls in.
        for period in sorted(periods, key=lambda period: period.unit != "day"):
            _, last_day = period.days
            if last_day >= today:
                return datetime.combine(last_day, time(23, 59, 59), said_at.tzinfo)
    return None


def periods_named(text: str, today: date) -> list[tuple[Period, tuple[int, int]]]:
    """Each period that a relative date in `text` may mean, whatever the tense, with the span of that date."""
    tenses: tuple[Tense, ...] = ("past", "future")
    found = (mention for tense in tenses for mention in _mentions(text, today, RELATIVE, tense))
    return [(mention.period, (mention.start, mention.end)) for mention in found]


def _wait(found: re.Match[str]) -> timedelta:
    count = count_in(found) if found["count"] else 1
    return timedelta(hours=count) if found["hours"] else timedelta(minutes=count)


def _resolve_sentence(sentence: str, today: date, tense: Tense | None) -> str:
    words = plain(sentence)
    pieces: list[str] = []
    done = 0
    for mention in _mentions(sentence, today, RELATIVE, tense):
        start, end = mention.start, mention.end
        before = words[max(done, start - _REACH) : start]
        if before[-2:-1].isalpha() and sentence[start:end].istitle() and not _GOVERNED.search(before):
            continue  # Part of a name, such as "USA Today".
        wording = _wording(mention, governed=bool(_GOVERNED.search(before)) or before.endswith("de"))
        if words.startswith("'s", end):
            wording, end = f"the {mention.period.name('en').removeprefix('the ')}", end + 2
        if mention.language == "es" and (joined := _SPANISH_CONTRACTION.search(before)):
            start -= len(joined[0])
            preposition = sentence[start : start + len(joined[0])].strip()
            wording = preposition + (wording[1:] if wording.startswith("el ") else f" {wording}")
        elif start == 0 and sentence[0].isupper():
            wording = wording[0].upper() + wording[1:]
        pieces += sentence[done:start], wording
        done = end
    return "".join(pieces) + sentence[done:]


def _tense(sentence: str) -> Tense | None:
    words = plain(sentence)
    if _HABIT.search(words):
        return None
    if re.search(r"'ll\b|\b(?:will|promet\w+|promised|compromet\w+)\b", words) or _FUTURE_ES.search(sentence):
        return "future"
    if _PAST_ES.search(sentence.lower()):
        return "past"
    past, future = _PAST.search(words), _FUTURE.search(words)
    if past and not (future and future.start() < past.start()):
        return "past"
    return "future" if future else None


def _mentions(text: str, today: date, phrases: Iterable[Phrase], tense: Tense | None) -> list[_Mention]:
    words = plain(text)
    mentions: list[_Mention] = []
    for phrase in phrases:
        if phrase.tense not in (None, tense):
            continue
        for found in phrase.pattern.finditer(words):
            # "31 February" and days beyond the calendar's ends are not dates.
            with suppress(ValueError, OverflowError):
                period = phrase.reader(found, today)
                if not date.min.year < period.day.year < date.max.year:
                    continue
                part = text[slice(*found.span("part"))] if found.groupdict().get("part") else None
                weeks_ago = bool(re.search(r"weeks? ago|hace .*semana", found[0]))
                mentions.append(_Mention(*found.span(), phrase.language, period, part, weeks_ago))
    kept: list[_Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def _wording(mention: _Mention, *, governed: bool) -> str:
    """The words that replace a mention. A `governed` one has its preposition already: "by tomorrow"."""
    name = mention.period.name(mention.language)
    if mention.part_of_day:
        part = mention.part_of_day.lower()
        name = f"the {part} of {name}" if mention.language == "en" else f"{name} por la {part}"
    if governed:
        return name
    if mention.approximate:
        return f"around {name}" if mention.language == "en" else f"hacia {name}"
    return mention.period.preposition(mention.language) + name
