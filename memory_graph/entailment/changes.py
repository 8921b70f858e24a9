"""Whether something newer ends an older fact."""

import re
from enum import IntEnum

from memory_graph.entailment.framing import Words, of_a_fact, of_two_facts
from memory_graph.entailment.judging import Entailment

# Probabilities of contradiction. The more witnesses there are, the less each has to be sure.
BY_A_FACT = 0.9
BY_WORDS = 0.95
BY_BOTH = 0.8
DOUBTED = 0.3
_WORTH_A_SECOND_LOOK = 0.1
_CODE = re.compile(r"\b[a-z]+\d\w*", re.ASCII)


class Conflict(IntEnum):
    NONE = 0
    POSSIBLE = 1
    CERTAIN = 2


async def between_facts(
    model: Entailment, newer: str, older: str, quote: Words | None = None, *, named: bool = False
) -> Conflict:
    """Judges two facts, together with the newer one's quote if it has one.

    If an extractor has `named` the conflict, it is at least possible, and a doubt of the model's makes it certain.
    """
    doubt = (await model.judge_one(*of_two_facts(newer, older))).contradicts
    certain = doubt >= BY_A_FACT
    if quote and not certain and (named or doubt >= _WORTH_A_SECOND_LOOK):
        by_words = (await model.judge_one(*of_a_fact(quote, older))).contradicts
        doubt = (doubt + by_words) / 2
        certain = by_words >= BY_WORDS or doubt >= BY_BOTH
    if named:
        return Conflict.CERTAIN if doubt >= DOUBTED else Conflict.POSSIBLE
    if certain and not _have_other_codes(newer, older):
        return Conflict.CERTAIN
    return Conflict.POSSIBLE if doubt >= DOUBTED else Conflict.NONE


async def retracts(model: Entailment, words: Words, older: str) -> bool:
    """Whether the words end the fact by themselves."""
    if _have_other_codes(words.said, older):
        return False
    return (await model.judge_one(*of_a_fact(words, older))).contradicts >= BY_WORDS


def _have_other_codes(one: str, other: str) -> bool:
    """The model cannot tell a second order, ticket or part from a correction of the first one's code."""
    first, second = (set(_CODE.findall(text.lower())) for text in (one, other))
    return bool(first and second) and first.isdisjoint(second)
