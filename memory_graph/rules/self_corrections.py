"""Find where a message corrects itself: "I live in Leeds, sorry, York"."""

import re
from itertools import zip_longest

from memory_graph.rules.candidates import Candidate
from memory_graph.rules.correction_cues import CLEAR_CUE, CUE, REWORDING
from memory_graph.rules.facts import ADDITION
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
_BETWEEN_TWO_TRIES = pattern(rf"\W*(?=.*(?:{CLEAR_CUE}|\bno\b)){CUE}{{1,5}}")
_REST_OF_CLAUSE = re.compile(r"[^,;.!?\n]{0,20}")


def without_slips(facts: list[Candidate], text: str) -> list[Candidate]:
    """Drops each fact that the next one says over again, after only a cue: "I have a dog, sorry, I have a cat"."""
    bare = unaccented(text)
    return [fact for fact, then in zip_longest(facts, facts[1:]) if not (then and _retries(fact, then, bare))]


def _retries(first: Candidate, second: Candidate, bare: str) -> bool:
    """Whether the second is another try at the first. It must be of the same kind, and no "also"."""
    rest = _REST_OF_CLAUSE.match(bare, second.evidence.end)
    return (
        _kind(first) == _kind(second)
        and bool(_BETWEEN_TWO_TRIES.fullmatch(bare, first.evidence.end, second.evidence.start))
        and not ADDITION.search(bare, second.evidence.start, rest.end() if rest else len(bare))
    )


def _kind(fact: Candidate) -> tuple[str | bool, ...]:
    """Returns what two allergies or two likes have in common, and a like and a dislike do not."""
    return fact.kind, (fact.topic or "").partition(":")[0], fact.value == "no", *fact.tags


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
