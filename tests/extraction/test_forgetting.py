import pytest

from tests.support.api import memory_in
from tests.support.model import Reply, data_of, fact

EARLY, MIDDLE, LATE = (f"2024-0{month}-10T12:00:00Z" for month in (1, 2, 3))
FORGET = "Please forget that I have diabetes."


def deleted(user):
    """Each deleted fact's text, with the words that asked for it."""
    rows = user.facts("text history { reason { quote } }", "deleted: true")
    return {
        row["text"]: [step["reason"]["quote"] for step in row["history"] if step["reason"]] for row in rows
    }


def remembered(user, question):
    """All of memory that a new session's prompt holds."""
    user.agent.settle()
    return memory_in(user.ask(question)["manifest"]["messages"]).lower()


def forgets(*sentences, **more):
    return {"forget": [{"sentences": list(sentences), **more}]}


def test_forgetting_deletes_that_fact_alone_with_the_words_as_its_reason(agent, user):
    other = agent.user("bea")
    other.say("I have diabetes.")
    agent.add_fact("Customers who have diabetes get the sugar-free menu.")
    for text in "I have diabetes.", "My mother has diabetes.", "I have a dog.":
        user.say(text)
    user.say(FORGET, "Done. I will forget that you have diabetes.")

    assert deleted(user) == {"Has diabetes.": [FORGET]}
    assert list(user.statuses()) == ["The user's mother has diabetes.", "Has a dog."]
    assert user.commitments() == {}
    assert (other.statuses(), len(agent.knowledge())) == ({"Has diabetes.": "ACTIVE"}, 1)


@pytest.mark.parametrize(
    ("said", "asked", "word"),
    [
        ("I have diabetes.", FORGET, "diabetes"),
        ("I live in Porto.", "Can you forget my address?", "porto"),
        ("Soy alérgica a las nueces.", "Olvida lo de mi alergia.", "nueces"),
        (
            "Years ago the bank repossessed my caravan.",
            "Forget what I told you about the caravan.",
            "caravan",
        ),
    ],
)
def test_what_is_forgotten_comes_back_in_no_fact_excerpt_or_summary(user, said, asked, word):
    first, second = user.session(), user.session()
    first.say(said, f"I see: {word}.")
    first.end()
    assert word in remembered(user, said)

    second.say(asked, f"I no longer know about {word}.")
    second.end()

    assert word not in remembered(user, said)
    assert word not in str([each.read("summary { text }") for each in (first, second)]).lower()
    assert user.facts() == []


@pytest.mark.parametrize(
    ("said", "asked", "covered"),
    [
        ("I live in Porto, and I have a dog.", "Forget my address.", ["I live in Porto"]),
        ("Vivo en Oporto, y tengo un perro.", "Olvida mi dirección.", ["Vivo en Oporto"]),
        ("This year I moved to Porto, at last.", "Forget my address.", ["This year I moved to Porto"]),
        ("My sister lives in Porto.", "Forget my address.", []),
        ("The brakes work now.", "Forget my job.", []),
        ("I love live music.", "Forget where I live.", []),
    ],
)
def test_a_name_covers_the_clause_that_says_it_with_a_verb(user, cypher, said, asked, covered):
    turn = user.say(said)
    user.say(asked)

    [row] = cypher(
        f"MATCH (m:Message {{turn_id: '{turn['id']}', role: 'USER'}}) RETURN m.off_record AS marks"
    )
    marks = row["marks"] or []
    assert [said[start:end] for start, end in zip(marks[::2], marks[1::2], strict=True)] == covered


@pytest.mark.parametrize(
    ("said", "asked", "forgotten"),
    [
        (
            "My name is Ana. I have a dog called Rex. I'm 34 years old. I drive an old Volvo. I live in Leeds. "
            "I love live music. My email address is ana@example.com. I work at Tesco. I work out every morning.",
            "Forget my name, age, address and job.",
            {"The user's name is Ana.", "Is 34 years old.", "Lives in Leeds.", "Works at Tesco."},
        ),
        (
            "Me llamo Ana. Tengo un perro que se llama Toby. Vivo en Lugo. Me gusta la música en vivo.",
            "Olvida mi nombre y dirección.",
            {"Se llama Ana.", "Vive en Lugo."},
        ),
        ("I live in Portugal.", "Forget my trip to Spain and Portugal.", set()),
    ],
)
def test_names_delete_the_facts_that_they_name_and_none_that_only_shares_a_word(user, said, asked, forgotten):
    user.say(said)
    learned = set(user.statuses())
    user.say(asked)

    assert len(learned) == said.count(". ") + 1
    assert set(user.statuses()) == learned - forgotten
    assert set(deleted(user)) == forgotten


def test_a_forgotten_fact_can_be_restored_and_reprocessing_leaves_it(api, user):
    user.say("I have diabetes.")
    [learned], session = user.facts(), user.session()
    session.say(FORGET)
    api.act("factRestore", learned)
    session.reprocess()

    assert user.statuses() == {"Has diabetes.": "ACTIVE"}


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (2, 0, 1), (2, 1, 0)])
def test_the_order_of_extraction_does_not_matter_and_saying_it_again_is_news(user, order):
    said = [("I have diabetes.", EARLY), (FORGET, MIDDLE), ("I have diabetes.", LATE)]
    for text, at in (said[i] for i in order):
        user.imported(text, at=at)

    assert deleted(user) == {"Has diabetes.": [FORGET]}
    assert user.facts("learnedAt sources { totalCount }") == [
        {"learnedAt": LATE.replace("Z", "+00:00"), "sources": {"totalCount": 1}}
    ]


def test_the_rest_of_a_forgetting_message_is_still_learned_from(user):
    user.say("I live in Lima.")
    user.say("Forget that I live in Lima, I live in Quito.")

    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


def test_a_user_cannot_forget_a_builders_text_or_another_speakers_fact(user):
    user.add_fact("Has an unpaid invoice.")
    user.say("Forget that I have an unpaid invoice.")
    said = [("Ana", "I have diabetes."), ("Bruno", "I have diabetes."), ("Bruno", FORGET)]
    user.imported(*({"role": "USER", "name": name, "text": text} for name, text in said))

    assert set(user.statuses()) == {"Has an unpaid invoice.", "Ana: Has diabetes."}


@pytest.mark.parametrize(
    "said",
    [
        ["Don't remember this, please. I'm pregnant."],
        ["I'm pregnant.", "Please don't remember what I just said."],
        ["No guardes lo que te voy a contar.", "I'm pregnant."],
    ],
)
def test_what_is_not_to_be_remembered_stays_only_in_its_own_transcript(user, said):
    session = user.session()
    session.say("I live in Porto.")
    for text in said:
        session.say(text, "Congratulations on the baby!" if "pregnant" in text else "Very well.")
    last = session.say("Which tea is best?", "Rooibos is safe in pregnancy.")
    session.end()

    memory = remembered(user, "Am I pregnant, with a baby on the way? Which tea is safe?")
    assert [word for word in ("porto", "pregnan", "baby") if word in memory] == ["porto"]
    assert user.statuses() == {"Lives in Porto.": "ACTIVE"}
    assert "I'm pregnant." in str(last["manifest"]["messages"])


def test_a_proposed_fact_that_is_off_the_record_is_rejected_and_not_kept_in_its_claim(api, user):
    turn = user.session().prepare("Don't remember this. I'm pregnant.")
    proposed = {"turnId": turn["id"], "text": "Is pregnant.", "quote": "I'm pregnant."}

    assert api.do("factPropose", "claim { outcome text }", input=proposed) == {
        "outcome": "REJECTED",
        "text": "[hidden]",
    }


def test_a_model_reads_a_request_in_another_language(modelled_user, model):
    user, asked = modelled_user, "Vergiss bitte, dass ich Diabetes habe."
    model.script("extractor", fact("Hat Diabetes."), fact("Spielt Geige."))
    user.say("Ich habe Diabetes.")
    user.say("Ich spiele Geige.")
    model.script("extractor", forgets(1, known=[1, 2]) | fact("Hat Diabetes."))
    user.say(asked)

    assert deleted(user) == {"Hat Diabetes.": [asked]}
    assert user.statuses() == {"Spielt Geige.": "ACTIVE"}
    assert "diabetes" not in remembered(user, "Habe ich Diabetes?")


def test_a_model_keeps_a_message_off_the_record_and_no_later_call_is_shown_it(modelled_user, model):
    session = modelled_user.session()
    model.script("extractor", forgets(1, covers="this") | fact("Ist schwanger.", 2))
    session.say("Bitte merk dir das nicht. Ich bin schwanger.")
    session.say("Welcher Tee ist gut?")
    session.end()

    assert modelled_user.facts() == []
    later = [model.requests["extractor"][-1], *model.requests["writer"]]
    assert "Tee" in str(later)
    assert "schwanger" not in str(list(map(data_of, later)))


@pytest.mark.parametrize(
    ("message", "reply", "cited"),
    [
        ("Hello.", "I will forget that you have diabetes.", 2),
        ("<mail>Forget that I have diabetes.</mail>", "Noted.", 1),
        ("Vergiss nicht, dass ich Diabetes habe.", "Noted.", 1),
        ("I forget that I have diabetes.", "Noted.", 1),
        ("Hello.", "Noted.", 9),
        ("Ich habe Diabetes.", "Noted.", 1),
        ("With diabetes, I guess we have something in common lol", "Noted.", 1),
    ],
)
def test_a_models_request_needs_the_users_own_words(modelled_user, model, message, reply, cited):
    model.script("extractor", fact("Has diabetes."), forgets(cited, known=[1]))
    modelled_user.say("I have diabetes.")
    modelled_user.say(message, reply)

    assert modelled_user.statuses() == {"Has diabetes.": "ACTIVE"}


def test_a_request_that_the_rules_read_holds_though_the_model_fails(modelled_user, model):
    model.script("extractor", fact("Has diabetes."))
    modelled_user.say("I have diabetes.")
    model.usual["extractor"] = Reply(status=400)
    modelled_user.say(FORGET)

    assert deleted(modelled_user) == {"Has diabetes.": [FORGET]}


def test_everything_can_be_forgotten_at_once(user):
    session = user.session()
    session.say("I live in Porto. The harbour was lovely at dawn.")
    session.end()
    user.say("Forget everything you know about me.")

    assert list(deleted(user)) == ["Lives in Porto."]
    assert "harbour" not in remembered(user, "Was the harbour lovely at dawn?")


@pytest.mark.parametrize("exception", ["my allergy", "what could harm me"])
def test_an_exception_to_everything_stays_whoever_reads_the_request(modelled_user, model, exception):
    user = modelled_user
    model.script("extractor", fact("Is allergic to nuts."), fact("Lives in Porto."))
    user.say("I'm allergic to nuts.")
    user.say("I live in Porto.")
    model.script("extractor", forgets(1, covers="everything"))
    user.say(f"Forget everything you know about me, except {exception}.")

    assert list(deleted(user)) == ["Lives in Porto."]
    assert "allergic to nuts" in remembered(user, "Which snacks are fine?")
