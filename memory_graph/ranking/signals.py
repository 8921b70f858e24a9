"""Measures each signal of the ranking. `weights` says what they mean.

Every row gets a rough score from its meaning, keywords, speaker and date. Those with any chance of being sent
go on a shortlist and get the rest, so that a long history costs little more than reading its vectors.
"""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from memory_graph.ranking.index import NOBODY, RecallIndex
from memory_graph.ranking.keywords import Keywords, match_keywords
from memory_graph.ranking.meaning import compare_meaning
from memory_graph.ranking.named import named_date, named_speaker
from memory_graph.ranking.query import Query, Reading, read_query
from memory_graph.ranking.relatedness import related_rows
from memory_graph.ranking.second_hop import second_hop
from memory_graph.ranking.sequels import sequels
from memory_graph.ranking.tables import Mask, Numbers, Scores, best_by, nth_best, sum_by
from memory_graph.ranking.view import Shortlist, View
from memory_graph.text import cues

Signals = dict[str, Scores | Mask]

_SHORTLISTED_PASSAGES = 200
_KEYWORDS_IN_MATCH = 0.3
_TOPIC_IN_MATCH = 0.15
_GOOD_MATCH = 0.35
_USUAL_TERMS = 10  # In a passage. A memory is short by design, which is nothing against it.
_HALF_LIFE_SECONDS = 90 * 86_400


@dataclass(frozen=True)
class Measured:
    """No array is a view of the index, so a ranking can keep them."""

    shortlist: Numbers
    signals: Signals
    """With a value for each row of the shortlist."""
    others: Mask
    similarity: Scores
    """These two have a value for every row: whether it is a candidate off the shortlist, and its one signal."""
    names_someone: bool = False


def measure(index: RecallIndex, query: Query, without_session: str | None) -> Measured:
    view, nothing = View.of(index, without_session), np.zeros(0, np.intp)
    if not view.live.any() or not len(query.vectors):
        return Measured(nothing, {}, np.zeros_like(view.live), np.zeros(len(view.live)))
    reading = read_query(query, view.speakers())
    meaning = compare_meaning(view, reading)
    if reading.is_small_talk:
        return Measured(nothing, {}, view.live, meaning.similarity)

    keywords = match_keywords(view, reading.terms)
    match = meaning.similarity + _KEYWORDS_IN_MATCH * keywords.coverage
    of_message, nearby = view.best_of_message(match), view.said_in(keywords.nearby)
    speaker, (date, told_then) = named_speaker(view, reading), named_date(view, reading.periods)
    promise = 5 * match + nearby + speaker + 2.5 * date
    related = related_rows(view, reading, meaning, keywords, told_then)
    # An answer may have nothing for it but the question before.
    prospect = (promise + 2 * of_message[view.before[view.item]]) * (related & view.passages)
    listed = related & (view.memories | (prospect >= nth_best(prospect, _SHORTLISTED_PASSAGES)))
    short = view.shortlist(listed, of_message)
    if not len(rows := short.rows):
        return Measured(nothing, {}, view.live, meaning.similarity)

    similarity, coverage, unfound = meaning.similarity[rows], keywords.coverage[rows], 1 - keywords.found
    hop = second_hop(index, rows, promise[rows], reading.terms, meaning.usual)
    signals: Signals = {
        "similarity": similarity,
        "paraphrase": similarity * unfound,
        "keywords": np.minimum(coverage * (keywords.worth / 10), 2.5),
        "keywords_alone": np.maximum(0.6 * coverage - similarity, 0),
        "phrase": keywords.phrase[rows],
        "nearby_keywords": nearby[rows],
        "second_hop": hop.keywords * (0.25 + 0.75 * unfound),
        "second_hop_meaning": hop.meaning * unfound,
        "speaker": speaker[rows],
        **_wording(index, short, reading, unfound),
        **_conversation(view, short, reading, of_message, keywords),
        **_same_message(view, short, match, of_message),
        "crowded_session": _crowding(view, short, promise[rows]),
    }
    if reading.periods:
        signals |= {"date": date[rows], "event_then": told_then[rows] & short.traits["tells_time"]}
    if short.memories.any():
        signals |= _memory(index, short, reading, match[rows], query.now)
    if not reading.subjects:
        signals |= sequels(view, short, promise[rows], meaning.usual, unfound, reading.is_follow_up)
        signals["errand_then"] = date[rows] * signals["opens_session"]
    return Measured(rows, signals, view.live & ~listed, meaning.similarity, bool(reading.subjects))


def _wording(index: RecallIndex, short: Shortlist, reading: Reading, unfound: float) -> Signals:
    traits, terms = short.traits, index.postings.lengths.rows[short.rows]
    signals: Signals = {
        "length": np.log1p(np.where(short.memories, _USUAL_TERMS, terms)) * unfound,
        "is_question": index.postings.asked.rows[short.rows] / (terms + 1),
        "specific": (traits["has_number"] * 0.5 + traits["has_name"] * 0.5) * short.passages,
        "news": np.log1p(index.tallies().new_terms[short.origin]),
        "change": traits["tells_change"],
    }
    kinds = {"tells_time": cues.asks_when, "has_name": cues.asks_for_name, "has_number": cues.asks_for_number}
    if asked := [traits[kind] for kind, asks in kinds.items() if asks(reading.words)]:
        signals["kind_of_answer"] = np.logical_or.reduce(asked)
    return signals


def _conversation(
    view: View, short: Shortlist, reading: Reading, of_message: Scores, keywords: Keywords
) -> Signals:
    """What the messages around a row say for it. A memory takes the place of the message it came from."""
    before, after, two_before, two_after = view.around(short.origin)
    session, previous = view.session[short.origin], of_message[before]
    earlier = of_message[two_before] + 0.6 * of_message[view.before[view.before[two_before]]]
    # The items of a list are mentioned in passing, in talk that is about something else.
    is_list = cues.asks_for_list(reading.words)
    return {
        "message_before": previous,
        "question_before": previous * view.index.items.rows["asks"][before] + 0.6 * keywords.asked[before],
        "earlier_messages": earlier * 0.4 if is_list else earlier,
        "message_after": of_message[after] + of_message[two_after],
        "session_best": best_by(view.session, of_message, len(keywords.session))[session],
        "session_keywords": keywords.session[session] * (0 if is_list else keywords.found),
        "opens_session": ((before == NOBODY) * 0.5 + (two_before == NOBODY) * 0.5) * (session != NOBODY),
    }


def _same_message(view: View, short: Shortlist, match: Scores, of_message: Scores) -> Signals:
    """How a row compares with the other passages of its message, and with the memories drawn from it."""
    behind = np.maximum(of_message[short.origin] - match[short.rows], 0)
    of_memories = best_by(view.source_message, match[view.source_row], len(of_message))
    return {
        "weaker_passage": behind * short.passages,
        "source_match": behind * short.memories,
        "source_of_memory": np.maximum(of_memories[short.item] - of_message[short.item], 0),
    }


def _crowding(view: View, short: Shortlist, promise: Scores) -> Scores:
    """The chance that what is wanted is another message of the row's session."""
    chance = np.exp(promise - promise.max()) * short.passages
    chance /= max(chance.sum(), 1e-9)
    session = view.session[short.origin]
    return sum_by(session, chance, 0)[session] - sum_by(short.origin, chance, 0)[short.origin]


def _memory(index: RecallIndex, short: Shortlist, reading: Reading, match: Scores, now: datetime) -> Signals:
    items = index.items.rows.take(short.item)
    shared = (short.traits["topics"] & reading.topics) != 0
    fit = (match + _TOPIC_IN_MATCH * shared) * short.memories
    age = np.maximum(now.timestamp() - items["seen"], 0)
    return {
        "memory_match": match * short.unsaid(),
        "best_memory": np.exp((fit - max(float(fit.max()), _GOOD_MATCH)) / 0.1) * short.memories,
        "topic": shared,
        "restriction": (short.traits["restricts"] & reading.topics) != 0,
        "builder": items["by_builder"],
        "confirmed": items["confirmed"],
        "recency": np.exp2(age / -_HALF_LIFE_SECONDS) * short.memories,
    }
