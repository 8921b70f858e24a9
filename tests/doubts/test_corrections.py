"""A correction lasts only as long as what it was found from."""

import pytest

from tests.support.retention import age, keep, run

RETURNS = "Returns are free within 14 days."


@pytest.fixture
def corrected(agent, user, cypher):
    """A session whose second message corrects its first reply, and the two turns."""
    agent.add_fact(RETURNS)
    session = user.session()
    turns = session.say("Hello!", RETURNS), session.say("That's wrong.", "I see.")
    assert (corrections(cypher), doubt_count(agent)) == (1, 1)
    return session, *turns


def corrections(cypher):
    return len(cypher("MATCH ()-[:CORRECTS]->() RETURN 1"))


def doubt_count(agent):
    return agent.read("doubts { totalCount }")["doubts"]["totalCount"]


@pytest.mark.parametrize("outdated", [0, 1])
@pytest.mark.parametrize(("said", "left"), [("Thank you!", 0), ("That's wrong.", 1)])
def test_a_new_search_of_either_turn_judges_it_again(api, agent, cypher, corrected, outdated, said, left):
    _, *turns = corrected
    cypher("MATCH (turn:Turn {id: $id}) SET turn.uses_method = 'older'", id=turns[outdated]["id"])
    # As if the older method had taken these words for an objection.
    cypher("""MATCH (message:Message {text: "That's wrong."}) SET message.text = $said""", said=said)
    api.do("agentFindUses", "agent { id }", agentId=agent.id)
    agent.settle()

    assert (corrections(cypher), doubt_count(agent)) == (left, left)


def test_it_expires_with_the_uses(agent, cypher, corrected):
    age(agent, cypher, 10)
    keep(agent, promptDays=7)
    run(agent)

    assert corrections(cypher) == 0


def test_it_does_not_count_while_its_turn_is_replaced(api, agent, corrected):
    session, _, objection = corrected
    session.complete(session.prepare("Thank you!", replaces=objection["id"]))
    agent.settle()
    assert doubt_count(agent) == 0

    api.do("turnRestore", "turn { id }", id=objection["id"])
    assert doubt_count(agent) == 1
