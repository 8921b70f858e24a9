"""A change replaces the old fact whichever engine or route brings it, with or without a shared word."""

import pytest

from tests.mcp_server.test_mcp import call
from tests.support.model import fact


def in_force(user):
    return [text for text, status in user.statuses().items() if status == "ACTIVE"]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("I'm vegetarian.", "I've started eating meat again."),
        (
            "I'm allergic to walnuts.",
            "That was my brother typing earlier. He is the one with the walnut allergy, not me.",
        ),
        ("Tengo un perro.", "Mi perro murió la semana pasada."),
    ],
)
def test_words_that_the_rules_cannot_read_still_end_a_fact(user, first, later):
    user.say(first)
    [old] = user.facts("id")
    user.say(later)

    ended = user.api.node(old["id"], "status supersededBy { status extractedAt { quote } }")
    assert ended["status"] == "CONTRADICTED"
    assert ended["supersededBy"]["status"] == "ACTIVE"
    assert ended["supersededBy"]["extractedAt"]["quote"] in later


@pytest.mark.parametrize(
    "later",
    [
        "My brother eats a lot of meat.",
        "Do you have anything that is not vegetarian?",
        "I tried a vegetarian curry.",
    ],
)
def test_talk_on_the_same_subject_ends_nothing(user, later):
    user.say("I'm vegetarian.")
    user.say(later)

    assert user.statuses()["Is vegetarian."] == "ACTIVE"


@pytest.mark.parametrize("named", [[1], []])
def test_a_models_fact_replaces_one_that_shares_no_word_whether_or_not_it_says_so(
    modelled_user, model, named
):
    model.script("extractor", fact("Is single."), fact("Got married last summer.", conflicts_with=named))
    modelled_user.say("I'm single.")
    modelled_user.say("I got married last summer.")

    assert modelled_user.statuses() == {"Is single.": "CONTRADICTED", "Got married last summer.": "ACTIVE"}


def test_a_conflict_that_only_the_extractor_sees_keeps_both_and_flags_them(modelled_user, model):
    model.script("extractor", fact("Plays the flute."), fact("Plays the drums.", conflicts_with=[1]))
    modelled_user.say("I play the flute.")
    modelled_user.say("I play the drums.")

    assert sorted(in_force(modelled_user)) == ["Plays the drums.", "Plays the flute."]
    assert [each["text"] for each in modelled_user.agent.reviews()] == ["Plays the drums."]


def test_an_older_fact_that_is_extracted_late_is_the_one_that_ends(modelled_user, model):
    model.script("extractor", fact("Sold the boat."), fact("Owns a boat."))
    modelled_user.say("I sold the boat.")
    modelled_user.imported("I own a boat.")

    assert in_force(modelled_user) == ["Sold the boat."]


def test_over_mcp_the_opposite_replaces_and_a_neighbour_does_not(api, agent, user):
    texts = [
        "Weekend delivery to the office is allowed",
        "Weekend delivery to the cabin is allowed",
        "Weekend delivery to the office is not allowed",
    ]
    for text in texts:
        call(api.with_key("RUNTIME", agent), "remember", text=text, user=user.external_id)

    assert [user.statuses()[text] for text in texts] == ["CONTRADICTED", "ACTIVE", "ACTIVE"]


def test_a_models_two_tastes_both_stay_however_strange_their_names(modelled_user, model):
    names = ["zqbcdfghjklx", "zqmmnpbbcdfx", "zqwvtsrpnmlx", "zqhjhjkkdtbx"]
    for name in names:
        model.script("extractor", fact(f"Loves {name}."))
        modelled_user.say(f"I love {name}.")

    assert modelled_user.statuses() == {f"Loves {name}.": "ACTIVE" for name in names}
    assert modelled_user.agent.reviews() == []


def test_a_correction_that_ends_one_policy_flags_no_other_that_merely_has_a_number(agent):
    agent.add_fact(
        "Unused items can be returned within 60 days, and the refund goes to the original payment method."
    )
    agent.add_fact("Items can be held for up to seven days with no deposit.")
    agent.session("TRAINING").say("Correction: items can be held for up to ten days with no deposit.")

    assert [each["status"] for each in agent.knowledge()] == ["ACTIVE", "CONTRADICTED", "ACTIVE"]
    assert agent.reviews() == []
