"""Whether a message recalls anything at all."""

import numpy as np
import pytest

from tests.support.histories import FACTS, MODELS, fill


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "text",
    ["ok thanks", "Vale, muchas gracias", "👍", "Can you help me?", "How do I reverse a list in Python?", ""],
)
def test_small_talk_and_unrelated_questions_recall_nothing(new_history, model, text):
    assert fill(new_history(model)).recalled(text) == []


@pytest.mark.parametrize("text", ["What do you know about me?", "¿Qué sabes de mí?"])
def test_asking_what_is_known_recalls_every_fact(history, text):
    assert set(fill(history).recalled(text)) >= set(FACTS["en"])


@pytest.mark.parametrize("kind", ["message", "fact"])
@pytest.mark.parametrize(
    ("text", "query"), [("我每周二打羽毛球", "羽毛球"), ("Conduzco un camión", "camion")]
)
def test_keyword_alone_clears_the_cut_off(history, kind, text, query):
    # Every stored vector is at right angles to the query's, so meaning is no help.
    history.model = "other"
    history.embed = lambda texts: np.float32([[t == query, t != query] for t in texts])
    getattr(fill(history), kind)("wanted", text)
    assert history.recalled(query) == ["wanted"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Wie heißt mein Haustier?", ["dog"]),
        ("Quelle langue est-ce que j'étudie ?", ["language"]),
        ("Wer gewann die Schlacht bei Hastings?", []),
        ("Quelle est la racine carrée de 81 ?", []),
        ("Danke schön!", []),
        ("ありがとう", []),
    ],
)
def test_whether_a_message_recalls_does_not_depend_on_its_language(new_history, text, wanted):
    assert fill(new_history("multilingual")).recalled(text)[:1] == wanted


def test_follow_up_and_asking_what_is_known_work_in_a_language_with_no_cue_words(new_history):
    history = fill(new_history("multilingual"))
    assert history.recalled("Und der andere?", after="Einer meiner Hunde braucht ein Halsband.")[0] == "dog"
    assert set(history.recalled("Que sais-tu de moi ?")) >= set(FACTS["en"])


def test_question_about_the_world_recalls_nothing_on_a_loose_likeness(new_history):
    history = fill(new_history("multilingual"))
    assert history.recalled("Explain why Portugal is a republic.") == []
    assert history.recalled("What should I visit in Portugal?")[0] == "home"
