"""A query, and what the ranking reads in it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.intents import Intent, read_intent
from memory_graph.ranking.topics import topics_of
from memory_graph.text import cues
from memory_graph.text.calendar import Days
from memory_graph.text.query_dates import named_periods
from memory_graph.text.terms import terms, terms_of_words, words

_MOST_VECTORS = 8
_CONTEXT_TERMS = 24
_VAGUE = 0.3


@dataclass(frozen=True)
class Query:
    text: str
    vectors: Vectors
    """One row for each passage of the text."""
    now: datetime
    """In the user's time zone."""
    model: str
    """The name of the embedding model."""
    context: Vectors | None = None
    """The running session's previous messages. Used only if the text is a short follow-up."""
    context_text: str = ""
    seeks_knowledge: bool = False
    """Whether it ranks the agent's knowledge, which bears on impersonal messages as much as on any."""
    only_ids: Collection[str] | None = None
    """The items to rank, if not all. The others steer no score."""


@dataclass(frozen=True)
class QueryReading:
    words: list[str]
    """Without the names of speakers, which say whose messages to look at and not what to look for."""
    terms: Mapping[str, float]
    """Each with how much it counts."""
    vectors: Vectors
    subjects: Mapping[str, int]
    """The names and numbers of the speakers whom the query is about, in the order it names them."""
    periods: list[Days]
    topics: int
    about_user: float
    personal: Vectors | None
    """For these two, see `Intent`."""
    is_small_talk: bool
    asks_for_everything: bool
    asks_what_agent_said: bool


def read_query(query: Query, speakers: Mapping[str, int]) -> QueryReading:
    named = cues.names_in(query.text, speakers)
    subjects = {name: speakers[name] for name in named if not cues.is_addressed(query.text, name)}
    name_words = {word for name in named for word in words(name)}
    everything = cues.plain_words(query.text)
    said = [word for word in everything if word not in name_words]
    if subjects and not terms_of_words(said):
        said = everything  # The name is all there is to look for.

    intent = read_intent(query.vectors, query.model, len(said))
    is_small_talk = intent.is_small_talk or cues.is_small_talk(said)
    weighted = _weigh(terms_of_words(said), 1.0)
    vectors = _at_most(query.vectors, _MOST_VECTORS)
    context = vectors[:0] if query.context is None else query.context
    is_follow_up = len(context) > 0 and not is_small_talk and (intent.is_follow_up or cues.is_follow_up(said))
    if is_follow_up:
        own = {} if intent.is_follow_up else dict.fromkeys(cues.own_terms(said), 1.0)
        # "And the other one?" is all context, while "and my dog?" brings a subject of its own.
        vectors = unit(vectors + (0.6 if own else 2.0) * unit(context.sum(axis=0, keepdims=True)))
        weighted = _weigh(terms(query.context_text)[-_CONTEXT_TERMS:], 0.25 if own else 1.0) | own

    periods = named_periods(query.text, query.now.date())
    return QueryReading(
        said,
        weighted,
        vectors,
        subjects,
        periods,
        topics_of(weighted),
        Intent().about_user if is_follow_up or query.seeks_knowledge else intent.about_user,
        None if query.seeks_knowledge else intent.personal,
        is_small_talk,
        intent.asks_for_everything or cues.asks_for_everything(said),
        cues.asks_what_agent_said(said),
    )


def _weigh(found: Iterable[str], weight: float) -> dict[str, float]:
    return {term: weight * (_VAGUE if term in cues.VAGUE_TERMS else 1) for term in found}


def _at_most(vectors: Vectors, count: int) -> Vectors:
    """Merges the passages of a very long text with their neighbours, since each costs a pass of the index."""
    if len(vectors) <= count:
        return vectors
    return unit(np.stack([group.sum(axis=0) for group in np.array_split(vectors, count)]))


def unit(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.vecdot(vectors, vectors))[:, None] + 1e-9
    return np.asarray(vectors / lengths, np.float32)
