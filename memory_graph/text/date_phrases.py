"""The phrases with which a message names a time, and the reader of each."""

import re
from dataclasses import dataclass
from typing import Literal

from memory_graph.text import date_grammar as read
from memory_graph.text.calendar import MONTHS, Unit
from memory_graph.text.date_grammar import Reader, compiled
from memory_graph.text.language import Language

Tense = Literal["past", "future"]


@dataclass(frozen=True, slots=True)
class Phrase:
    """One way to name a time. With a `tense`, it is a date only in a sentence of that tense."""

    language: Language
    pattern: re.Pattern[str]
    reader: Reader
    tense: Tense | None


def _whole_words(phrase: str) -> re.Pattern[str]:
    """Matches the phrase outside URLs and e-mail addresses. The article in "del" may begin it."""
    return compiled(rf"(?=\w)(?:(?<![\w/@#=-])(?<!\w\.)|(?<=\bde)(?=l ))(?:{phrase})(?![\w@/]|[.-]\w)")


def _phrase(language: Language, phrase: str, reader: Reader, tense: Tense | None = None) -> Phrase:
    return Phrase(language, _whole_words(phrase), reader, tense)


# "The last week of March" and "my last year at school" are not counted from today.
_NO_DETERMINER = "".join(f"(?<!\\b{word} )" for word in ("the", "my", "his", "her", "our", "their", "your"))
_NOT_MORNING = "".join(
    f"(?<!\\b{word} )" for word in ("la", "una", "cada", "esa", "esta", "media", "aquella", "misma", "buena")
)
_NOT_DATED = r"(?!,? (?:the )?\d{1,2}(?:<th>|(?: de)? (?:" + "|".join(MONTHS) + r"))\b| \d\d?[.,]?$)"
_NEXT_ES = r"(?:que viene|que entra|proxim[oa]|entrante)"

# Where two phrases overlap, the one that starts first wins, and then the longer.
RELATIVE = (
    _phrase("en", r"(?:the )?day before yesterday", read.days(-2)),
    _phrase("en", r"(?:the )?day after tomorrow", read.days(2)),
    _phrase("en", r"yesterday(?: (?P<part>morning|afternoon|evening))?", read.days(-1)),
    _phrase("en", _NO_DETERMINER + r"last (?P<part>night)", read.days(-1)),
    _phrase("en", r"(?:earlier |later )?(?:today|this (?P<part>morning|afternoon|evening))", read.days(0)),
    _phrase("en", r"to(?P<part>night)", read.days(0)),
    _phrase("en", r"tomorrow(?: (?P<part>morning|afternoon|evening|night))?", read.days(1)),
    _phrase("en", _NO_DETERMINER + r"(?:last|this past) <unit>(?! of\b)", read.adjacent(-1)),
    _phrase("en", _NO_DETERMINER + r"(?:next|this coming) <unit>(?! of\b)", read.adjacent(1)),
    _phrase("en", r"(?:the )?<unit> after next(?! (?:week|month|year|<any weekday>))", read.adjacent(2)),
    _phrase("en", r"(?:earlier |later )?this <unit>", read.adjacent(0)),
    _phrase("en", r"<about><count> <units> ago", read.counted(-1)),
    _phrase("en", r"<count> <units> from (?:now|today)", read.counted(1)),
    _phrase("en", r"in <about><count> <units>(?:'s? time|')?", read.counted(1), "future"),
    _phrase("en", _NO_DETERMINER + r"(?:last|this past) <weekday>(?! of\b)", read.weekday(-1)),
    _phrase("en", _NO_DETERMINER + r"(?:next|this coming) <weekday>", read.weekday(1)),
    _phrase("en", r"(?:(?<=\bweek from )|(?<=\bweeks from ))<weekday>" + _NOT_DATED, read.weekday(1)),
    _phrase("en", r"(?:on|this) <weekday>" + _NOT_DATED, read.weekday(-1), "past"),
    _phrase("en", r"this <weekday>" + _NOT_DATED, read.weekday(1, may_be_today=True)),
    _phrase("en", r"on <weekday>" + _NOT_DATED, read.weekday(1), "future"),
    _phrase(
        "en", r"(?:(?<=\bby )|(?<=\buntil )|(?<=\bbefore ))<weekday>" + _NOT_DATED, read.weekday(1), "future"
    ),
    _phrase("en", _NO_DETERMINER + r"last <month>(?! \d)", read.month(-1)),
    _phrase("en", _NO_DETERMINER + r"next <month>(?! \d)", read.month(1)),
    _phrase("es", r"anteayer|antier|antes de ayer|anteanoche", read.days(-2)),
    _phrase("es", r"ayer", read.days(-1)),
    _phrase("es", r"a(?P<part>noche)", read.days(-1)),
    _phrase("es", r"hoy(?! (?:en dia|dia|por hoy))(?<!por hoy)(?: mismo)?", read.days(0)),
    _phrase("es", r"esta (?:misma )?(?P<part>manana|tarde|noche)", read.days(0)),
    _phrase("es", r"pasado manana", read.days(2)),
    _phrase(
        "es",
        _NOT_MORNING + r"(?<!\bel )(?<!\bdel )(?<!turno de )(?<!horario de )manana(?: mismo)?",
        read.days(1),
    ),
    _phrase("es", r"(?:<el>|la|este) <unit> pasad[oa]", read.adjacent(-1)),
    _phrase("es", r"(?:<el>|la) pasad[oa] <unit>", read.adjacent(-1)),
    _phrase("es", r"(?:<el>|la) <unit> " + _NEXT_ES, read.adjacent(1)),
    _phrase("es", r"(?:<el>|la|est[ea]) proxim[oa] <unit>", read.adjacent(1)),
    _phrase("es", r"est[ea] (?:mism[oa] )?<unit>", read.adjacent(0)),
    _phrase("es", r"hace <about><count> <units>(?! que\b| y medi)", read.counted(-1)),
    _phrase("es", r"dentro de <about><count> <units>(?! habiles| laborables| y medi)", read.counted(1)),
    _phrase(
        "es", r"en <about><count> <units>(?! habiles| laborables| y medi| de\b)", read.counted(1), "future"
    ),
    _phrase("es", r"(?:<el>|este) <weekday> pasado", read.weekday(-1)),
    _phrase("es", r"(?:<el>|este) pasado <weekday>" + _NOT_DATED, read.weekday(-1)),
    _phrase("es", r"<el> <weekday> " + _NEXT_ES, read.weekday(1)),
    _phrase("es", r"(?:<el>|este) proximo <weekday>" + _NOT_DATED, read.weekday(1)),
    _phrase("es", r"(?:<el>|este) <weekday>" + _NOT_DATED, read.weekday(-1), "past"),
    _phrase("es", r"este <weekday>" + _NOT_DATED, read.weekday(1, may_be_today=True)),
    _phrase("es", r"<el> <weekday>" + _NOT_DATED, read.weekday(1), "future"),
    _phrase("es", r"(?:en )?<month> pasado", read.month(-1)),
)

# Deadlines that read well as they stand, so they are understood but never rewritten.
DEADLINES = (
    _phrase("en", r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", read.calendar_date),
    _phrase("en", r"<month> (?:the )?<day><th>?(?:,? (?P<year>\d{4}))?", read.coming_date),
    _phrase("en", r"<day><th>? (?:of |de )?<month>(?:(?:,| del?)? (?P<year>\d{4}))?", read.coming_date),
    _phrase("en", r"(?:on|by|before) the <day><th>(?! (?:of|floor))", read.day_of_month),
    _phrase("es", r"el (?:dia )?<day>(?! ?%| de\b| por\b)", read.day_of_month),
    _phrase(
        "en", r"(?:in|by|this|until|en|para|hasta|de) <month>(?! (?:de )?\d)", read.month(1, may_be_now=True)
    ),
    _phrase("en", r"<month> (?:de )?(?P<year>\d{4})", read.calendar_date),
    _phrase("en", r"(?:end of|fin de|finales de|final del?) (?:the |la )?<unit>", read.adjacent(0)),
    _phrase("en", r"(?:at|over|by|on) the (?P<unit>weekend)", read.adjacent(0)),
    _phrase("en", r"end of (?:the )?day|eod|final del dia", read.days(0)),
    _phrase(
        "en", r"<count> (?:(?:business|working) days?|dias? (?:habil(?:es)?|laborables?))", read.working_days
    ),
    _phrase(
        "en", r"(?:within|in the next|plazo de|en los proximos|en menos de) <count> <units>", read.within
    ),
    _phrase("en", r"<weekday>" + _NOT_DATED, read.weekday(1)),
)

_WEEKDAY = (_phrase("en", r"(?:on |<el> )?<weekday>" + _NOT_DATED, read.weekday(1, may_be_today=True)),)
# What picks a day or a month out of a longer period. Each is read from that period's first day.
PARTS_OF: dict[Unit, tuple[Phrase, ...]] = {
    "week": _WEEKDAY,
    "weekend": _WEEKDAY,
    "month": (
        _phrase(
            "en",
            r"(?:on )?the <day><th>(?= of (?:next|last|this)| (?:next|last|this|at)\b|[.,;]|$)",
            read.day_of_month,
        ),
        _phrase(
            "es", r"<el> (?:dia )?<day>(?= del? (?:mes|proximo|este)| a las?\b|[.,;]|$)", read.day_of_month
        ),
    ),
    "year": (
        _phrase("en", r"(?:on )?<month> (?:the )?<day><th>?(?!,? \d{4})", read.calendar_date),
        _phrase(
            "en",
            r"(?:on )?(?:the |<el> )?<day><th>? (?:of |de )?<month>(?!(?:,| del?)? \d{4})",
            read.calendar_date,
        ),
        # Alone, "may" and "march" are verbs, and April and Julio are people.
        _phrase(
            "en",
            r"(?:in |en |(?<=\bde )|(?<=\bpara )|(?<=\bhasta )|(?<=\bby )|(?<=\buntil )"
            r"|(?!may )(?=\w+ (?:of )?(?:next|last|this) year))<month>(?!(?: de)? \d)",
            read.calendar_date,
        ),
    ),
}
# What may stand between a part and its period: "Thursday of next week", "next week, on Thursday".
PART_THEN_PERIOD = re.compile(r" (?:of |de ?)?|, ")
PERIOD_THEN_PART = re.compile(r",? ")
_AND = r"(?:,|,? (?:and|or|to|through|y|o|al?)) "
LISTED = re.compile(r" (?:and|or|to|through|y|o|al?) (?:el )?")
# The rest of a list shares the period: "on Wednesday or Thursday next week".
OTHER_PARTS = compiled(
    rf",? (?:(?:on|in|el|en) )?(?:(?:<any weekday>|<any month>){_AND}(?:(?:on|in|el|en) )?)+"
    rf"|(?:{_AND}(?:(?:on|in|el|en) )?(?:<any weekday>|<any month>))+ (?:of |de ?)?"
)
SUBJECT = re.compile(r" (?:i|we|he|she|they|yo|me|te|tengo|voy)\b")
NEW_CLAUSE = re.compile(r"[.;:!?]|\w,|\b(?:and|but|so|then|because|that|which|y|pero|porque|que)\b")

# A count from the day that follows it: "a week from tomorrow". "Twice a week on Friday" is none.
OFFSET = compiled(
    r"(?<!once )(?<!twice )(?<!times )(?<!days )\b(?:in |en |dentro de )?<count> <units> "
    r"(?:from |after |(?:a partir|despues) de(?:l (?=\d)| )?"
    r"|(?P<back>ago |before |antes de(?:l (?=\d)| )?)|(?<=week )(?=on ))"
)
# Before a count, these may make it a length of time: "for a week from tomorrow".
LASTING = re.compile(r"\b(?:for|within|por|durante|de) $")

# The next patterns read the words that lead up to a date, to tell whose date it is.
_THE = r"\b(?:the|your|my|our|their|his|its|el|la|los|las|[tsm][ui]s?|nuestr[oa]s?|del|al)"
_OF = r"(?:from|of|dated|del?)"
_NO_TIME_WORD = (
    r"(?!(?:end|start|beginning|middle|rest|close|as|morning|afternoon|evening|night|day|week|weekend|month|starting"
    r"|antes|despues|partir|largo|fin|final|finales|principios|mediados|manana|tarde|noche|mediodia|dia|semana|mes"
    r"|hora|\d\w*) )"
)
# "Your order from March 2", "la factura del 3 de marzo".
AFTER_A_NOUN = compiled(
    rf"{_THE} (?:[\w#-]+ ){{0,2}}?(?:{_NO_TIME_WORD}[\w#-]+|(?<!\blas )(?<!\bla )#?\d{{3,}}) {_OF} ?$"
    rf"|{_THE} \w+ for $"
)
# "The order you placed on March 2", but not "the file you requested tomorrow", whose date cannot be past.
AFTER_A_PAST_VERB = re.compile(
    r"(?<!\bas )\b(?:you|we|i|they|was|were) (?:\w+[^e\W]ed|made|sent|paid|bought|took|got|had) (?:on |in )?$"
    r"|\bque (?:\w+ )?\w+(?:ste|[^c]io|ron) (?:el |en )?$"
)
MAY_BE_PAST = compiled(
    r"(?!.*(?:next|coming|proxim|que viene)).*(?:<any month>|<any weekday>|\d<th>|last|pasad[oa]$)"
)
# "The March 2 charge" has an article before the date and a noun after it.
ARTICLE = re.compile(r"\b(?:the|an?|your|my|our|their|his|its) $")
NOUN = compiled(
    r" (?!(?:at|by|in|on|to|for|with|via|and|or|but|so|if|as|when|once|after|before|please|morning|afternoon"
    r"|evening|night)\b)[a-z]| (?:and|or) <any month> \d"
)
# "Before Friday's meeting" is a deadline, although the day is the meeting's.
BEFORE_AN_EVENT = re.compile(
    rf"\b(?:by|before|until|ahead of|in time for|antes del?|hasta) (?:{_THE} )?(?:\w+ {_OF} ?)?$"
)
# Either the verb's or a noun's: "a table for Friday", "about your appointment on Friday".
IN_DOUBT = re.compile(
    rf"\b(?:for|para|from|since|desde|about|{_NO_TIME_WORD}\w+ (?:of|del?)) ?(?:el |the )?$"
    rf"|\b(?:for|about|of|regarding|para|sobre|de) {_THE} (?:\w+ ){{1,2}}(?:on |in |el |en )?$"
)

SHORT_WAIT = _whole_words(
    r"(?:in|within|en|dentro de|plazo de|en menos de) (?:the next |las proximas )?<about>(?:<count>|the)"
    r" ?(?:(?P<hours>hours?|horas?|h)|minutes?|minutos?|mins?)"
)
