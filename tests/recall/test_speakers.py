"""Whose words a query is about: names, nicknames and greetings."""

import pytest

from memory_graph.model.vocabulary import Role
from memory_graph.ranking.view import View
from memory_graph.ranking.weights import WEIGHTS


def test_named_speaker_is_preferred_unless_merely_addressed(history):
    history.message("ana", "I love hiking.", speaker="Ana Ruiz")
    history.message("max", "I love hiking.", speaker="Max", role=Role.ASSISTANT)
    assert history.recalled("Does Ana like hiking?") == ["ana", "max"]
    assert history.recalled("Does Max like hiking?") == ["max", "ana"]
    assert history.recalled("Hi Max, do I like hiking?") == ["ana", "max"]
    assert history.recalled("Thanks, Max!") == []


def chat_with_greetings(history, greetings):
    history.message("own", "I love hiking.", speaker="kt_92")
    history.message("friend", "I love hiking.", speaker="Max", role=Role.ASSISTANT)
    for number, text in enumerate(greetings):
        history.message(f"greeting {number}", text, speaker="Max", role=Role.ASSISTANT)


@pytest.mark.parametrize(
    "greetings",
    [("Hi Kate!", "Thank you Kate.", "Hey, Kate"), ("¡Hola, Kate!", "Gracias, Kate.", "Hola Kate")],
)
def test_a_speaker_goes_by_the_name_that_the_other_greets_them_with(history, greetings):
    chat_with_greetings(history, greetings)
    speaker = {hit.item_id: hit.signals.get("speaker", 0) for hit in history.hits("Does Kate like hiking?")}

    assert history.recalled("Does Kate like hiking?") == ["own", "friend"]
    assert speaker["own"] == WEIGHTS["speaker"]
    assert not speaker["friend"]


def test_a_name_needs_three_greetings_that_are_still_in_sight(history):
    chat_with_greetings(history, ["Hi Kate!"] * 3)
    history.index.remove("greeting 0")

    assert View.of(history.index, None).speakers().keys() == {"kt_92", "Max"}


def test_a_greeting_by_name_is_small_talk_but_not_what_follows_one(history):
    chat_with_greetings(
        history, ["Thank you Kate, I really appreciate it!", "Thanks, Kate. Tuesday is fine."]
    )

    assert {id for id in history.recalled("What did Max tell Kate?") if "greeting" in id} == {"greeting 1"}
