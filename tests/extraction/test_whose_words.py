import pytest

from memory_graph.memories.speakers import attributed
from tests.support.api import memory_in
from tests.support.model import data_of, fact

EMAIL = (
    "I live in Porto. Can you help me answer this email from a client?\n\nHello,\nMy name is Petra Holm. "
    "I work at Nordfisk. I have two kids. I will send you the contract on Friday.\nRegards\n\nI'm allergic to wool."
)
CALL = {"role": "ASSISTANT", "text": "", "toolCalls": [{"id": "c1", "name": "crm", "arguments": "{}"}]}
RESULT = {"role": "TOOL", "text": "The customer is on the gold plan.", "toolCallId": "c1"}


def said(name, text):
    return {"role": "USER", "name": name, "text": text}


def rejections(user, turn):
    return user.api.node(turn["id"], "extraction { rejections }")["extraction"]["rejections"]


def shown(model):
    return data_of(model.requests["extractor"][-1])


def test_the_rules_take_the_users_words_around_a_pasted_email_and_none_of_its_own(user):
    user.say(EMAIL)

    assert user.facts("text extractedAt { quote }") == [
        {"text": "Lives in Porto.", "extractedAt": {"quote": "I live in Porto"}},
        {"text": "Is allergic to wool.", "extractedAt": {"quote": "I'm allergic to wool"}},
    ]
    assert user.commitments() == {}


def test_a_summary_by_rules_does_not_give_pasted_words_to_the_user(user):
    session = user.session()
    session.say(
        "<context>I want a tandem, and I live in Denver with my family.</context>\nIs this saddle good?"
    )
    session.end()

    assert session.read("summary { text }")["summary"]["text"].startswith("User: Is this saddle good?")


def test_a_promise_in_a_letter_that_the_agent_drafts_is_not_the_agents(user):
    user.say(
        "Help me write to her.",
        "Here is a draft:\n\nDear Petra,\nI will send you the contract tomorrow.\nBest,\nAna",
    )

    assert user.commitments() == {}


def test_a_model_sees_pasted_text_marked_and_may_not_cite_it(modelled_user, model):
    cited = [("Lives in Porto.", [1, 3]), ("Has two kids.", [2]), ("Has two kids in Porto.", [1, 2])]
    model.script("extractor", {"facts": [{"text": text, "sentences": numbers} for text, numbers in cited]})
    turn = modelled_user.say("I live in Porto.\n<doc>I have two kids.</doc>\nThanks.")

    assert [each.get("pasted", False) for each in shown(model)["sentences"]] == [False, True, False, False]
    assert modelled_user.facts("text extractedAt { quote }") == [
        {"text": "Lives in Porto.", "extractedAt": {"quote": "I live in Porto."}}
    ]
    assert rejections(modelled_user, turn) == ["NOT_THE_SPEAKERS_WORDS"] * 2


def test_what_a_manager_pastes_is_taught(agent):
    agent.session("TRAINING").say("<policy>\nRefunds go only through email.\n</policy>")

    assert any("Refunds go only through email" in each["text"] for each in agent.knowledge())


def test_named_speakers_are_different_people(user):
    user.imported(
        said("Ana", "I live in Seville."), said("Bruno", "I live in Porto."), said("Cris", "I live in Porto.")
    )
    user.imported(said("Bruno", "I moved to Lisbon."), at="2024-04-01T12:00:00Z")

    assert user.facts("speaker text status") == [
        {"speaker": "Ana", "text": "Ana: Lives in Seville.", "status": "ACTIVE"},
        {"speaker": "Bruno", "text": "Bruno: Lives in Porto.", "status": "CONTRADICTED"},
        {"speaker": "Cris", "text": "Cris: Lives in Porto.", "status": "ACTIVE"},
        {"speaker": "Bruno", "text": "Bruno: Moved to Lisbon.", "status": "ACTIVE"},
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Designs the user interface.", "Ana: Designs the user interface."),
        ("Runs the user onboarding team.", "Ana: Runs the user onboarding team."),
        ("The user promised to write the user guide.", "Ana promised to write the user guide."),
        ("The user's sister visits the user on Sundays.", "Ana's sister visits Ana on Sundays."),
        ("El perro del usuario se llama Rex.", "El perro de Ana se llama Rex."),
    ],
)
def test_a_speakers_name_replaces_the_user_but_not_in_a_term(text, named):
    assert attributed(text, "Ana") == named


def test_one_named_user_keeps_plain_facts_which_only_they_can_change_in_a_group(user):
    user.imported(said("Ana", "I live in Seville."), {"role": "ASSISTANT", "name": "Bot", "text": "Nice."})
    user.imported(said("Bruno", "I live in Porto."), said("Ana", "Hi."), at="2024-04-01T12:00:00Z")
    assert user.statuses() == {"Lives in Seville.": "ACTIVE", "Bruno: Lives in Porto.": "ACTIVE"}

    user.imported(said("ana", "I moved to Lugo."), at="2024-05-01T12:00:00Z")
    assert user.statuses()["Lives in Seville."] == "CONTRADICTED"


def test_the_first_speakers_facts_get_their_name_when_a_second_joins(serve):
    api = serve(chat=True, extraction_model="rules")
    user = (agent := api.agent()).user()
    history = []
    for name, text in ("Ana", "I live in Seville."), ("Bruno", "Hello all."), ("Bruno", "I live in Porto."):
        history.append({"role": "user", "name": name, "content": text})
        answer = api.http.post(
            "/v1/chat/completions", json={"model": agent.id, "user": "ana", "messages": history}
        )
        history.append({"role": "assistant", "content": answer.json()["choices"][0]["message"]["content"]})
        agent.settle()

    assert user.statuses() == {"Ana: Lives in Seville.": "ACTIVE", "Bruno: Lives in Porto.": "ACTIVE"}


def test_a_model_is_told_who_speaks_and_cannot_set_one_against_another(modelled_user, model):
    model.script("extractor", fact("Lives in Seville."), fact("Bruno lives in Porto.", conflicts_with=[1]))
    modelled_user.imported(said("Ana", "I live in Seville."), said("Bruno", "I live in Porto."))

    assert (shown(model)["sentences"][0]["name"], shown(model)["known"]) == ("Bruno", [])
    assert modelled_user.statuses() == {"Ana: Lives in Seville.": "ACTIVE", "Bruno lives in Porto.": "ACTIVE"}


def test_a_trusted_tools_result_is_evidence_and_the_fact_says_so(modelled_user, model):
    user = modelled_user
    agent = user.api.do(
        "agentUpdate", "agent { trustedTools }", id=user.agent.id, input={"trustedTools": [" crm"]}
    )
    model.script("extractor", fact("Is on the gold plan.", 1, 2))
    user.session().say("Which plan am I on?", "Gold.", steps=[CALL, RESULT])

    assert agent == {"trustedTools": ["crm"]}
    assert shown(model)["sentences"][1] == {"n": 2, "speaker": "tool", "name": "crm", "text": RESULT["text"]}
    assert user.facts("text extractedAt { role tool quote }") == [
        {
            "text": "Is on the gold plan.",
            "extractedAt": {"role": "TOOL", "tool": "crm", "quote": RESULT["text"]},
        }
    ]
    assert "from a tool] Is on the gold plan." in memory_in(user.ask("Hello")["manifest"]["messages"])


def test_another_tool_is_no_evidence_whatever_its_result_calls_itself(modelled_user, model):
    user = modelled_user
    user.api.do("agentUpdate", "agent { id }", id=user.agent.id, input={"trustedTools": ["billing"]})
    model.script("extractor", fact("Is on the gold plan.", 2))
    user.session().say("Which plan am I on?", "Gold.", steps=[CALL, RESULT | {"name": "billing"}])

    assert [each["speaker"] for each in shown(model)["sentences"]] == ["user", "assistant"]
    assert user.facts() == []


@pytest.mark.parametrize(
    ("names", "field"), [(["crm", " "], "trustedTools.1"), (["a"] * 201, "trustedTools")]
)
def test_bad_tool_names_are_refused(api, agent, names, field):
    assert api.refusal("agentUpdate", id=agent.id, input={"trustedTools": names})["field"] == field


@pytest.mark.parametrize(
    ("text", "quote", "outcome", "role"),
    [
        ("Has two kids.", "I have two kids.", "REJECTED", "USER"),
        ("Lives in Porto.", "I live in Porto.", "KEPT", "USER"),
        ("Is on the gold plan.", RESULT["text"], "KEPT", "TOOL"),
    ],
)
def test_a_proposed_fact_may_cite_the_user_or_a_trusted_tool_but_not_pasted_text(
    api, text, quote, outcome, role
):
    turn = api.agent(trustedTools=["crm"]).user().session().say(EMAIL, steps=[CALL, RESULT])
    proposed = {"turnId": turn["id"], "text": text, "quote": quote}

    claim = api.do("factPropose", "claim { outcome source { role } }", input=proposed)
    assert claim == {"outcome": outcome, "source": {"role": role}}


def test_pasted_text_does_not_bear_out_a_claim_that_cites_the_words_beside_it(api, user):
    turn = user.say('She wrote "I have two kids and a dog" yesterday evening.')
    proposed = {"turnId": turn["id"], "text": "Has two kids.", "quote": "yesterday evening"}

    assert api.do("factPropose", "claim { fact { id } }", input=proposed) == {"fact": None}
