"""A prompt says each thing once."""

import pytest

from tests.support.api import injected, memory_in
from tests.support.model import fact


@pytest.mark.parametrize(
    ("said", "asked", "word"),
    [
        ("Hi, I live in Quito.", "Where do I live?", "Quito"),
        ("Soy alérgica al sésamo.", "¿A qué soy alérgica?", "sésamo"),
        ("From now on, call me Robin.", "What did I ask you to call me?", "Robin"),
    ],
)
def test_with_no_model_a_fact_is_in_the_prompt_once(user, said, asked, word):
    user.imported(said, "Noted.")
    turn = user.ask(asked)

    assert memory_in(turn["manifest"]["messages"]).count(word) == 1
    assert injected(turn) == [user.facts()[0]["text"]]


def test_the_manifest_and_why_not_say_what_was_a_repeat(api, user):
    user.imported("I live in Quito.", "Noted.")
    trajectory = user.read("trajectory { id }")["trajectory"]["id"]
    read = api.node(
        user.ask("Do I live in Quito?")["id"],
        f'manifest {{ exclusions {{ reason item {{ __typename }} }} }} whyNot(memoryId: "{trajectory}") {{ verdict }}',
    )

    assert {(each["item"]["__typename"], each["reason"]) for each in read["manifest"]["exclusions"]} == {
        (kind, "REPEATED") for kind in ("Trajectory", "SessionSummary", "Message")
    }
    assert read["whyNot"] == {"verdict": "REPEATED"}


def test_a_recalled_fact_stands_for_its_excerpt_too(serve):
    user = serve(core_fact_tokens=0).agent().user()
    user.say("I live in Quito.")

    assert injected(user.ask("Do I live in Quito?"), "RECALLED") == ["Lives in Quito."]


def test_an_excerpt_that_says_more_than_its_fact_is_sent(serve, model):
    said = "I live in Quito, above the old tram depot."
    model.usual["extractor"] = fact("Lives in Quito.")
    user = serve(extractor=True).agent().user()
    user.say(said)

    assert injected(user.ask("Where in Quito do I live?")) == ["Lives in Quito.", said]


def test_a_long_summary_of_quotes_gives_the_users_words_that_no_fact_says(user):
    advice = (
        "A wider tyre at a lower pressure will soak up far more of the rattle than any padded glove could."
    )
    user.imported(
        "I live in Quito.",
        "Lovely.",
        "The cobbles shake my bike apart.",
        advice,
        "Which rims take 45 mm?",
        advice,
    )

    assert injected(user.ask("Hello"), "SESSION_SUMMARY") == [
        "User: The cobbles shake my bike apart. User: Which rims take 45 mm?"
    ]


@pytest.mark.parametrize(
    ("reply", "kept"), [("Thanks for telling me.", False), ("Thanks, wider tyres will help.", True)]
)
def test_a_summary_leaves_out_a_reply_that_only_thanks(user, reply, kept):
    said = "The cobbles shake my bike apart."
    user.imported(said, reply)

    assert injected(user.ask("Hello"), "SESSION_SUMMARY") == [f"User: {said}" + f" Assistant: {reply}" * kept]


@pytest.mark.parametrize(
    ("opening", "kept"),
    [
        ("The cobbles shake my bike apart.", True),
        ("I live in Quito.", False),
        ("The cobbles " + "shake it, rattle it, " * 8 + "and break it.", False),
    ],
)
def test_a_summary_gives_a_short_answer_only_with_its_question(user, opening, kept):
    user.imported(opening, "Who may hold the parcel?", "Only the courier.", "Noted.")
    summary = " ".join(injected(user.ask("Hello"), "SESSION_SUMMARY"))

    assert ("parcel" in summary, "courier" in summary) == (kept, kept)


def test_a_summary_keeps_a_question_that_looks_like_an_imitation_only_for_its_label(user):
    user.imported("The cobbles shake my bike apart.", "May we share your address?", "Only with the courier.")

    assert "Assistant: May we share your address?" in injected(user.ask("Hello"), "SESSION_SUMMARY")[0]
