"""A manifest keeps the names of the signals that it was written with, so the console must know them all."""

import re
from pathlib import Path

from memory_graph.ranking.weights import WEIGHTS

WORDS = Path(__file__).parents[2] / "console" / "src" / "manifest" / "words.ts"
FORMER = """
    after_match agents_answer best_memory builder change confirmed crowded_session date earlier_messages
    errand_then event_then is_question keywords keywords_alone kind_of_answer length memory_match message_after
    message_before nearby_keywords news opens_session paraphrase phrase question_before recency restriction
    same_errand second_hop second_hop_meaning sequel session_best session_keywords similarity source_match
    source_of_memory speaker specific topic unrelated update weaker_passage
"""


def test_console_has_words_for_every_signal_old_and_new_in_both_languages():
    blocks = re.findall(r"signals: \{(.*?)\}", WORDS.read_text(encoding="utf-8"), re.DOTALL)
    english, spanish = (dict(re.findall(r'(\w+): "(.+)"', block)) for block in blocks)

    for name in {*WEIGHTS, *FORMER.split()}:
        assert english[name] != spanish[name]


def test_ranking_has_at_most_fifteen_signals():
    assert len(WEIGHTS) <= 15
