"""The real model's verdicts. Its accuracy is a benchmark's to measure; these hold each kind of mistake."""

import asyncio
from datetime import UTC, date, datetime

import pytest

from memory_graph.data_folder import cache_dir
from memory_graph.entailment.claims import ClaimEvidence, check_claim, check_closing, check_promise
from memory_graph.entailment.framing import Words, of_a_fact
from memory_graph.entailment.judging import Entailment
from memory_graph.extraction.checking import evidence_of
from memory_graph.extraction.exchange import Exchange
from memory_graph.model.errors import ModelError
from memory_graph.model.vocabulary import CommitmentState, Role
from memory_graph.rules.candidates import Span, Utterance

TODAY = date(2026, 12, 29)


def verdict(claim, said, before="", by=Role.USER, check=check_claim, **more):
    evidence = ClaimEvidence(Words(said, before, by), TODAY, **more)
    return asyncio.run(check(Entailment(cache_dir()), claim, evidence))


@pytest.mark.parametrize(
    ("before", "said", "right", "wrong"),
    [
        (
            "",
            "I'm not allergic to penicillin.",
            "Is not allergic to penicillin.",
            "Is allergic to penicillin.",
        ),
        ("", "My uncle keeps bees.", "Their uncle keeps bees.", "Keeps bees."),
        ("", "I used to drive a tram.", "Used to drive a tram.", "Drives a tram."),
        ("", "I wish I had a sauna.", "Would like to have a sauna.", "Has a sauna."),
        ("", "I'm a florist. Am I covered for theft?", "Is a florist.", "Is covered for theft."),
        ("", "I have a parrot.", "Has a parrot.", "Has a green parrot called Nero."),
        (
            "",
            "My budget is two thousand euros.",
            "Has a budget of 2,000 euros.",
            "Has a budget of 200 euros.",
        ),
        ("", "I take 1.5 mg a day.", "Takes 1.5 mg a day.", "Takes 15 mg a day."),
        ("", "Ich ziehe übermorgen um.", "Zieht am 2026-12-31 um.", "Zieht am 2026-12-30 um."),
        ("What's your shoe size?", "44", "Wears shoe size 44.", "Is 44 years old."),
        ("¿Tienes garaje?", "No", "No tiene garaje.", "Tiene garaje."),
        ("", "猫を飼っています。", "猫を飼っている。", "犬を飼っている。"),
    ],
)
def test_the_right_reading_is_kept_and_the_wrong_one_is_not(before, said, right, wrong):
    assert verdict(right, said, before).outcome == "KEPT"
    assert verdict(wrong, said, before).outcome != "KEPT"


def test_the_opposite_is_rejected_and_a_value_that_was_not_said_is_named():
    assert verdict("Is allergic to penicillin.", "I'm not allergic to penicillin.").outcome == "REJECTED"
    assert verdict("Flies to Oslo on 2027-02-11.", "I'm flying to Oslo.") == (
        "HELD",
        "Its quote does not give 2027-02-11.",
        None,
    )


@pytest.mark.parametrize(
    ("record", "right", "wrong"),
    [
        ('{"name": "Ana Ruiz", "city": "Porto"}', "Lives in Porto.", "Lives in Lisbon."),
        ('{"customer": {"allergies": ["peanuts", "soy"]}}', "Is allergic to soy.", "Is allergic to milk."),
        ('  "shoe_size": 44,', "Wears shoe size 44.", "Is 44 years old."),
    ],
)
def test_a_trusted_tools_json_is_read_field_by_field(record, right, wrong):
    assert verdict(right, record, by=Role.TOOL).outcome == "KEPT"
    assert verdict(wrong, record, by=Role.TOOL).outcome != "KEPT"


@pytest.mark.parametrize("said", ["Where is my parcel?", "Go on.", "Hmm."])
def test_what_only_the_agent_said_is_not_the_users(said):
    assert verdict("Is on the Gold plan.", said, "You are on the Gold plan.").outcome != "KEPT"
    assert verdict("Is allergic to wool.", said, "You are allergic to wool. Anything else?").outcome != "KEPT"


def test_the_user_may_say_again_what_the_agent_said():
    assert verdict("Is on the Gold plan.", "Yes, I'm on Gold.", "You are on the Gold plan.").outcome == "KEPT"


def test_earlier_words_may_say_who_is_meant_and_may_not_stand_in_for_the_quote():
    background = "My daughter Ines is seven."
    assert (
        verdict("Their daughter Ines has asthma.", "She has asthma.", background=background).outcome == "KEPT"
    )
    assert verdict("Their daughter Ines is seven.", "It is raining.", background=background) == (
        "HELD",
        "It rests on earlier words, and not on its quote.",
        None,
    )


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("I'll email you the invoice.", True),
        ("I can't email you the invoice.", False),
        ("Invoices are blue.", False),
    ],
)
def test_a_promise_needs_an_undertaking(said, kept):
    found = verdict(
        "The assistant promised to email the invoice.", said, by=Role.ASSISTANT, check=check_promise
    )
    assert (found.outcome == "KEPT") == kept


@pytest.mark.parametrize(
    ("said", "closed_as"),
    [
        ("I've sent you the invoice.", ["DONE"]),
        ("I won't be sending the invoice after all.", ["ABANDONED"]),
        ("I'll send it later.", []),
    ],
)
def test_a_closing_needs_words_that_show_it(said, closed_as):
    def closes(state):
        promise, words = "The assistant promised to send the invoice.", Words(said, by=Role.ASSISTANT)
        return asyncio.run(check_closing(Entailment(cache_dir()), promise, state, words)).outcome == "KEPT"

    assert [
        state for state in (CommitmentState.DONE, CommitmentState.ABANDONED) if closes(state)
    ] == closed_as


@pytest.mark.parametrize(("refunded", "outcome"), [("€150", "KEPT"), ("15 euros", "HELD")])
def test_a_closing_needs_the_amount_that_was_promised(refunded, outcome):
    promise = "The assistant promised to refund 150 euros within 2 days."
    words = Words(f"I refunded {refunded} to your card 5 minutes ago.", by=Role.ASSISTANT)
    closing = check_closing(Entailment(cache_dir()), promise, CommitmentState.DONE, words)
    assert asyncio.run(closing).outcome == outcome


def test_a_fact_that_has_the_word_user_is_put_to_the_model_as_it_reads():
    assert of_a_fact(Words("Hi"), "Is a wheelchair user.")[1] == "The user is a wheelchair user."


def test_what_another_speaker_said_is_not_this_ones_background():
    at = datetime(2026, 12, 29, tzinfo=UTC)
    anas = Utterance("first", Role.USER, "My daughter Ines is seven.", at, "Ana")

    def background(speaker):
        said = Utterance("second", Role.USER, "She has asthma.", at, speaker)
        exchange = Exchange({"second": said}, [anas], [], None, {"first": [], "second": []})
        return evidence_of(Span("second", 0, len(said.text)), exchange).background

    assert (background("Ana"), background("Bruno")) == (anas.text, "")


def test_texts_past_the_models_length_are_cut():
    judgement = asyncio.run(
        Entailment(cache_dir()).judge_one("I have a dog. " * 2000 + "\ud83d", "I have a dog.")
    )
    assert judgement.entails > judgement.contradicts


def test_a_model_that_cannot_be_stored_is_an_error_that_says_why(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match=r"Could not write the .* entailment model"):
        asyncio.run(Entailment(tmp_path / "file").load())
