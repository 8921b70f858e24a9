"""What each signal adds to a score. The names are stored in manifests and shown to builders: keep them.

A row's *match* is its similarity plus 0.3 of the share of the query's keywords that it has. A memory takes its
speaker, date and conversation from the message that it came from.
"""

from collections.abc import Mapping

FITTED: Mapping[str, float] = {
    "similarity": 5.8,  # How far its cosine to the query is above the history's mean.
    "keywords": 2.1,  # The idf of the query's terms that it has.
    "speaker": 2.1,  # Said by whom the query is about: the user, unless it names someone or asks the agent.
    "date": 5.5,  # Said on or near the day, month or year that the query names.
    "long_message": -0.5,  # Is part of a long message, above all an assistant's, or not its best passage.
    "personal": 5.6,  # Tells of its speaker, and of their tastes if the query asks for advice.
    "statement": 1.3,  # How much it tells, questions aside: a few bland words are close to anything.
    "kind_of_answer": 1.6,  # Has a time, a name or a number, and the query asks for one.
    "second_hop": 2.0,  # Shares meaning and rare terms with the best matches.
    "question_before": 2.3,  # The match of the question that it answers.
    "conversation": 1.7,  # The match of its session and of the messages around it.
}
"""From `benchmarks/fit_ranking.py`."""

CHOSEN: Mapping[str, float] = {
    "topic": 2.5,  # A memory on the query's everyday topic, above all one that rules options out.
    "trust": 1.0,  # A memory that is a builder's, confirmed or recent.
    "unrelated": -30.0,  # Has nothing to do with the query, or many passages have more.
    "companion": 1.0,  # Raises it to a better hit that it must go with: see `companions`.
}
"""The data has no builders and few facts, so these are set and not fitted."""

WEIGHTS: Mapping[str, float] = {**FITTED, **CHOSEN}
