from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import injected, prompt_text
from tests.support.model import Reply, data_of, fact

LESSONS = {
    "en": (
        "we are shut on public holidays and refunds go only through email, not by phone",
        ["We are shut on public holidays.", "Refunds go only through email, not by phone."],
        "Can I get a refund by phone?",
        "email",
    ),
    "es": (
        "cerramos los días festivos y los reembolsos se tramitan solo por correo, no por teléfono",
        ["Cerramos los días festivos.", "Los reembolsos se tramitan solo por correo, no por teléfono."],
        "¿Puedo pedir un reembolso por teléfono?",
        "correo",
    ),
}


def reads_its_notes(request):
    """Answers with the note on refunds, if its prompt has one."""
    lines = request["messages"][0]["content"].splitlines()
    return next((line for line in lines if line.startswith(("- Refunds", "- Los reembolsos"))), "No idea.")


@pytest.mark.parametrize("by_model", [True, False], ids=["model", "rules"])
@pytest.mark.parametrize("language", LESSONS)
def test_one_sentence_teaches_two_policies_that_a_test_session_then_uses(serve, model, language, by_model):
    taught, notes, question, answer = LESSONS[language]
    agent = serve(chat=True, extractor=by_model).agent()
    model.script("extractor", {"facts": [{"text": note, "sentences": [1]} for note in notes]})
    model.usual["chat"] = reads_its_notes
    assert agent.session("TEST").chat(question)["reply"] == {"text": "No idea."}

    confirmation = agent.session("TRAINING").chat(taught)

    assert sorted(injected(confirmation, "AGENT_KNOWLEDGE")) == sorted(notes)
    assert "the first 2 of the notes" in prompt_text(confirmation)
    provenance = "LLM_GENERATED" if by_model else "RULE_EXTRACTED"
    assert agent.knowledge("text notedByAgent provenance extractedAt { turn { id } }") == [
        {
            "text": note,
            "notedByAgent": True,
            "provenance": provenance,
            "extractedAt": {"turn": {"id": confirmation["id"]}},
        }
        for note in notes
    ]
    asked = agent.session("TEST").chat(question)
    assert answer in asked["reply"]["text"]
    assert (asked["manifest"]["factCount"], asked["manifest"]["l3"]) == (0, {"pinnedFactIds": []})
    assert len(model.requests["extractor"]) == by_model


def test_a_correction_supersedes_even_a_builders_note_and_leaves_the_rest(agent):
    agent.add_fact("Returns are accepted for 30 days.")
    agent.add_fact("We sell tents.")
    agent.session("TRAINING").say("Actually, returns are accepted for 14 days.")

    assert agent.knowledge("text status notedByAgent") == [
        {"text": "Returns are accepted for 30 days.", "status": "CONTRADICTED", "notedByAgent": False},
        {"text": "We sell tents.", "status": "ACTIVE", "notedByAgent": False},
        {"text": "Returns are accepted for 14 days.", "status": "ACTIVE", "notedByAgent": True},
    ]
    assert "30 days" not in prompt_text(agent.session("TEST").prepare("How long do I have?"))


def test_a_bare_correction_replaces_the_value_of_the_note_before(agent):
    training = agent.session("TRAINING")
    for said in ("Fittings cost 45 euros", "Sorry, I meant 65", "No wait, 55"):
        training.say(said)

    assert agent.knowledge("text status") == [
        {"text": "Fittings cost 45 euros.", "status": "CONTRADICTED"},
        {"text": "Fittings cost 65 euros.", "status": "CONTRADICTED"},
        {"text": "Fittings cost 55 euros.", "status": "ACTIVE"},
    ]


def test_a_models_correction_supersedes(serve, model):
    agent = serve(extractor=True).agent()
    agent.add_fact("Returns are accepted for 30 days.")
    model.script(
        "extractor",
        lambda r: fact("Returns are accepted for 14 days.", conflicts_with=[data_of(r)["known"][0]["n"]]),
    )
    agent.session("TRAINING").say("make returns 14 days")

    assert [each["status"] for each in agent.knowledge()] == ["CONTRADICTED", "ACTIVE"]


def test_a_question_teaches_nothing_and_the_model_is_told_so(api, agent):
    turn = agent.session("TRAINING").prepare("Do you know our opening hours?")

    assert agent.knowledge() == []
    assert "Nothing was saved" in prompt_text(turn)
    assert api.node(turn["id"], "extraction { state outcome }") == {
        "extraction": {"state": "DONE", "outcome": "NOTHING_TO_REMEMBER"}
    }


def test_nothing_is_confirmed_that_could_not_be_saved_and_a_retry_saves_it(serve, model):
    api = serve(chat=True, extractor=True)
    agent = api.agent()
    session = agent.session("TRAINING")
    model.script("extractor", Reply(status=500), fact("Delivery is free."))

    assert api.refusal("chat", input=session.input("Delivery is free."))["code"] == "MODEL_FAILED"
    assert (model.requests["chat"], agent.knowledge()) == ([], [])
    assert session.chat("Delivery is free.")["index"] == 1
    assert agent.knowledge("text") == [{"text": "Delivery is free."}]
    assert session.read("verify { intact }") == {"verify": {"intact": True}}


def test_repeats_of_a_lesson_in_flight_share_its_result(serve, model):
    session = serve(chat=True, extractor=True).agent().session("TRAINING")
    model.usual["extractor"] = fact("Delivery is free.")
    with ThreadPoolExecutor(3) as pool:
        turns = list(pool.map(lambda _: session.chat("Delivery is free.", idempotencyKey="k"), range(3)))

    assert turns == [turns[0]] * 3
    assert (len(model.requests["extractor"]), len(model.requests["chat"])) == (1, 1)


def test_each_mode_writes_only_where_it_may(agent, user):
    said = "I live in Quito. Delivery is free."
    user.session("TEST").say(said)
    assert (user.facts(), agent.knowledge()) == ([], [])

    user.say(said)
    assert (list(user.statuses()), agent.knowledge()) == (["Lives in Quito."], [])

    before = user.facts()
    turn = user.session("TRAINING").say("Delivery is free.")
    assert (user.facts(), injected(turn)) == (before, ["Delivery is free."])
    assert "Delivery is free" not in prompt_text(agent.api.agent().session("TEST").prepare("Hello"))


def test_a_secret_is_learned_only_on_a_plain_instruction(agent):
    session = agent.session("TRAINING")
    session.say("The admin password is Tr0ub4dor&3.")
    assert agent.knowledge() == []

    session.say("Save this password: the guest wifi password is Sprock3t!9.")
    assert "Sprock3t!9" in agent.knowledge()[0]["text"]
    assert agent.add_fact("The till's PIN is 4821.", allowSecret=True)["text"] == "The till's PIN is 4821."
