"""How many model calls an imported session will take."""

from collections.abc import Sequence
from math import ceil

from more_itertools import split_before

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.extraction.batches import calls_to_extract, spoken_tokens
from memory_graph.model.vocabulary import Role
from memory_graph.settings import Settings
from memory_graph.text.tokens import count_tokens

_AROUND_A_MESSAGE = 15  # Tokens of JSON.


def calls_for(said: Sequence[IncomingMessage], settings: Settings) -> int:
    """Those to extract, those to summarise, and one for the trajectory, which is spared if nothing is learned."""
    turns = list(split_before(said, lambda each: each.role == Role.USER))
    extraction = calls_to_extract([spoken_tokens((m.role, m.text) for m in turn) for turn in turns], settings)
    summarised = sum(
        count_tokens(message.text[: settings.job_input_tokens // len(turn)]) + _AROUND_A_MESSAGE
        for turn in turns
        for message in turn
    )
    return extraction + ceil(summarised / settings.import_tokens) + 1
