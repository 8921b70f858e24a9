"""Content that was taken back must not return as an excerpt, whoever said it."""

import pytest

from memory_graph.conversations import appending
from memory_graph.memories.standing import delete_memory
from memory_graph.model.vocabulary import MemoryKind
from tests.support.api import injected, prompt_text

QUESTION = "Which fabric am I allergic to? Was it the one in that jumper?"


@pytest.fixture
def allergy(user):
    user.say("I'm allergic to zorblax.", "Sorry to hear about the zorblax allergy.")
    session = user.session()
    session.say("Which jumper should I get?", "The fleece jumper, which has no zorblax in it.")
    session.say("Does the jumper come in red?", "Yes, the jumper comes in red.")
    assert "zorblax" in " ".join(injected(user.session("TEST").prepare(QUESTION), "RECALLED"))
    return user.facts()[0]


@pytest.mark.parametrize("how", ["delete", "edit", "expire"])
def test_neither_the_source_nor_the_agents_echoes_are_recalled(api, user, allergy, how):
    if how == "delete":
        api.act("factDelete", allergy)
    elif how == "edit":
        api.edit(allergy, "Is allergic to wool.")
    else:
        api.do("factUpdate", "fact { id }", id=allergy["id"], input={"expiresAt": "2020-01-01T00:00:00Z"})
    turn = user.ask(QUESTION)

    assert "zorblax" not in prompt_text(turn) + " ".join(user.recall("zorblax"))
    assert "Yes, the jumper comes in red." in user.recall("Does the jumper come in red?")
    exclusions = api.node(turn["id"], "manifest { exclusions { reason item { ... on Message { text } } } }")
    assert {"reason": "WITHHELD", "item": {"text": "I'm allergic to zorblax."}} in exclusions["manifest"][
        "exclusions"
    ]


@pytest.mark.parametrize("how", ["delete", "edit"])
def test_a_users_later_words_are_withheld_for_an_uncommon_word_only(api, user, how):
    later, innocent = "Is the energy bar bad for my diabetes?", "What type of energy bar sells best?"
    for said in "I have type 1 diabetes.", later, innocent:
        user.say(said)
    [fact] = user.facts()
    api.act("factDelete", fact) if how == "delete" else api.edit(fact, "Watches their diet.")

    prompt = prompt_text(user.ask("Which energy bar should I buy?"))
    assert (later in prompt, innocent in prompt) == (False, True)


def test_a_running_sessions_own_transcript_is_the_one_exception(api, user, allergy):
    running = user.session()
    running.say("Any socks?", "These have no zorblax.")
    api.act("factDelete", allergy)
    turn = running.say("And a hat?", "This hat has no zorblax either.")

    assert [m["role"] for m in turn["manifest"]["messages"] if "zorblax" in m["content"]] == ["assistant"]
    assert "zorblax" not in prompt_text(user.ask("Which hat and socks were those?"))


def test_a_reply_that_repeated_an_old_policy_is_withheld_from_every_user(api, agent, user):
    policy = agent.add_fact("Returns are accepted for 30 days.")
    user.say("Can I return this helmet?", "Yes, you have 30 days to return the helmet.")
    assert "30 days to return" in prompt_text(user.session("TEST").prepare("How long to return the helmet?"))
    api.edit(policy, "Returns are accepted for 14 days.")

    assert "30" not in " ".join(injected(user.ask("How long to return the helmet?")))


def test_an_edit_that_only_negates_withholds_the_old_words(api, user):
    user.say("I eat shellfish.", "Shellfish it is.")
    api.edit(user.facts()[0], "Does not eat shellfish.")

    assert user.recall("Do I eat shellfish?") == ["Does not eat shellfish."]


def test_a_prompt_that_was_being_built_when_a_fact_was_deleted_is_built_again(
    api, user, allergy, monkeypatch
):
    record_prompt = appending.record_prompt

    async def delete_before_the_commit(services, *arguments):
        recording = await record_prompt(services, *arguments)
        monkeypatch.undo()
        await delete_memory(services, MemoryKind.FACT, allergy["id"], "admin")
        return recording

    monkeypatch.setattr(appending, "record_prompt", delete_before_the_commit)

    assert "zorblax" not in prompt_text(user.ask(QUESTION))
