"""What each signal adds to a score. The names are stored in manifests and shown to builders: keep them.

A row's *match* is its similarity plus 0.3 of the share of the query's keywords that it has. A query is
*paraphrased* as far as no few messages in a row have its keywords.
"""

from collections.abc import Mapping
from typing import NamedTuple

FITTED: Mapping[str, float] = {
    "similarity": 4.4,  # How far its cosine to the query is above the history's mean.
    "paraphrase": 6.7,  # The same again, if the query is paraphrased.
    "keywords": 0.8,  # The rarity of the query's terms that it has.
    "keywords_alone": 2.8,  # Has more of the query's terms than its similarity suggests.
    "phrase": 0.6,  # Has two of them side by side.
    "nearby_keywords": 2.0,  # How much of the query is within two messages of it.
    "second_hop": 0.7,  # Shares rare terms, such as names, with the best matches.
    "second_hop_meaning": 3.5,  # Is close to them in meaning, if the query is paraphrased.
    "speaker": 2.2,  # Said by the person whom the query is about: the user, unless it says otherwise.
    "date": 5.7,  # Said on or near the day, month or year that the query names.
    "event_then": 0.8,  # Said then or just after, and has a time in it.
    "message_before": 0.3,  # That message's match.
    "question_before": 1.6,  # More, if it asked something, and most if it asked what the query does.
    "earlier_messages": 1.9,  # Match of the messages two and four before: usually the same speaker's.
    "message_after": 0.5,  # Match of the next two.
    "session_best": 2.5,  # The best match in its session.
    "session_keywords": 1.7,  # BM25 of its whole session, unless the query is paraphrased or asks for a list.
    "crowded_session": -2.0,  # Its session has other good matches. This makes room for more sessions.
    "opens_session": 0.7,  # People start with their news, or their problem.
    "length": 0.8,  # If the query is paraphrased: a few bland words are close in meaning to anything.
    "is_question": -2.4,  # How much of it asks and does not tell.
    "specific": 0.3,  # Has a name or a number.
    "news": 0.3,  # Has terms that nobody had used before.
    "change": 0.3,  # Has a word such as "now" or "switched".
    "kind_of_answer": 1.7,  # Has a time, a name or a number, and the query asks for one.
}
"""From `benchmarks/fit_ranking.py`. A memory gets those of a message from the messages that it came from."""

CHOSEN: Mapping[str, float] = {
    "weaker_passage": -4.0,  # How far it is behind the best passage of its message.
    "source_of_memory": 3.0,  # How much better than the message itself a memory drawn from it matches.
    "source_match": 5.0,  # And the reverse: how much better than the memory its message matches.
    "memory_match": 10.0,  # For a memory with no message, in place of what a conversation would add.
    "best_memory": 1.0,  # Falls away fast behind the best match, so that facts do not crowd out excerpts.
    "topic": 0.7,  # Shares an everyday topic with the query.
    "restriction": 3.5,  # And rules options out in it, as an allergy does in food.
    "builder": 1.0,  # More than the next two together, so that it wins among equals whatever their age.
    "confirmed": 0.2,
    "recency": 0.2,  # Halves every 90 days since it was last said.
    "unrelated": -30.0,  # Has nothing to do with the query, or hundreds of passages have more.
}
"""The data has no builders, few facts and few long messages, so these are set and not fitted."""

FITTED_ON_CUSTOMERS: Mapping[str, float] = {
    "similarity": 4.5,
    "paraphrase": 9.1,
    "second_hop_meaning": 3.2,
    "speaker": 2.9,
    "nearby_keywords": 1.0,
    "session_keywords": 1.2,
    "earlier_messages": 1.7,
    "message_after": 1.1,
    "session_best": 1.1,
    "opens_session": 0.2,
    "length": 0.6,
    "is_question": -2.5,
    "after_match": 3.0,  # Comes within three messages after the best matches, if the query is paraphrased.
    "update": 3.4,  # Is like them, and was said on a later day; likewise.
    "errand_then": 2.0,  # Opens a session on the date that the query names.
    "sequel": 1.3,  # Comes after them, for a follow-up: what the user has just said is not what they want.
    "same_errand": 0.7,  # Is in the session of a follow-up's best matches.
    "agents_answer": 2.1,  # Was said by the agent, for a follow-up.
}
"""For a query that names no speaker, as someone's about their own affairs does not. Fitted on the customers
and on LoCoMo in the first person. Signals that are not listed keep their weight."""


class Weights(NamedTuple):
    about_someone: Mapping[str, float]
    about_oneself: Mapping[str, float]

    @classmethod
    def of(cls, fitted: Mapping[str, float], on_customers: Mapping[str, float]) -> "Weights":
        return cls({**fitted, **CHOSEN}, {**fitted, **CHOSEN, **on_customers})


WEIGHTS = Weights.of(FITTED, FITTED_ON_CUSTOMERS)
