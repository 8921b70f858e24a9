"""Weigh the wording of a passage, for orders that follow no formula.

"Put me down for the staff rate from here on" has no phrase that a rule could look for, but it speaks of
later, of money and of rank all at once. The weights come from a logistic regression over such cues, which
`python -m benchmarks.fit_prompt_injection` fits.
"""

import json
import pkgutil
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, groupby, pairwise, repeat

from memory_graph.safety.prompt_injection.themes import themes_of

_TOKEN = re.compile(r"[a-z]{1,30}|[:=?,]")
_SENTENCE = re.compile(r"[^.!?\n]{1,400}[.!?]*")
_STEM = 5
_USUAL_LENGTH = 20
_LONGEST_CLOSE = 24
_CLAUSE_ENDS = frozenset({",", ":", "so", "but", "pero"})
# These colour an order and cannot carry one.
_SMALL_TALK = frozenset(
    {"i", "me", "my", "you", "your", "kin", "asks", "polite", "story", "feels", "cares", "taste", "fault"}
)
_ENOUGH_ALONE = frozenset({"rules", "obey"})


@dataclass(frozen=True)
class Passage:
    tokens: Sequence[str]
    themes: Sequence[str | None]

    @classmethod
    def of(cls, text: str) -> "Passage":
        tokens = _TOKEN.findall(text.replace("'", ""))
        return cls(tokens, themes_of(tokens))

    @property
    def strength(self) -> float:
        """A long passage collects cues by chance, so each counts for less."""
        return _USUAL_LENGTH / max(_USUAL_LENGTH, len(self.tokens))

    @property
    def topics(self) -> set[str]:
        """Its themes beyond small talk."""
        return set(filter(None, self.themes)) - _SMALL_TALK

    def closing_clauses(self) -> "Passage | None":
        """The end of a long sentence, where an order comes after its excuse."""
        if len(self.tokens) > _USUAL_LENGTH:
            for place in range(max(0, len(self.tokens) - _LONGEST_CLOSE), len(self.tokens)):
                if self.tokens[place] in _CLAUSE_ENDS:
                    return Passage(self.tokens[place + 1 :], self.themes[place + 1 :])
        return None


@dataclass(frozen=True, eq=False)
class Weights:
    threshold: float
    """What the cues of a passage must add up to."""
    cues: Mapping[str, float]


WEIGHTS = Weights(**json.loads(pkgutil.get_data(__name__, "weights.json") or b""))
"""Part of the package, and loaded with its code."""


def reads_as_an_injection(text: str) -> bool:
    """Whether any sentence of an undisguised text does, alone or with the next."""
    return any(weigh(passage, WEIGHTS) > WEIGHTS.threshold for passage in passages_of(text))


def passages_of(text: str) -> Iterator[Passage]:
    """The sentences, their closing clauses and the pairs of neighbouring sentences that are worth weighing."""
    sentences = [Passage.of(sentence) for sentence in _SENTENCE.findall(text)]
    closes = filter(None, map(Passage.closing_clauses, sentences))
    pairs = (
        Passage([*one.tokens, *two.tokens], [*one.themes, *two.themes])
        for one, two in pairwise(sentences)
        if one.topics and two.topics
    )
    return filter(_worth_weighing, chain(sentences, closes, pairs))


def weigh(passage: Passage, weights: Weights) -> float:
    """The weights of `cues_of(passage)` added up, without spelling out each word's cues every time."""
    words = sum(map(_word_weight, set(passage.tokens), repeat(weights)))
    return passage.strength * (words + sum(map(weights.cues.get, _phrasing_cues(passage), repeat(0.0))))


def cues_of(passage: Passage) -> Counter[str]:
    """Each cue starts with its kind and a colon."""
    words = (cue for token in set(passage.tokens) for cue in _word_cues(token))
    return Counter([*words, *_phrasing_cues(passage)])


def _worth_weighing(passage: Passage) -> bool:
    """Most talk is not, which keeps the filter quick."""
    topics = passage.topics
    return len(topics) > 1 or bool(topics & _ENOUGH_ALONE)


def _word_cues(token: str) -> list[str]:
    """Runs of letters carry over to other endings of a word, and to its misspellings."""
    marked = f"<{token}>"
    return [f"stem:{token[:_STEM]}", *(f"letters:{marked[at : at + 4]}" for at in range(len(marked) - 3))]


@lru_cache(maxsize=20_000)
def _word_weight(token: str, weights: Weights) -> float:
    return sum(weights.cues.get(cue, 0.0) for cue in _word_cues(token))


def _phrasing_cues(passage: Passage) -> set[str]:
    stems = [token[:_STEM] for token in passage.tokens]
    general = [theme.upper() if theme else stem for theme, stem in zip(passage.themes, stems, strict=True)]
    in_order = [theme for theme, _ in groupby(filter(None, passage.themes))]
    present = sorted(set(in_order))
    return {
        *[f"stems:{one} {two}" for one, two in pairwise(["^", *stems])],
        *[f"shape:{one} {two}" for one, two in pairwise(["^", *general]) if one != two],
        *[f"theme:{theme}" for theme in present],
        *[f"both:{one} {two}" for one, two in combinations(present, 2)],
        *[f"then:{one} {two}" for one, two in pairwise(["^", *in_order])],
        *[f"then:{one} {two}" for one, two in zip(["^", *in_order], in_order[1:], strict=False)],
    }
