"""Measures each signal of the ranking. `weights` says what they mean.

Every row gets a rough score from its meaning, keywords, speaker and date. Those with any chance of being sent
go on a shortlist and get the rest, so that a long history costs little more than reading its vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.model.vectors import Vectors
from memory_graph.ranking.index import NOBODY
from memory_graph.ranking.keywords import KeywordScores, match_keywords
from memory_graph.ranking.meaning import compare_meaning
from memory_graph.ranking.query import Query, QueryReading, read_query, unit
from memory_graph.ranking.relatedness import relate
from memory_graph.ranking.second_hop import second_hop
from memory_graph.ranking.tables import Mask, Numbers, Scores, best_by, nth_best
from memory_graph.ranking.view import View
from memory_graph.text import cues
from memory_graph.text.calendar import Days

Signals = dict[str, Scores | Mask]

_SHORTLISTED_PASSAGES = 160
_PASSAGES_OF_AN_ANSWER = 2
_KEYWORDS_IN_MATCH = 0.3
_SHORT_MESSAGE = 400  # Characters.
_WEAKER_PASSAGE = 4
_THIRD_PERSON = 0.06  # What a memory would have for `personal` if it said "I".
_SHARED_TOPIC = 0.2
_USUAL_TERMS = 6  # In a passage. A memory is short by design, which is nothing against it.
_DAYS_TO_TELL = 7  # People tell of a thing for about a week after it happens.
_DAYS_TO_FADE = 20
_HALF_LIFE_SECONDS = 90 * 86_400


@dataclass(frozen=True)
class Measured:
    """No array is a view of the index, so a ranking can keep them."""

    similarity: Scores
    """For every row."""
    shortlist: Numbers
    signals: Signals
    vectors: Vectors
    """Less what the whole history has in common. These two have a value for each row of the shortlist."""
    tokens: float = 0
    """How many tokens of its passages are worth sending."""


def measure(view: View, query: Query) -> Measured:
    nothing = np.zeros(0, np.intp), Signals(), query.vectors[:0]
    if not view.live.any() or not len(query.vectors):
        return Measured(np.zeros(len(view.live)), *nothing)
    index, reading = view.index, read_query(query, view.speakers())
    meaning = compare_meaning(view, reading)
    if reading.is_small_talk:
        return Measured(meaning.similarity, *nothing)

    keywords = match_keywords(view, reading.terms)
    match = meaning.similarity + _KEYWORDS_IN_MATCH * keywords.coverage
    of_message = view.best_of_message(match)
    speaker, length = _speaker(view, reading), _long_message(view, reading)
    date = _date(view, reading.periods)
    promise = 5 * match + (speaker + keywords.nearby - length + 2.5 * date)[view.origin]
    too_long = length[view.item] * (not reading.asks_what_agent_said)
    related, tokens = relate(view, reading, meaning.cosine, keywords.coverage, too_long)
    related |= view.live & (date >= 0.5)[view.origin]
    # An answer may have nothing for it but the question before.
    rows, place = _shortlist(view, related, promise + 2 * of_message[view.before][view.origin], match)
    if not len(rows):
        return Measured(meaning.similarity, *nothing)

    origin, traits, is_memory = view.origin[rows], index.rows.rows.take(rows), view.memories[rows]
    vectors = unit(index.vectors.rows[rows] - meaning.usual)
    # When no few messages in a row have the query's words it is a paraphrase, and meaning counts for more.
    paraphrased = 1 - float(keywords.nearby.max())
    stated = index.postings.lengths.rows[rows] - index.postings.asked.rows[rows]
    # Asked what it said, the agent's long answers are as good as any short message.
    brevity = np.maximum(_brevity(view, origin), reading.asks_what_agent_said)
    hop = second_hop(index.postings, rows, vectors, promise[rows], reading.terms)
    signals: Signals = {
        "similarity": meaning.similarity[rows] * (1 + paraphrased),
        "keywords": np.minimum(keywords.coverage[rows] * (keywords.worth / 10), 2.5),
        "speaker": speaker[origin],
        "date": date[origin],
        "long_message": length[origin] * ~is_memory + _WEAKER_PASSAGE * (place > 0),
        "statement": np.log1p(np.where(is_memory, _USUAL_TERMS, stated)) * (0.1 + paraphrased) * brevity,
        "personal": _personal(view, reading, rows),
        "kind_of_answer": (traits["details"] & cues.details_asked(reading.words) != 0) * brevity,
        "second_hop": hop * (0.25 + 0.75 * paraphrased),
        **_conversation(view, origin, of_message, keywords, 1 - paraphrased),
        "topic": _SHARED_TOPIC * (traits["topics"] & reading.topics != 0)
        + (traits["restricts"] & reading.topics != 0),
        "trust": _trust(view, rows, query.now) * is_memory,
    }
    return Measured(meaning.similarity, rows, signals, vectors, tokens)


def _shortlist(view: View, related: Mask, prospect: Scores, match: Scores) -> tuple[Numbers, Numbers]:
    """Every related memory and the likeliest passages, each with how many of its message's match better."""
    passages = related & view.passages & ~view.index.rows.rows["is_small_talk"]
    passages &= prospect >= nth_best(prospect[passages], _SHORTLISTED_PASSAGES)
    [rows] = (passages | (related & view.memories)).nonzero()
    item = view.item[rows]  # In runs, since a message's rows are side by side.
    order, place = np.lexsort((-match[rows], item)), np.zeros(len(rows), np.intp)
    place[order] = np.arange(len(rows)) - item[order].searchsorted(item[order])
    kept = view.index.items.rows["by_user"][item] | (place < _PASSAGES_OF_AN_ANSWER)
    return rows[kept], place[kept]


def _speaker(view: View, reading: QueryReading) -> Scores:
    """For each item, whether the query is about its speaker. A memory that nobody said is about the user."""
    items = view.index.items.rows
    unsaid = view.session == NOBODY
    if reading.subjects:
        # Of two people named, the question is more often about the first.
        first, *others = dict.fromkeys(reading.subjects.values())
        spoke = items["speaker"] == first
        named: Mask = spoke | (unsaid & (spoke & items["by_user"]).any())
        return np.where(named, 0.5 if others else 1.0, 0)
    if reading.asks_what_agent_said:
        return np.where(items["by_user"] | unsaid, 0.2, 0.7)
    # Between people with names, a query that uses none may be about either.
    both_named = items["speaker"][view.item[view.passages]].all() and view.passages.any()
    return np.where(items["by_user"] | unsaid, 0.2 if both_named else 0.7, 0)


def _long_message(view: View, reading: QueryReading) -> Scores:
    """For each item. Among many passages one matches by chance, and an assistant's seldom tell of the user."""
    items = view.index.items.rows
    excess: Scores = np.log(np.maximum(items["size"] / _SHORT_MESSAGE, 1))
    return excess * np.where(items["by_user"] | reading.asks_what_agent_said, 0.5, 1.5)


def _personal(view: View, reading: QueryReading, rows: Numbers) -> Scores:
    """The agent's tastes are nothing to go by, unless it is someone whom the query names."""
    if reading.personal is None or reading.asks_what_agent_said:
        return np.zeros(len(rows))
    counts = view.index.items.rows["by_user"][view.item[rows]] | view.memories[rows] | bool(reading.subjects)
    personal: Scores = np.vecdot(view.index.vectors.rows[rows], reading.personal) * counts
    return personal + _THIRD_PERSON * view.memories[rows]


def _brevity(view: View, items: Numbers) -> Scores:
    """Near 1 for a short message, and near 0 for one that is long enough to be about anything."""
    brevity: Scores = 1 / (1 + (view.index.items.rows["size"][items] / _SHORT_MESSAGE) ** 4)
    return brevity


def _date(view: View, periods: Sequence[Days]) -> Scores:
    """For each item: 1 if it was said on those days, 0.6 in the week after, and less with distance."""
    if not periods:
        return np.zeros(len(view.before))
    # Messages come in runs of one day, and "in June" names ten periods, so each run is looked at once.
    day = view.index.items.rows["day"]
    starts_run = np.append(True, day[1:] != day[:-1])
    days, run = day[starts_run], starts_run.cumsum() - 1
    first, last = np.array([(start.toordinal(), end.toordinal()) for start, end in periods]).T[:, :, None]
    gap = np.maximum(np.maximum(first - days, days - last), 0).min(axis=0)
    just_after = ((days > last) & (days <= last + _DAYS_TO_TELL)).any(axis=0)
    # Rounded, so that a distant day adds nothing and is not listed among the signals.
    fading = np.where(just_after, 0.6, 0.4 * np.exp(-gap / _DAYS_TO_FADE).round(2))
    closeness: Scores = np.where(gap == 0, 1, fading)[run]
    return closeness


def _conversation(
    view: View, origin: Numbers, of_message: Scores, keywords: KeywordScores, found: float
) -> Signals:
    """What the messages around a row say for it. A memory that nobody said does as well as the best could."""
    around = np.array(view.around(origin))
    matches = of_message[around] * _brevity(view, around)
    of_session = best_by(view.session, of_message, len(keywords.session)) + 0.6 * found * keywords.session
    nearby = matches.max(axis=0) + keywords.nearby[origin]
    conversation = of_session[view.session[origin]] + 0.6 * nearby
    unsaid = view.session[origin] == NOBODY
    conversation = np.where(unsaid, 2 * of_message[origin] + 1.2 * keywords.nearby[origin], conversation)
    return {
        "question_before": matches[0] * view.index.items.rows["asks"][around[0]],
        # Where the query's words are not found, the best matches are less sure, and so is what is around them.
        "conversation": conversation * (1 + found) / 2,
    }


def _trust(view: View, rows: Numbers, now: datetime) -> Scores:
    """A builder counts for more than the other two together, and so wins among equals whatever its age."""
    items = view.index.items.rows.take(view.item[rows])
    recency = np.exp2(np.maximum(now.timestamp() - items["seen"], 0) / -_HALF_LIFE_SECONDS)
    trust: Scores = items["by_builder"] + 0.2 * items["confirmed"] + 0.2 * recency
    return trust
