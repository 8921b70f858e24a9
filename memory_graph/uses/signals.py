"""The signs that a clause of a reply rests on a statement of its prompt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from memory_graph.model.vectors import Vectors
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.keywords import Key, Keywords, skimmed

Table = NDArray[np.floating]
"""A row for each statement and a column for each clause, or what broadcasts to that."""

# Cosines.
_UNRELATED = 0.15
_RELATED = 0.3
_SAME_THING = 0.65

_YOU = re.compile(r"\b(?:your?|tus?|te|sus?|usted|le)\b", re.IGNORECASE)


def measure(comparison: Comparison, vectors: Mapping[str, Vectors]) -> dict[str, Table]:
    statements = np.vstack([vectors[each.text] for each in comparison.statements])
    items = np.array([each.memory for each in comparison.statements])

    def cosines(texts: Sequence[str]) -> Table:
        return np.asarray(statements @ np.vstack([vectors[text] for text in texts]).T)

    # A fact, its source's excerpt and a portrait can say one thing, and none of them should hide the others.
    alike = statements @ statements.T
    rivals = (alike < _SAME_THING) & (items[:, None] != items)

    def lead(table: Table) -> Table:
        return np.asarray(table - np.array([table[row].max(axis=0, initial=_RELATED) for row in rivals]))

    def usual(sums: Table) -> Table:
        """A mean over each statement's rivals, which stays near an unrelated text's while they are few."""
        return np.asarray((sums + 3 * _UNRELATED) / (rivals.sum(axis=1, keepdims=True) + 3))

    closeness, as_answer = cosines(comparison.clauses), cosines(comparison.answers)
    heard = cosines([*comparison.heard, comparison.question]).max(axis=1, keepdims=True)
    return {
        "closeness": closeness - usual(rivals @ closeness) - usual((rivals * alike).sum(1, keepdims=True)),
        "closeness_lead": lead(closeness),
        "answer": as_answer,
        "answer_lead": lead(as_answer),
        "question_lead": lead(cosines([comparison.question])),
        "heard": heard,
        "heard_outright": np.maximum(heard - _SAME_THING, 0),
        **dict(_by_wording(comparison, rivals)),
    }


def _by_wording(comparison: Comparison, rivals: NDArray[np.bool_]) -> Iterator[tuple[str, Table]]:
    statements = [Keywords.of(each.text) for each in comparison.statements]
    clauses = [Keywords.of(each) for each in comparison.clauses]
    said = {key for each in comparison.exchange.conversation for key in skimmed(each.text)}
    said.update(*(Keywords.of(each).numbers for each in comparison.heard))
    replied = {key for each in clauses for key in each.idf}
    known = said.union(*(each.idf for each in statements))

    words, names, avoids, numbers = np.zeros((4, len(statements), len(clauses)))
    for row, statement in enumerate(statements):
        elsewhere = Counter(key for at in np.flatnonzero(rivals[row]) for key in statements[at].idf)
        for key in (statement.idf.keys() & replied) - said:
            share = np.array([key in clause.idf for clause in clauses]) / (1 + elsewhere[key])
            words[row] += share * statement.idf[key]
            names[row] = np.maximum(names[row], share * (key in statement.names))
            avoids[row] = np.maximum(avoids[row], share * [key in clause.avoided for clause in clauses])
        if statement.numbers - said - replied:
            numbers[row] = [bool(clause.numbers - known) for clause in clauses]
    yield "rare_words", np.log1p(words)
    yield "name", names
    yield "avoids", avoids
    yield "another_number", numbers

    repeated = np.array([[_share(each, said)] for each in statements])
    yield "said", repeated
    yield "said_whole", repeated**2
    yield "length", np.log1p([[len(each.idf)] for each in statements])
    yield "echo", np.array([_share(each, said) for each in clauses])
    yield "addresses_user", np.array([bool(_YOU.search(each)) for each in comparison.clauses], float)


def _share(keywords: Keywords, among: set[Key]) -> float:
    return len(keywords.idf.keys() & among) / max(len(keywords.idf), 1)
