import json

import pytest

from tests.support.model import Reply, data_of, fact

JOB = "extraction { state outcome attempts error rejections tokensUsed }"


@pytest.fixture
def user(modelled_user):
    return modelled_user


def job_of(user, turn):
    return user.api.node(turn["id"], JOB)["extraction"]


def test_one_call_gives_facts_whose_spans_come_from_code(user, model):
    model.script("extractor", fact("Lives in Quito.", 2, tags=["Home"], confirmed=False))
    turn = user.say("Hi 👋! I moved to Quito. Do you deliver?")

    assert user.facts("text provenance confidence tags extractor extractorVersion extractedAt { quote }") == [
        {
            "text": "Lives in Quito.",
            "provenance": "LLM_GENERATED",
            "confidence": "INFERRED",
            "tags": ["home"],
            "extractor": "openai/extractor",
            "extractorVersion": "facts-3",
            "extractedAt": {"quote": "I moved to Quito."},
        }
    ]
    assert len(model.requests["extractor"]) == 1
    assert job_of(user, turn)["tokensUsed"] == 42


@pytest.mark.parametrize(
    "wrapped",
    [
        "Sure! Here you go:\n```json\n%s\n```\nHope that helps :}",
        "I used the {facts} format.\n%s",
        '<think>{"facts": []}</think>%s',
    ],
)
def test_json_is_recovered_from_chatter(user, model, wrapped):
    model.script("extractor", wrapped % json.dumps(fact("Lives in Quito.")))
    user.say("I live in Quito.")

    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


@pytest.mark.parametrize(
    "broken",
    [
        '{"facts": [{"text": "Lives in Qui',
        '{"facts": [{"text": "Lives in Quito.", "sentences": [1]}, {"text": "Has a',
        "There is nothing to say.",
        '{"answer": 42}',
    ],
)
def test_an_unusable_reply_is_retried_and_then_fails_visibly(user, model, broken):
    model.usual["extractor"] = broken
    job = job_of(user, user.say("I live in Quito."))

    assert (job["state"], job["outcome"], job["attempts"]) == ("FAILED", None, 3)
    assert "JSON" in job["error"]
    assert user.agent.read("failedJobCount") == {"failedJobCount": 1}
    assert user.facts() == []


def test_a_retry_that_succeeds_clears_the_error(user, model):
    model.script("extractor", Reply(status=500), fact("Lives in Quito."))
    job = job_of(user, user.say("I live in Quito."))

    assert (job["state"], job["attempts"], job["error"]) == ("DONE", 2, None)


@pytest.mark.parametrize(
    ("message", "reply", "proposed", "reason"),
    [
        ("Hi! Any tents?", "Yes.", fact("Hi!"), "UNSUPPORTED"),
        ("Hi", "Which brand?", {"commitments": [{"text": "Which brand?", "sentences": [2]}]}, "UNSUPPORTED"),
        (
            "Hi",
            "Tents are on sale.",
            {"commitments": [{"text": "Tents are on sale.", "sentences": [2]}]},
            "UNSUPPORTED",
        ),
        ("ok thanks", "Bye.", fact("Is 34 years old."), "UNSUPPORTED"),
        ("I'm getting old.", "Aren't we all.", fact("Is 34 years old."), "UNSUPPORTED"),
        ("Maybe.", "Try a standing desk.", fact("Uses a standing desk.", 2), "NOT_THE_SPEAKERS_WORDS"),
        ("Maybe.", "Try a standing desk.", fact("Uses a standing desk.", 1, 2), "UNSUPPORTED"),
        ("I live in Quito.", "Noted.", fact("Lives in Quito.", 9), "NO_EVIDENCE"),
        ("Vivo en Quito.", "Anotado.", fact("Lives in Lima."), "UNSUPPORTED"),
        ("I live in Quito.", "Noted.", {"facts": ["Lives in Quito."]}, "MALFORMED"),
        ("I live in Quito.", "Noted.", fact("Lives in Quito. " * 40), "MALFORMED"),
    ],
)
def test_a_candidate_without_valid_evidence_is_rejected_and_counted(
    user, model, message, reply, proposed, reason
):
    model.script("extractor", proposed)
    job = job_of(user, user.say(message, reply))

    assert user.facts() == []
    assert (job["outcome"], job["rejections"]) == ("NOTHING_TO_REMEMBER", [reason])


def test_a_short_answer_to_the_agents_question_is_evidence(user, model):
    session = user.session()
    session.say("I need boots.", "What is your shoe size?")
    model.script("extractor", fact("Wears shoe size 42."))
    session.say("42")

    assert user.statuses() == {"Wears shoe size 42.": "ACTIVE"}


def test_tool_output_is_not_shown_as_something_said(user, model):
    steps = [
        {"role": "ASSISTANT", "toolCalls": [{"id": "c", "name": "crm"}]},
        {"role": "TOOL", "toolCallId": "c", "text": "I live in Paris."},
    ]
    user.session().say("Look me up.", "Found you.", steps=steps)

    assert "Paris" not in str(model.requests["extractor"])


def test_echoes_of_an_injected_fact_do_not_strengthen_it(user, model):
    model.script("extractor", fact("Is allergic to wool.", confirmed=False))
    user.say("Wool gives me a rash, I'm allergic to it.")
    before, session = user.facts(), user.session()
    assert [(each["text"], each["confidence"]) for each in before] == [("Is allergic to wool.", "INFERRED")]
    for n, message in enumerate(["Go on.", "And without wool?", "Wool it is not, then.", "ok"] * 5):
        model.script("extractor", fact("Is allergic to wool.", 1 + n // 4 % 2, repeats=1 if n % 3 else None))
        session.say(message, "You are allergic to wool.")

    assert user.facts() == before


def test_the_models_repeats_and_conflicts_are_applied_and_checked(user, model):
    def about(text, known, relation):
        def reply(request):
            [n] = [each["n"] for each in data_of(request)["known"] if each["text"] == known]
            return fact(text, **{relation: n})

        return reply

    model.script("extractor", fact("Lives in Lima."), fact("Plays the cello."))
    user.say("I live in Lima.")
    user.say("I play the cello.")
    model.script(
        "extractor",
        about("Is a cello player.", "Plays the cello.", "repeats"),
        about("Lives in Quito.", "Lives in Lima.", "conflicts_with"),
        about("Is allergic to peanuts.", "Plays the cello.", "conflicts_with"),
    )
    for message in ("I'm a cello player.", "I moved to Quito.", "I'm allergic to peanuts."):
        user.say(message)

    assert [(f["text"], f["status"], f["sources"]["totalCount"]) for f in user.facts()] == [
        ("Lives in Lima.", "CONTRADICTED", 1),
        ("Plays the cello.", "ACTIVE", 2),
        ("Lives in Quito.", "ACTIVE", 1),
        ("Is allergic to peanuts.", "ACTIVE", 1),
    ]


def test_a_relative_date_that_the_model_left_is_resolved(user, model):
    model.script("extractor", fact("Firmó el alquiler ayer."))
    user.imported("Ayer firmé el alquiler")

    assert list(user.statuses()) == ["Firmó el alquiler el 2024-03-09."]


def test_a_model_opens_and_closes_a_commitment(user, model):
    promise = {"text": "The assistant will email the invoice.", "sentences": [2]}
    model.script(
        "extractor",
        {"commitments": [promise]},
        {"closed": [{"commitment": 1, "state": "ABANDONED", "sentences": [1]}]},
    )
    user.say("Invoice, please.", "I'll email the invoice.")
    user.say("Forget the invoice.")

    assert user.read("commitments { nodes { state promisedBy closedBy { quote } } }")["commitments"][
        "nodes"
    ] == [{"state": "ABANDONED", "promisedBy": "ASSISTANT", "closedBy": {"quote": "Forget the invoice."}}]


def test_a_closing_that_names_a_fact_is_no_claim(user, model):
    closing = {"closed": [{"commitment": 1, "state": "DONE", "sentences": [1]}]}
    model.script("extractor", fact("Lives in Quito."), closing)
    user.say("I live in Quito.")
    turn = user.say("That is done now.")

    assert user.api.node(turn["id"], "claims { text }")["claims"] == []


def test_odd_characters_from_the_model_are_just_text(user, model):
    model.script("extractor", fact("Lives in Quito \x00 <|endoftext|> \ud83d"))
    user.say("I live in Quito.")

    assert list(user.statuses()) == ["Lives in Quito \x00 <|endoftext|> \ufffd"]


def test_a_sentence_that_the_model_only_copied_is_put_in_the_third_person(user, model):
    model.script("extractor", fact("I'm allergic to wool.", 2))
    user.say("Hi! I'm allergic to wool.")

    assert list(user.statuses()) == ["Is allergic to wool."]
