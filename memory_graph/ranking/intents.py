"""What kind of message a query is, read from its vector, and so in any language that the model knows.

`benchmarks/fit_intents.py` writes the vectors that it is compared with, for each local model.
"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.intent_vectors import BY_MODEL

_SAYS_THE_SAME = 0.78  # A cosine.
_MOST_WORDS = 8
_SURELY_ADVICE = 0.25
_SELF_IN_PERSONAL = 0.3


class Intent(NamedTuple):
    about_user: float = 0.1
    """From about -0.2 for "Why is the sky blue?" to 0.2 for "What should I do tonight?"."""
    personal: Vectors | None = None
    """The direction in which texts tell of their speaker; for a request for advice, mostly of their tastes."""
    is_small_talk: bool = False
    is_follow_up: bool = False
    asks_for_everything: bool = False


def read_intent(vectors: Vectors, model: str, words: int) -> Intent:
    """With any other model, every message is taken to be somewhat about the user."""
    known = _known_vectors().get(model)
    if not known or known["about_user"].shape[1] != vectors.shape[1]:
        return Intent()
    cosines = {name: float(np.vecdot(vectors[:, None], each).max()) for name, each in known.items()}

    def says(name: str) -> bool:
        return words <= _MOST_WORDS and cosines[name] >= _SAYS_THE_SAME

    wants_advice = min(max(cosines["asks_advice"] / _SURELY_ADVICE, 0), 1)
    personal = _SELF_IN_PERSONAL * known["about_user"][0] + wants_advice * known["tells_taste"][0]
    kinds = says("small_talk"), says("follow_up"), says("asks_for_everything")
    return Intent(cosines["about_user"], personal, *kinds)


@cache
def _known_vectors() -> dict[str, dict[str, Vectors]]:
    return {
        model: {name: np.array(rows, np.float32) for name, rows in known.items()}
        for model, known in json.loads(BY_MODEL).items()
    }
