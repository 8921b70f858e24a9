"""A builder's trajectory loses, in prompts, the sentences that repeat what was taken back."""

import pytest

from tests.support.api import injected, prompt_text
from tests.support.model import fact

ADDED = "Wants to race next year."


def add_a_sentence(user, sentence=ADDED):
    text = f"{user.read('trajectory { text }')['trajectory']['text']} {sentence}"
    user.api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text=text)


def sent_and_flagged(user):
    flagged = user.read("trajectory { withheldQuotes }")["trajectory"]["withheldQuotes"]
    return " ".join(injected(user.ask("Hello"), kind="Trajectory")), flagged


@pytest.fixture
def allergy(user):
    user.imported("I love sailing.", "Noted.", "I'm allergic to zorblax.")
    add_a_sentence(user)
    [found] = user.facts(arguments='text: "zorblax"')
    assert "zorblax" in sent_and_flagged(user)[0]
    return found


@pytest.mark.parametrize("how", ["delete", "edit", "expire", "erase"])
def test_the_sentence_that_repeats_a_fact_is_withheld_and_flagged(api, user, allergy, how):
    if how == "edit":
        api.edit(allergy, "Is allergic to wool.")
    elif how == "expire":
        api.do("factUpdate", "fact { id }", id=allergy["id"], input={"expiresAt": "2020-01-01T00:00:00Z"})
    else:
        api.act({"delete": "factDelete", "erase": "factErase"}[how], allergy)
    sent, [flagged] = sent_and_flagged(user)

    assert "zorblax" not in prompt_text(user.ask("What am I allergic to?"))
    assert sent.endswith(ADDED)
    assert "sailing" in sent
    assert ("█" if how == "erase" else "zorblax") in flagged


def test_restoring_the_fact_restores_the_sentence(api, user, allergy):
    api.act("factDelete", allergy)
    api.act("factRestore", allergy)
    sent, flagged = sent_and_flagged(user)

    assert ("zorblax" in sent, flagged) == (True, [])


def test_a_later_edit_sends_the_builders_own_words_but_not_the_machines(api, user, allergy):
    api.act("factDelete", allergy)
    add_a_sentence(user, "Was never allergic to zorblax.")
    sent, [flagged] = sent_and_flagged(user)

    assert (sent.count("zorblax"), sent.endswith("Was never allergic to zorblax.")) == (1, True)
    assert "Is allergic to zorblax." in flagged


def test_a_trajectory_with_no_sentence_left_is_not_sent(api, user):
    home = user.add_fact("Lives in Quito.")
    api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text="Is settling into Quito.")
    api.act("factDelete", home)

    assert "trajectory" not in prompt_text(user.ask("Hello"))


@pytest.mark.parametrize("mutation", ["factDelete", "factErase"])
def test_a_models_sentences_all_go_if_it_used_other_words(modelled_user, model, mutation):
    user, session = modelled_user, modelled_user.session()
    model.script("extractor", fact("Has type 1 diabetes."))
    session.say("I have type 1 diabetes.")
    model.script("writer", {"prose": "A chat."}, {"trajectory": "Manages a blood sugar condition."})
    session.end()
    add_a_sentence(user)
    user.api.act(mutation, user.facts()[0])
    sent, flagged = sent_and_flagged(user)

    assert (sent, len(flagged)) == (ADDED, 1)
    assert "sugar" not in str(user.read("trajectory { text revisions { text } }")) or mutation == "factDelete"


def test_later_edits_bring_back_no_sentence_of_the_builders_own(api, user):
    def after_writing(text):
        api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text=text)
        return sent_and_flagged(user)

    illness = user.add_fact("Has type 1 diabetes.")
    after_writing("Keen cyclist.")
    after_writing("She has type 1 diabetes. Keen cyclist.")
    api.act("factDelete", illness)

    rest, meant = f"Keen cyclist. {ADDED}", "Raises money for diabetes research."
    for sentence in "She has type 1 diabetes.", "Ana has type 1 diabetes.":
        assert after_writing(f"{sentence} {rest}") == (rest, [sentence])
    assert after_writing(f"{sentence} {rest} {meant}") == (f"{rest} {meant}", [sentence])
    assert after_writing(f"{rest} {meant}") == (f"{rest} {meant}", [])
