"""The simplest ranker worth beating: cosine plus 0.3 of the keyword score, and each message's best passage."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.customers import Found
from benchmarks.locomo import Message
from memory_graph.model.vectors import Vectors
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import terms

_PASSAGE = 320


class Baseline:
    def __init__(self, messages: Sequence[Message], embed: Callable[[Sequence[str]], Vectors]) -> None:
        self._passages = [Found(text, [said.id], False) for said in messages for text in _cut(said.text)]
        self._embed, self._vectors = embed, embed([each.text for each in self._passages])
        self._terms = [set(terms(each.text)) for each in self._passages]
        holders = Counter(term for each in self._terms for term in each)
        self._idf = {term: np.log(1 + len(self._terms) / count) for term, count in holders.items()}

    def search(self, text: str) -> list[Found]:
        wanted = set(terms(text))
        keywords = np.array([sum(self._idf[term] for term in wanted & each) for each in self._terms])
        scores = self._vectors @ self._embed([text])[0] + 0.3 * keywords / (keywords.max() or 1)
        best: dict[str, Found] = {}
        for row in np.argsort(-scores):
            best.setdefault(self._passages[row].messages[0], self._passages[row])
        return list(best.values())


def _cut(text: str) -> list[str]:
    spans: list[tuple[int, int]] = []
    for start, end in split_sentences(text):
        joins = spans and end - spans[-1][0] <= _PASSAGE
        spans.append((spans.pop()[0] if joins else start, end))
    return [text[start:end] for start, end in spans]
