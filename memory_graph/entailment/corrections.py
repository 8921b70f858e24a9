"""Whether a user's message corrects a memory that the reply before it drew on."""

from collections.abc import Sequence

from memory_graph.entailment.framing import Words, of_a_fact
from memory_graph.entailment.judging import Entailment
from memory_graph.text.cues import is_small_talk, statements_and_questions
from memory_graph.text.terms import words

_LIKELY = 0.5
_OPENING = 300
_OBJECTION = "You are wrong."


async def find_corrected(model: Entailment, message: str, memories: Sequence[str]) -> list[int]:
    """Returns the places of the memories that the message's opening denies, or of all for a bare "That's wrong"."""
    told = statements_and_questions(message)[0].strip()[:_OPENING]
    if not told or is_small_talk(words(told)):
        return []
    judgements = await model.judge([of_a_fact(Words(told), memory) for memory in memories])
    if denied := [n for n, each in enumerate(judgements) if each.contradicts >= _LIKELY]:
        return denied
    objects = (await model.judge_one(told, _OBJECTION)).entails >= _LIKELY
    return list(range(len(memories))) if objects else []
