"""Dismissing a doubt does nothing else to the memory."""

import pytest

from tests.support.retention import age


@pytest.mark.parametrize("mutations", [["doubtDismiss"], ["doubtDismiss", "doubtRestore"]])
def test_the_memory_still_leaves_with_its_turn(api, user, mutations):
    session = user.session()
    turn = session.say("I live in Quito.")
    [fact] = user.facts()
    for mutation in mutations:
        api.do(mutation, "memory { id }", id=fact["id"])
    session.prepare("Never mind.", replaces=turn["id"])

    assert api.node(fact["id"], "replacedAt")["replacedAt"]


def test_its_user_is_still_inactive(api, agent, user, cypher):
    user.say("I live in Quito.")
    age(agent, cypher, 100)
    api.do("doubtDismiss", "memory { id }", id=user.facts()[0]["id"])

    preview = agent.read("retentionPreview(retention: {inactiveUserDays: 90}) { inactiveUserCount }")
    assert preview["retentionPreview"] == {"inactiveUserCount": 1}


def test_regenerating_the_answer_to_an_old_objection_is_no_new_evidence(api, agent, user):
    returns, session = agent.add_fact("Returns are free within 14 days."), user.session()
    session.say("Hello!", returns["text"])
    objection = session.say("That's wrong.", "I see.")
    api.do("doubtDismiss", "memory { id }", id=returns["id"])
    session.complete(session.prepare("That's wrong.", replaces=objection["id"]), "Sorry.")
    agent.settle()
    assert agent.read("doubts { totalCount }") == {"doubts": {"totalCount": 0}}

    api.do("doubtRestore", "memory { id }", id=returns["id"])
    assert agent.read("doubts { totalCount }") == {"doubts": {"totalCount": 1}}
