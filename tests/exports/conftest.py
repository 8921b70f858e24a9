import pytest


@pytest.fixture
def history(api, agent, user):
    """Two users, with something of every kind that a trace can hold. It gives the id of an edited fact."""
    agent.add_fact("Returns are free.")
    agent.session("TRAINING").say("We close on Sundays.")
    agent.session("TEST").say("When do you close?")
    user.imported("I love sailing.", "Lovely.")
    api.do("harvestRun", "agent { id }", agentId=agent.id)
    agent.settle()
    first = user.session()
    first.say("I live in Quito.", "I'll send you the map tomorrow.")
    found = [{"name": "Map", "kind": "document", "locator": "map.pdf"}]
    turn = first.say("I'm allergic to peanuts.", references=found)
    api.do(
        "noteAdd", "note { id }", turnId=turn["id"], text="Say more.", betterReply="I will bear it in mind."
    )
    first.end()
    user.say("Any trails in Quito? And snacks?")
    facts = {fact["text"]: fact for fact in user.facts()}
    api.edit(facts["Lives in Quito."], "Lives in Cuenca.")
    api.act("factErase", facts["Is allergic to peanuts."])
    user.say("Where do I live?")
    agent.user("bo").say("I work as a baker.")
    return facts["Lives in Quito."]["id"]
