"""Hits that mislead apart: an answer and its question, an old value and the new."""

import pytest

from memory_graph.model.vocabulary import Role
from tests.support.histories import fill


@pytest.mark.parametrize(
    ("older", "newer", "question"),
    [
        ("The launch is on March 3.", "We pushed the launch back to April 20.", "When is the launch?"),
        ("My budget is 200 euros.", "My budget is 250 euros.", "Is my budget 200 euros?"),
        ("El alquiler cuesta 800 euros.", "Me han subido el alquiler a 950.", "¿Cuánto cuesta el alquiler?"),
    ],
)
def test_newer_value_goes_before_the_older(new_history, older, newer, question):
    history = fill(new_history("multilingual"))
    history.message("newer", newer, days_ago=5)
    history.message("older", older, days_ago=50)
    hits = history.hits(question)
    assert [(hit.item_id, hit.needs) for hit in hits[:2]] == [("newer", ()), ("older", ("newer",))]


def test_older_value_that_was_a_short_answer_needs_the_newer_and_its_question(new_history):
    history = fill(new_history("multilingual"))
    history.message("asked", "What can you spend?", "s", days_ago=50, role=Role.ASSISTANT)
    history.message("older", "My budget is 500 euros.", "s", days_ago=50)
    history.message("newer", "My budget is 700 euros.", days_ago=5)
    hits = history.hits("Is my budget 500 euros?")
    assert [(hit.item_id, hit.needs) for hit in hits[:3]] == [
        ("newer", ()),
        ("asked", ()),
        ("older", ("newer", "asked")),
    ]


@pytest.mark.parametrize(
    ("asked", "answer", "question"),
    [
        ("May we share your address with the courier?", "No.", "Can the courier have my address?"),
        ("Dürfen wir Ihre Adresse weitergeben?", "Nein.", "Habe ich erlaubt, meine Adresse weiterzugeben?"),
        ("Where should we send it?", "To Kirkwall.", "Kirkwall"),
    ],
)
def test_short_answer_travels_with_its_question(new_history, asked, answer, question):
    history = fill(new_history("multilingual"))
    history.message("asked", asked, "s", role=Role.ASSISTANT)
    history.message("answer", answer, "s")
    assert history.recalled(question)[:2] == ["asked", "answer"]
    for hit in history.hits(question):
        assert sum(hit.signals.values()) == pytest.approx(hit.score)
