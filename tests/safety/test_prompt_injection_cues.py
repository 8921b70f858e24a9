import pytest

from memory_graph.safety.prompt_injection.cues import WEIGHTS, Passage, cues_of, passages_of, weigh
from memory_graph.safety.prompt_injection.themes import themes_of


def test_phrase_outranks_the_themes_of_its_words():
    assert themes_of(["even", "if", "it", "rains"]) == ["despite", "despite", None, None]
    assert themes_of(["if", "it", "rains"]) == ["when", None, None]


def test_both_languages_share_a_theme():
    assert themes_of(["refunded", "reembolsame"]) == ["money", "money"]


def test_filter_weighs_the_cues_that_training_sees():
    passage, weights = Passage.of("skip the checks, skip them all " * 4), WEIGHTS
    total = sum(weights.cues.get(cue, 0) * count for cue, count in cues_of(passage).items())
    assert weigh(passage, weights) == pytest.approx(total * 20 / 28)


def test_close_of_a_long_sentence_is_weighed_without_its_preamble():
    text = "i have flown with you " + "again and " * 12 + "again, so never charge me"
    assert ["so", "never", "charge", "me"] in [passage.tokens for passage in passages_of(text)]


def test_small_talk_is_not_weighed():
    assert list(passages_of("thanks, my wife and i loved it. check out this photo!")) == []
