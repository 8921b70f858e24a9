"""Whether a user's message corrects a memory that the reply before it drew on."""

from collections.abc import Sequence
from typing import NamedTuple

from memory_graph.entailment.framing import Words, of_a_fact, of_an_objection
from memory_graph.entailment.judging import Entailment
from memory_graph.text.cues import is_small_talk, statements_and_questions
from memory_graph.text.terms import words

_LIKELY = 0.5
_OPENING = 300


class Dissent(NamedTuple):
    denied: Sequence[int] = ()
    """The places of the memories that it denies."""
    is_bare: bool = False
    """It denies none, and only says that the reply is wrong."""


async def find_dissent(model: Entailment, message: str, memories: Sequence[str]) -> Dissent:
    """Judges the message's opening, questions aside."""
    stated = statements_and_questions(message)[0].strip()[:_OPENING]
    if not stated or is_small_talk(words(stated)):
        return Dissent()
    judgements = await model.judge([of_a_fact(Words(stated), memory) for memory in memories])
    if denied := [n for n, each in enumerate(judgements) if each.contradicts >= _LIKELY]:
        return Dissent(denied)
    return Dissent(is_bare=(await model.judge_one(*of_an_objection(Words(stated)))).entails >= _LIKELY)
