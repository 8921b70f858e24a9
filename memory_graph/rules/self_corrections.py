"""Find where a message corrects itself: "I live in Leeds, sorry, York"."""

import re

from memory_graph.rules.correction_cues import CLEAR_CUE, CUE, REWORDING
from memory_graph.rules.fillers import LEAD_IN
from memory_graph.rules.joints import LONGEST_CLAUSE, opens_a_clause
from memory_graph.rules.patterns import CAPITAL, pattern, unaccented

# A cue, and the words after it that may stand in for some before it.
_CORRECTION = pattern(
    rf"(?:(?<=[,;.!…(\n–—-])\s{{0,4}}| (?={CLEAR_CUE}))(?P<cues>{CUE}{{1,5}}+)"
    rf"(?:(?:it'?s|it is|that'?s|es|son|era) (?=(?:el |la |en |in )?(?:\d|{CAPITAL})))?"
    r"(?P<new>(?:[^,;.!?\n]|[.,](?=\w)){1,70})"
)
_LONGEST_CORRECTION = 6
# What follows an apology that corrects nothing.
_EXCUSE = pattern(r"(?:for|about|to|if|but|forgot|por|que|pero|olvide)\b|¿")


def is_corrected(text: str, start: int, end: int) -> bool:
    """Whether the sentence at these offsets is corrected, as "Leeds" is by "sorry, York"."""
    return bool(corrections_of(text, unaccented(text[: end + LONGEST_CLAUSE]), start, end))


def corrections_of(text: str, bare: str, start: int, end: int) -> list[re.Match[str]]:
    """Returns the corrections that are in a sentence or open the next."""
    near = _CORRECTION.finditer(bare, start + 1, end + LONGEST_CLAUSE)
    return [found for found in near if found.start() <= end + 1 and _replaces(found, text)]


def _replaces(correction: re.Match[str], text: str) -> bool:
    """Whether a cue takes something back. After a mere "sorry" a phrase does, and a whole statement does not."""
    new = correction["new"].strip()
    if _EXCUSE.match(new) or LEAD_IN.fullmatch(new):
        return False
    is_statement = (
        len(new.split()) > _LONGEST_CORRECTION
        or re.search(r"\b(?:is|are|was|were)\b", new)
        or opens_a_clause(new, text[slice(*correction.span("new"))])
    )
    return not is_statement or bool(re.search(REWORDING, correction["cues"], re.IGNORECASE))
