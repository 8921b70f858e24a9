"""From a reply to its source, and from a fact to its replies, in each place that shows a trace."""

import json

import pytest
from prov.model import ProvDocument, ProvInfluence

from graph_api.cli.trace_tree import trace_tree
from memory_graph.investigation.cookbook import recipe
from memory_graph.traces.prov import as_prov
from tests.exports.test_other_formats import dangling, related
from tests.mcp_server.test_mcp import call, refusal
from tests.support.command import finished, on_database
from tests.uses.test_uses import switch

SAID = "I ride a green Brompton"
WORDS = "Your green Brompton takes small ones."


@pytest.fixture
def story(user):
    """A fact, and the one of the two turns that received it whose reply used it."""
    user.say(f"{SAID}.")
    [fact] = user.facts()
    user.session("TEST").say("Which bike tyres should I get?", "That depends.")
    return fact["id"], user.session("TEST").say("Which tyres?", f"Happy to help! {WORDS}")["id"]


def test_the_cookbook_goes_both_ways(story, user, cypher):
    def rows(name, words):
        given = {"agent_id": user.agent.id, "external_id": user.external_id, "words": words}
        text, values = recipe(name, given | {"with_test_turns": "true"})
        return [(row["reply_words"], row["came_from"]) for row in cypher(text, **values)]

    for words in ("brompton", "Brompton"):
        assert rows("replies_that_used_a_fact", words) == [(None, [SAID]), (WORDS, [SAID])]
    for words in ("brompton", f"Happy to help! {WORDS}", "help! Your green"):
        assert (WORDS, [SAID]) in rows("memories_behind_a_reply", words)
    for words in ("Happy to help", "Not in the reply"):
        assert rows("memories_behind_a_reply", words) == []


def test_the_cookbook_finds_a_fact_with_or_without_its_accents(user, cypher):
    user.say("I live in Málaga.")

    for words in ("Málaga", "malaga"):
        given = {"agent_id": user.agent.id, "external_id": user.external_id, "words": words}
        text, values = recipe("where_a_fact_came_from", given)
        assert [row["fact"] for row in cypher(text, **values)] == ["Lives in Málaga."]


def test_the_command_line_goes_both_ways(story, rastro, login):
    of_fact, of_turn = (finished(rastro("trace", id, **on_database(login))) for id in story)

    assert "Injected in 2 turns" in of_fact
    assert f"“{WORDS}”" in of_fact.partition("Used, by estimate, in 1 turn")[2]
    assert f"“{SAID}”" in of_turn.partition("Its reply used, by estimate")[2].partition(f"“{WORDS}”")[2]


def test_mcp_goes_both_ways_within_its_agent(api, agent, story):
    builder, stranger = api.with_key("BUILDER", agent), api.with_key("BUILDER", api.agent())
    fact_id, turn_id = story

    [forwards] = call(builder, "trace", id=fact_id)["estimatedUses"]["nodes"]
    backwards = {each["item"]["id"]: each for each in call(builder, "trace", id=turn_id)["estimatedUses"]}

    assert (forwards["quote"], forwards["turn"]["id"]) == (WORDS, turn_id)
    assert (backwards[fact_id]["quote"], backwards[fact_id]["item"]["extractedAt"]["quote"]) == (WORDS, SAID)
    assert refusal(stranger, "trace", id=turn_id) == refusal(stranger, "trace", id="turn_0")


def test_a_reply_that_was_not_searched_is_told_from_one_with_no_use(api, user):
    user.add_fact("Has a daughter called Irene.")
    searched = user.session("TEST").say("Which tyres?", "That depends.")["id"]
    switch(user.agent, False)
    skipped = user.session("TEST").say("Which tyres?", "That depends.")["id"]
    builder = api.with_key("BUILDER", user.agent)

    for id, ending in ((searched, "No use was found"), (skipped, "has not been searched")):
        assert ending in api.server.call(trace_tree, id, 1).children[-1].label.plain
        assert bool(call(builder, "trace", id=id)["usesMethod"]) == (id == searched)


def test_mcp_leads_from_a_used_excerpt_to_its_turn(api, user):
    said = user.say("The courier left the green parcel behind the Okapi bakery.")
    turn = user.session("TEST").say("Where was the parcel left?", "It was left behind the Okapi bakery.")

    uses = call(api.with_key("BUILDER", user.agent), "trace", id=turn["id"])["estimatedUses"]

    assert said["id"] in [use["item"]["turn"]["id"] for use in uses if "turn" in use["item"]]


def test_prov_has_a_use_as_an_influence_on_the_reply(api, story):
    fact_id, turn_id = story
    reply = api.node(turn_id, "reply { id }")["reply"]

    for id in story:
        trace = api.server.call(lambda services, id=id: as_prov(services.database, id))
        document = ProvDocument.deserialize(content=json.dumps(trace))
        influences = related(document, ProvInfluence, "prov:influencer", "prov:influencee", "rastro:quote")
        assert (f"rastro:{fact_id}-r1", f"rastro:{reply['id']}", WORDS) in influences
        assert dangling(document) == set()


def test_impact_tells_who_was_sent_a_memory_from_whose_replies_used_it(api, agent):
    policy = agent.add_fact("Repairs carry a warranty of ninety days.")
    replies = {
        "ana": "Repairs carry a ninety days warranty.",
        "ben": "Let me ask the workshop.",
        "cleo": "Repairs carry a warranty of ten days.",
    }
    for name, reply in replies.items():
        agent.user(name).say("What if it breaks again?", reply)
    counts = "turnCount userCount users { nodes { user { externalId } } }"

    sent = api.node(policy["id"], f"impact {{ userCount used {{ {counts} }} }}")["impact"]
    table = api.http.get(f"/memories/{policy['id']}/affected.csv?used=true").text

    only_ana = {"turnCount": 1, "userCount": 1, "users": {"nodes": [{"user": {"externalId": "ana"}}]}}
    assert sent == {"userCount": 3, "used": only_ana}
    assert [name for name in replies if f'"{name}"' in table] == ["ana"]
