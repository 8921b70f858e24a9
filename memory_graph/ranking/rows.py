"""What the index notes of a row's words."""

from typing import NamedTuple

import numpy as np

from memory_graph.ranking.topics import restricted_topics, topics_of
from memory_graph.text import cues
from memory_graph.text.passages import Span
from memory_graph.text.terms import terms_of_words, words
from memory_graph.text.tokens import count_tokens

ROW = np.dtype(
    [
        ("item", np.intp),
        ("topics", np.int32),
        ("restricts", np.int32),
        ("tokens", np.int32),
        ("live", np.bool_),
        ("is_memory", np.bool_),
        ("is_small_talk", np.bool_),
        ("asks", np.bool_),
        ("details", np.uint8),
    ],
    align=True,
)


class RowText(NamedTuple):
    item: int
    item_id: str
    span: Span | None
    text: str
    greeted: str | None = None
    """The name with which its message greets someone."""


def read_row(row: RowText) -> tuple[list[str], int, tuple[int, ...]]:
    """Returns its terms, how many of the last of them are from questions, and its values for `ROW`."""
    statements, questions = cues.statements_and_questions(row.text)
    said = words(statements)
    terms = terms_of_words(said)
    stated = len(terms)
    if asked := questions and words(questions):
        said += asked
        terms += terms_of_words(asked)
    is_memory = row.span is None
    about = (topics_of(terms), restricted_topics(terms)) if is_memory else (0, 0)
    nameless = [word for word in said if word != row.greeted] if row.greeted else said
    wording = cues.is_small_talk(nameless), cues.asks(row.text), cues.details_in(row.text, said)
    return terms, len(terms) - stated, (row.item, *about, count_tokens(row.text), True, is_memory, *wording)
