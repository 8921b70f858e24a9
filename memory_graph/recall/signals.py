"""Measures each signal of the ranking, for every row of an index at once. `weights` says what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.recall import cues
from memory_graph.recall.dates import Days
from memory_graph.recall.embedding import Vectors
from memory_graph.recall.index import NOBODY, RecallIndex
from memory_graph.recall.keywords import Keywords, match_keywords
from memory_graph.recall.query import Query, Reading, read_query
from memory_graph.recall.tables import Mask, Numbers, Scores

Signals = dict[str, Scores | Mask]

_KEYWORDS_IN_MATCH = 0.3
_TOPIC_IN_MATCH = 0.15
_GOOD_MATCH = 0.35
_DAYS_TO_TELL = 7  # People tell of a thing for about a week after it happens.
_HALF_LIFE_SECONDS = 90 * 86_400

# A row's tie to the query is absolute, unlike most signals: its cosine, plus this much for having the
# query's keywords. The bars suit the local models. Models whose cosines run higher let more through.
_KEYWORDS_IN_TIE = 0.5
_MEMORY_BAR = 0.23
_PASSAGE_BAR = 0.48
_LOWEST_PASSAGE_BAR = 0.22


@dataclass(frozen=True)
class Measured:
    candidates: Mask
    signals: Signals


@dataclass(frozen=True)
class _View:
    """The part of an index that a ranking may see."""

    index: RecallIndex
    item: Numbers
    session: Numbers
    live: Mask
    passages: Mask
    memories: Mask
    before: Numbers
    after: Numbers
    """These two have a value for each item; those above, for each row."""
    source_row: Numbers
    source_message: Numbers
    """These two pair each memory with each of its messages."""

    def speakers(self) -> list[str]:
        spoken = np.zeros(len(self.index.speakers) + 1, np.bool_)
        spoken[self.index.items.rows["speaker"][self.item[self.passages]]] = True
        return [name for name, number in self.index.speakers.items() if spoken[number]]

    def best_of_item(self, values: Scores) -> Scores:
        return _best_by(self.item, values * self.passages, len(self.before))

    def said_in(self, by_item: Scores | Mask) -> Scores:
        """For each row its item's value, or for a memory the best among its own and its messages'."""
        values = by_item[self.item].astype(np.float64)
        np.maximum.at(values, self.source_row, by_item[self.source_message].astype(np.float64))
        return values


def measure(index: RecallIndex, query: Query, without_session: str | None) -> Measured:
    view = _view(index, without_session)
    if not view.live.any() or not len(query.vectors):
        return Measured(np.zeros_like(view.live), {})
    reading = read_query(query, view.speakers())
    cosine = _cosine(index.vectors.rows, reading.vectors)
    if reading.is_small_talk:
        return Measured(view.live, {"similarity": cosine, "unrelated": view.live})

    around = (view.before, view.after, view.before[view.before], view.after[view.after])
    nothing = np.zeros(len(cosine))
    keywords = match_keywords(index, reading.terms, view.live, view.session, around)
    keywords = keywords or Keywords(nothing, nothing, nothing, nothing)
    similarity = _spread(cosine, view.live)
    # A memory is a few words long, so one stray word would make it BM25's best.
    keyword_score = np.where(view.memories, keywords.coverage, keywords.bm25)
    match = np.maximum(similarity + _KEYWORDS_IN_MATCH * keyword_score, 0)

    signals: Signals = {"similarity": similarity, "keywords": keyword_score}
    signals |= _named_speaker(view, reading) | _named_date(view, reading.periods)
    if view.passages.any():
        of_passages = _conversation(view, match, keywords) | _wording(view, reading)
        signals |= {name: values * view.passages for name, values in of_passages.items()}
    if view.memories.any():
        of_memories = _memory(view, reading, match, query.now)
        signals |= {name: values * view.memories for name, values in of_memories.items()}
    tie = np.maximum(cosine, 0) + _KEYWORDS_IN_TIE * keywords.coverage
    signals["unrelated"] = ~_related(view, reading, tie, around, signals)
    return Measured(view.live, signals)


def _view(index: RecallIndex, without_session: str | None) -> _View:
    rows, items, sources = index.rows.rows, index.items.rows, index.sources.rows
    hidden = -1 if without_session is None else index.sessions.get(without_session, -1)
    item = rows["item"].copy()
    session = items["session"][item]
    live = rows["live"] & (session != hidden)
    source_session = items["session"][sources["message"]]
    seen = live[sources["row"]] & (source_session != NOBODY) & (source_session != hidden)
    return _View(
        index=index,
        item=item,
        session=session,
        live=live,
        passages=live & ~rows["is_memory"],
        memories=live & rows["is_memory"],
        before=items["before"].copy(),
        after=items["after"].copy(),
        source_row=sources["row"][seen],
        source_message=sources["message"][seen],
    )


def _cosine(vectors: Vectors, queries: Vectors) -> Scores:
    # Not a matrix product: that wakes BLAS's threads, which then spin on the cores that Neo4j needs.
    return np.asarray(np.vecdot(vectors[:, None], queries).max(axis=1), np.float64)


def _spread(cosine: Scores, live: Mask) -> Scores:
    """Some models put even unrelated texts at 0.7. Widens the gaps between such cosines to the usual."""
    lowest, highest = float(cosine[live].min()), float(cosine[live].max())
    return highest - (highest - cosine) / (1 - min(lowest, 0.8)) if lowest > 0 else cosine


def _best_by(groups: Numbers, values: Scores, size: int) -> Scores:
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best


def _named_speaker(view: _View, reading: Reading) -> Signals:
    items = view.index.items.rows
    if reading.subjects:
        # Of two people named, the question is more often about the first.
        spoke = items["speaker"] == view.index.speakers[reading.subjects[0]]
        strength = 1.0 if len(reading.subjects) == 1 else 0.5
    elif cues.is_about_oneself(reading.words):
        spoke, strength = items["by_user"], 0.3
    else:
        return {}
    values = view.said_in(spoke)
    if (spoke & items["by_user"])[view.item][view.passages].any():
        # A memory that nobody said, such as a builder's, is about the user.
        unsaid = view.memories.copy()
        unsaid[view.source_row] = False
        values[unsaid] = 1
    return {"speaker": values * strength}


def _named_date(view: _View, periods: Sequence[Days]) -> Signals:
    if not periods:
        return {}
    day = view.index.items.rows["day"].copy()
    closeness = np.zeros(len(day))
    for first, last in periods:
        late = day - last.toordinal()
        within = (day >= first.toordinal()) & (late <= _DAYS_TO_TELL)
        closeness[within] = np.maximum(closeness[within], np.where(late[within] > 0, 0.55, 1))
    return {"date": view.said_in(closeness)}


def _conversation(view: _View, match: Scores, keywords: Keywords) -> Signals:
    """What the messages around a passage, and the memories drawn from it, say for it."""
    of_item = view.best_of_item(match)
    before, after = view.before[view.item], view.after[view.item]
    two_before = view.before[before]
    signals: Signals = {
        "nearby_keywords": keywords.nearby,
        "message_before": of_item[before],
        "question_before": (of_item * view.index.items.rows["asks"])[before],
        "earlier_messages": of_item[two_before] + of_item[view.before[view.before[two_before]]],
        "message_after": of_item[after],
        "session_best": _best_by(view.session, match * view.passages, len(view.index.sessions) + 1)[
            view.session
        ],
        "session_keywords": keywords.session,
        "opens_session": (before == NOBODY) * 0.5 + (two_before == NOBODY) * 0.5,
        "weaker_passage": of_item[view.item] - match,
    }
    if len(view.source_row):
        of_memories = _best_by(view.source_message, match[view.source_row], len(of_item))
        signals["source_of_memory"] = np.maximum(of_memories - of_item, 0)[view.item]
    return signals


def _wording(view: _View, reading: Reading) -> Signals:
    rows = view.index.rows.rows
    signals: Signals = {
        "length": rows["length"],
        "is_question": rows["is_question"],
        "specific": rows["tells_time"] * 0.5 + rows["has_name"] * 0.5,
    }
    kinds = {"tells_time": cues.asks_when, "has_name": cues.asks_for_name, "has_number": cues.asks_for_number}
    if asked := [rows[kind] for kind, asks in kinds.items() if asks(reading.words)]:
        signals["kind_of_answer"] = np.any(asked, axis=0)
    return signals


def _memory(view: _View, reading: Reading, match: Scores, now: datetime) -> Signals:
    rows, items = view.index.rows.rows, view.index.items.rows
    by_builder = items["by_builder"][view.item]
    recency = np.zeros(len(match))
    age = np.maximum(now.timestamp() - items["seen"][view.item[view.memories]], 0)
    recency[view.memories] = 0.5 ** (age / _HALF_LIFE_SECONDS)
    shared = (rows["topics"] & reading.topics) != 0
    fit = (match + _TOPIC_IN_MATCH * shared) * view.memories
    signals: Signals = {
        "memory_match": match,
        "memory": view.memories,
        "best_memory": np.exp((fit - max(float(fit.max()), _GOOD_MATCH)) / 0.1),
        "builder": by_builder,
        "confirmed": items["confirmed"][view.item],
        "recency": recency,
    }
    if reading.topics:
        signals |= {"topic": shared, "restriction": shared & rows["restricts"]}
    return signals


def _related(view: _View, reading: Reading, tie: Scores, around: Sequence[Numbers], signals: Signals) -> Mask:
    """The rows that have something to do with the query, however they rank against one another."""
    memories = (tie >= _MEMORY_BAR) | cues.asks_for_everything(reading.words)
    if "topic" in signals:
        memories |= signals["topic"] > 0

    of_item = view.best_of_item(tie)
    np.maximum.at(of_item, view.source_message, tie[view.source_row])
    # Among hundreds of messages some are always a little like the query. So one must be clearly like it,
    # and the clearer that is, the more the query is about this history and the less the others need.
    certainty = float(of_item.max()) - _PASSAGE_BAR + (0.2 if reading.subjects else 0)
    bar = max(_PASSAGE_BAR - max(certainty, 0) * 1.5, _LOWEST_PASSAGE_BAR)
    clears = of_item >= bar
    passages = np.any([clears, *(clears[neighbour] for neighbour in around)], axis=0)[view.item]

    related: Mask = np.where(view.memories, memories, passages)
    if "date" in signals:
        related |= signals["date"] > 0
    related &= ~(view.index.rows.rows["is_small_talk"] & view.passages)
    return related
