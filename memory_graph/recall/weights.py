"""What each signal adds to a score. The names are stored in manifests and shown to builders: keep them.

A row's *match* is its similarity plus 0.3 of its keyword score.
"""

from collections.abc import Mapping

FITTED: Mapping[str, float] = {
    "similarity": 4.6,  # Cosine to the query.
    "keywords": 2.0,  # BM25 of a passage; for a memory, how much of the query it has.
    "speaker": 2.7,  # Said by the person whom the query is about.
    "date": 4.9,  # Said on the day, month or year that the query names, or just after.
    "nearby_keywords": 2.5,  # How much of the query is within two messages of it.
    "message_before": 0.7,  # That message's match.
    "question_before": 1.8,  # The same again, if it asked something.
    "earlier_messages": 1.1,  # Match of the messages two and four before: usually the same speaker's.
    "message_after": 0.6,  # That message's match.
    "session_best": 2.4,  # The best match in its session.
    "session_keywords": 1.2,  # BM25 of its whole session.
    "opens_session": 1.3,  # People start with their news, or their problem.
    "source_of_memory": 3.8,  # How much better than the message itself a memory drawn from it matches.
    "length": 0.2,  # The logarithm of its tokens.
    "is_question": -0.6,
    "specific": 0.6,  # Has a time or a name.
    "kind_of_answer": 1.5,  # Has a time, a name or a number, and the query asks for one.
}
"""From `benchmarks/fit_ranking.py`."""

CHOSEN: Mapping[str, float] = {
    "weaker_passage": -4.0,  # How far it is behind the best passage of its message.
    # These three stand in for what a passage gets from its conversation, which puts both on one scale.
    "memory": 1.5,
    "memory_match": 2.0,
    "best_memory": 4.0,  # Falls away fast behind the best match, so that facts do not crowd out excerpts.
    "topic": 1.0,  # Shares an everyday topic with the query.
    "restriction": 3.0,  # And rules options out, as an allergy does.
    "builder": 1.0,  # More than the next two together, so that it wins among equals whatever their age.
    "confirmed": 0.4,
    "recency": 0.4,  # Halves every 90 days since it was last said.
    "unrelated": -30.0,  # Has nothing to do with the query. Enough to take any such score below zero.
}
"""LoCoMo has no builders, no idle questions and few long messages, so these are set and not fitted."""

WEIGHTS: Mapping[str, float] = {**FITTED, **CHOSEN}
