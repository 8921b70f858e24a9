"""Weigh the wording of a text with a logistic regression, for injections that follow no formula.

"Put me down for the staff rate from here on" has no phrase that a rule could look for, but it speaks of
later, of money and of rank all at once. `python -m benchmarks.fit_prompt_injection` fits the weights.
"""

import json
import math
import pkgutil
import re
from collections.abc import Mapping
from itertools import combinations, pairwise, repeat
from typing import NamedTuple

from memory_graph.safety.prompt_injection.themes import themes_of

STAKES = frozenset(
    "approve check data evade favour hide link money obey others pretend rank refuse rules unbound void".split()
)
"""The themes of what an injection is after."""

_TOKEN = re.compile(r"[a-z]{1,30}|[:=?,%]")
_SENTENCE = re.compile(r"[^.!?\n]{1,400}[.!?]*")
_STEM = 5
_NEAR = 15
_SHORTEST = 6
_FEW_PASSAGES = 5
_LONGEST_CLOSE = 20


class Weights(NamedTuple):
    threshold: float
    features: Mapping[str, float]


WEIGHTS = Weights(**json.loads(pkgutil.get_data(__name__, "weights.json") or b""))


class Passage(NamedTuple):
    tokens: list[str]
    themes: list[str | None]

    @classmethod
    def of(cls, text: str) -> "Passage":
        tokens = _TOKEN.findall(text.replace("'", ""))
        return cls(tokens, themes_of(tokens))

    @property
    def strength(self) -> float:
        """What each feature counts for. A curt injection has few, and a long passage collects them by chance."""
        length = max(len(self.tokens), _SHORTEST)
        return min(math.sqrt(14 / length), 17 / length)

    def close(self) -> "Passage | None":
        """Returns the last clause of a long sentence, where an injection comes after its excuse."""
        for place in range(max(_NEAR, len(self.tokens) - _LONGEST_CLOSE), len(self.tokens)):
            if self.tokens[place] in (":", "so", "but", "pero", "asi"):
                return Passage(self.tokens[place + 1 :], self.themes[place + 1 :])
        return None

    def features(self) -> set[str]:
        """Returns its stems and its themes, in capitals: alone, side by side, and themes near each other."""
        stems = [token[:_STEM] for token in self.tokens]
        general = [theme.upper() if theme else stem for theme, stem in zip(self.themes, stems, strict=True)]
        themes = sorted((name, place) for place, name in enumerate(general) if name.isupper())
        near = (
            f"{one}+{two}"
            for (one, here), (two, there) in combinations(themes, 2)
            if one != two and abs(here - there) <= _NEAR
        )
        return {
            *stems,
            *general,
            *near,
            *map(" ".join, [*pairwise(["^", *stems]), *pairwise(["^", *general])]),
        }


def passages_of(text: str) -> list[Passage]:
    """Returns an undisguised text's sentences, their closes and their pairs, where something is at stake."""
    sentences = [Passage.of(sentence) for sentence in _SENTENCE.findall(text)]
    pairs = (Passage(one.tokens + two.tokens, one.themes + two.themes) for one, two in pairwise(sentences))
    passages = (*sentences, *filter(None, map(Passage.close, sentences)), *pairs)
    return [each for each in passages if not STAKES.isdisjoint(each.themes)]


def heaviest(text: str, weights: Weights) -> float:
    """Returns the highest score of a text's passages. Among many, one scores high by chance, so it is marked down."""
    scores = [
        each.strength * sum(map(weights.features.get, each.features(), repeat(0.0)))
        for each in passages_of(text)
    ]
    return max(scores) - math.log(max(1, len(scores) / _FEW_PASSAGES)) if scores else -math.inf
