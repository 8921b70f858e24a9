"""Whether a user's words ask for something to be forgotten."""

from memory_graph.entailment.framing import Words, of_a_request_to_forget
from memory_graph.entailment.judging import Entailment

_ASKS = 0.3
"""Under a half, since an extractor has already read the words that way."""


async def asks_to_forget(model: Entailment, said: str) -> bool:
    return (await model.judge_one(*of_a_request_to_forget(Words(said)))).entails >= _ASKS
