"""What is still known of a memory's way into prompts, once those have expired."""

from cypher import statement
from tests.support.retention import age, keep, run


def health(agent):
    lists = " ".join(f"{each} {{ nodes {{ memory {{ text }} }} }}" for each in ("onlyInside", "neverSent"))
    found = agent.read(f"memoryHealth {{ {lists} }}")["memoryHealth"]
    return {name: [each["memory"]["text"] for each in page["nodes"]] for name, page in found.items()}


def test_a_fact_that_a_portrait_said_was_still_sent(api, agent, user, cypher):
    user.imported("I love wool.")
    api.do("harvestRun", "agent { id }", agentId=agent.id)
    agent.settle()
    [wool] = user.facts()
    turn = user.ask("Good morning")
    agent.user("ben").add_fact("Likes jazz.")
    expected = {"onlyInside": [wool["text"]], "neverSent": ["Likes jazz."]}
    assert health(agent) == expected

    age(agent, cypher, 10)
    keep(agent, promptDays=7)
    run(agent)
    assert api.node(turn["id"], "promptExpiredAt")["promptExpiredAt"]
    assert health(agent) == expected

    api.act("factDelete", wool)
    api.act("factRestore", wool)
    assert health(agent) == expected


def test_the_cookbook_does_not_take_an_expired_injection_for_none(agent, user, cypher):
    user.add_fact("Keeps bees.")
    user.say("Hello")
    agent.user("ben").add_fact("Likes jazz.")
    age(agent, cypher, 10)
    keep(agent, promptDays=7)
    run(agent)

    recipe = statement("cookbook/never_injected_facts").replace("agent_0000demo", agent.id)
    assert [row["fact"] for row in cypher(recipe)] == ["Likes jazz."]
