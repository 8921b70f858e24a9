"""Turn "yesterday" and "hace dos meses" into dates that stay true whenever they are read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Literal

from memory_graph.text import date_phrases as phrasing
from memory_graph.text.calendar import Period
from memory_graph.text.date_grammar import compiled, count_in, offset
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
    r"|para|hasta|desde|de|en|durante)\s$|^ to $"
)
_SPANISH_CONTRACTION = re.compile(r"\b(?:de|a) ?$")
_LEAD_IN = re.compile(r"(?:on|in|en|de|para) ")
_WEEKDAY_BEFORE = compiled(r"<any weekday>,? (?:the )?$")
# A fact has no subject, and begins with its verb.
_FACT = re.compile(r"(?:has|is|tiene|va) ")
_YEAR = re.compile(r"\d{4}|year|ano")
_ORDINAL = compiled(r"\d<th>")
_REACH = 12
_CLAUSE_REACH = 80
_MOST_OF_A_YEAR = timedelta(days=270)


@dataclass(frozen=True, slots=True)
class _Mention:
    start: int
    end: int
    language: Language
    period: Period
    part_of_day: str | None = None
    approximate: bool = False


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


def due_date(text: str, said_at: datetime, *, preferred: date | None = None) -> datetime | None:
    """The end of the day by which `text` says something will happen, or None if it names no coming day.

    Of several such days it is the `preferred` one, if that is among them.
    """
    today = said_at.date()
    with suppress(OverflowError):
        sure, doubtful = _deadlines(text, today)
        sure += [Period("day", (said_at + _wait(each)).date()) for each in SHORT_WAIT.finditer(plain(text))]
        # A day says more than the week or month it falls in.
        periods = [*sorted(sure, key=lambda period: period.unit != "day"), *doubtful]
        if days := [period.days[1] for period in periods if period.days[1] >= today]:
            day = preferred if preferred and preferred in days else days[0]
            return datetime.combine(day, time(23, 59, 59), said_at.tzinfo)
    return None


def periods_named(text: str, today: date) -> list[tuple[Period, tuple[int, int]]]:
    """Each period that a relative date in `text` may mean, whatever the tense, with the span of that date."""
    tenses: tuple[Tense, ...] = ("past", "future")
    found = [mention for tense in tenses for mention in _mentions(text, today, RELATIVE, tense)]
    # A day that is given by its number is best quoted by that number.
    found = [each for each in found if not _ORDINAL.search(text, each.start, each.end)]
    # "Next week on Thursday" still names the week.
    found += (each for each in _apart(_read(text, today, RELATIVE, None)) if each.period.unit != "day")
    return [(mention.period, (mention.start, mention.end)) for mention in found]


def _deadlines(text: str, today: date) -> tuple[list[Period], list[Period]]:
    """The periods that say when something happens, and those that may instead describe a noun."""
    words = plain(text)
    sure: list[Period] = []
    doubtful: list[Period] = []
    periods, done = sure, None
    for mention in _mentions(text, today, (*RELATIVE, *DEADLINES), "future", lengths=True):
        if done and phrasing.LISTED.fullmatch(words, done, mention.start):
            # "Wednesday or Thursday" is not over until Thursday.
            if timedelta(0) < mention.period.day - periods[-1].day < _MOST_OF_A_YEAR:
                periods[-1] = mention.period
        else:
            periods = {"verb": sure, "either": doubtful, "noun": []}[_owner(mention, words, today)]
            periods.append(mention.period)
        done = mention.end
    return sure, doubtful


def _owner(mention: _Mention, words: str, today: date) -> Literal["verb", "noun", "either"]:
    """What a date belongs to."""
    before, said = _words_before(mention, words), words[mention.start : mention.end]
    if phrasing.BEFORE_AN_EVENT.search(before) or re.search("days|dias", said):
        return "verb"
    of_a_noun = _describes_a_noun(mention, words)
    if not (of_a_noun or phrasing.IN_DOUBT.search(before)):
        return "verb"
    # "An invoice for March 3", said a week later, is not about next year.
    just_passed = mention.period.day - today > _MOST_OF_A_YEAR and not _YEAR.search(said)
    # A fact lasts as long as the event that it tells of: "Has a Friday appointment".
    return "noun" if just_passed or (of_a_noun and not _FACT.match(words)) else "either"


def _words_before(mention: _Mention, words: str) -> str:
    """The words that lead up to a date, with its preposition and without its weekday."""
    lead_in = _LEAD_IN.match(words, mention.start)
    before = words[max(0, mention.start - _CLAUSE_REACH) : lead_in.end() if lead_in else mention.start]
    return _WEEKDAY_BEFORE.sub("", before)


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


def _mentions(
    text: str, today: date, phrases: Iterable[Phrase], tense: Tense | None, *, lengths: bool = False
) -> list[_Mention]:
    """The dates in `text`, in order. With `lengths`, "for a week from tomorrow" is read as the day it ends."""
    words = plain(text)
    alone = _read(text, today, phrases, tense)
    parts = [part for mention in _apart(alone) for part in _parts_of(mention, text, words)]
    # "By June" is not a date of its own in "by June next year".
    inside = {index for part in parts for index in range(part.start + 1, part.end)}
    mentions = _apart([*parts, *(mention for mention in alone if mention.end not in inside)])
    counts = [count for mention in mentions for count in _counted_from(mention, words, lengths=lengths)]
    return _apart([*counts, *mentions])


def _read(text: str, today: date, phrases: Iterable[Phrase], tense: Tense | None) -> list[_Mention]:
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
    return mentions


def _apart(mentions: list[_Mention]) -> list[_Mention]:
    """Of mentions that overlap, keeps the one that starts first, then the longer, then the first given."""
    kept: list[_Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def _parts_of(whole: _Mention, text: str, words: str) -> Iterator[_Mention]:
    """Yields the days or months that are named inside a longer period: "next week on Thursday"."""
    period = whole.period
    if period.unit == "day" and re.search("week|semana", words[whole.start : whole.end]):
        period = Period("week", period.day)  # "In two weeks, on Thursday".
    first, last = period.days
    near = max(0, whole.start - _CLAUSE_REACH)
    phrases = phrasing.PARTS_OF.get(period.unit, ())
    for found in _apart(_read(text[near : whole.end + _CLAUSE_REACH], first, phrases, None)):
        part = _Mention(near + found.start, near + found.end, whole.language, found.period)
        between = words[min(part.end, whole.end) : max(part.start, whole.start)]
        follows = part.start > whole.start
        # In "next week's schedule on Thursday", the day is not in that week.
        if not first <= part.period.day <= last or (follows and _describes_a_noun(whole, words)):
            continue
        if follows and whole.start > 0 and phrasing.SUBJECT.match(words, part.end):
            continue  # "I was ill last week, on Thursday I have an exam".
        if (phrasing.PERIOD_THEN_PART if follows else phrasing.PART_THEN_PERIOD).fullmatch(between):
            yield replace(part, start=min(part.start, whole.start), end=max(part.end, whole.end))
        elif phrasing.OTHER_PARTS.fullmatch(between) or (
            # A period that opens a sentence is the setting of its whole clause.
            whole.start == 0
            and not phrasing.NEW_CLAUSE.search(between)
            and _owner(part, words, first) == "verb"
        ):
            yield part


def _counted_from(mention: _Mention, words: str, *, lengths: bool) -> Iterator[_Mention]:
    """Yields the day that is counted from this one, if any: "a week from tomorrow"."""
    near = max(0, mention.start - _CLAUSE_REACH)
    for found in phrasing.OFFSET.finditer(words, near, mention.start + len("on ")):
        is_length = phrasing.LASTING.search(words, near, found.start())
        if found.end() == mention.start and mention.period.unit == "day" and (lengths or not is_length):
            with suppress(ValueError, OverflowError):
                yield replace(mention, start=found.start(), period=offset(found, mention.period.day))


def _describes_a_noun(mention: _Mention, words: str) -> bool:
    """Whether a date says which thing is meant: "the March 2 charge", "Monday's meeting", "el pedido de ayer"."""
    before, said = _words_before(mention, words), words[mention.start : mention.end]
    return bool(
        words.startswith("'s", mention.end)
        or phrasing.AFTER_A_NOUN.search(before)
        or (phrasing.AFTER_A_PAST_VERB.search(before) and phrasing.MAY_BE_PAST.match(said))
        or (
            phrasing.ARTICLE.search(before) and phrasing.NOUN.match(words, mention.end) and " of " not in said
        )
    )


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
