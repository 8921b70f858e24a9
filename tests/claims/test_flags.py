"""Facts that wait for review and stay in force: those that `rastro recheck` doubts, and possible conflicts."""

import pytest

from memory_graph.extraction.rechecking import recheck
from memory_graph.memories.draft import change_memories
from memory_graph.memories.flags import flag
from tests.support.api import injected
from tests.support.claims import held_claim
from tests.support.command import finished, on_database
from tests.support.store import holders_of

MISREAD = "Is allergic to penicillin."


@pytest.fixture
def misread(user, cypher):
    """The id of a fact as an earlier release could store it: its quote says something else."""
    user.say("I'm allergic to wool.")
    [fact] = user.facts("id")
    cypher(
        "MATCH (fact:Fact {id: $id}), (counter:Counter {owner_id: fact.owner_id}) "
        "SET counter.changes = counter.changes + 1 SET fact.text = $text, fact.changed = counter.changes",
        id=fact["id"],
        text=MISREAD,
    )
    return fact["id"]


def doubted(agent):
    async def run(services):
        return [each.fact.text async for each in recheck(services, agent.id) if each.doubt]

    return agent.api.server.call(run)


def flagged(user, fact, other):
    def decide(draft):
        return flag(draft, fact["id"], "One may have replaced the other.", other["id"])

    return user.api.server.call(change_memories, user.id, decide)


def test_recheck_lists_a_doubtful_fact_once_and_leaves_it_in_prompts(rastro, login, agent, user, misread):
    user.say("I play the cello.")
    first, second = (finished(rastro("recheck", **on_database(login))) for _ in range(2))

    assert f"{misread}: “{MISREAD}”" in first
    assert "Facts checked: 2. Newly listed for review: 1." in first
    assert "Facts checked: 1. Newly listed for review: 0." in second
    assert agent.reviews("id kind source { quote }") == [
        {"id": misread, "kind": "DOUBT", "source": {"quote": "I'm allergic to wool"}}
    ]
    assert MISREAD in injected(user.ask("Any allergies?"))


def test_recheck_leaves_alone_what_a_builder_wrote_edited_or_accepted(api, agent, user):
    user.say("I play the cello.")
    api.edit(user.facts()[0], "Has never played any instrument.")
    user.add_fact("Owns a tandem.")
    api.do("claimAccept", "claim { id }", id=held_claim(user)[1]["id"])

    assert doubted(agent) == []


@pytest.mark.parametrize(("mutation", "left"), [("reviewKeep", [MISREAD]), ("reviewDismiss", [])])
def test_a_decided_doubt_is_not_raised_again(api, agent, user, misread, mutation, left):
    assert doubted(agent) == [MISREAD]
    api.do(mutation, "review { id }", id=misread)

    assert (doubted(agent), agent.reviews()) == ([], [])
    assert list(user.statuses()) == left


def test_editing_a_doubtful_fact_settles_it(api, agent, misread):
    doubted(agent)
    api.edit({"id": misread}, "Is allergic to wool.")

    assert agent.reviews() == []


def test_a_pair_that_was_kept_leaves_review_when_one_of_them_goes(api, agent, user):
    old, new = user.add_fact("Rides a tandem."), user.add_fact("Rides a unicycle.")
    flagged(user, new, old)
    api.do("reviewKeep", "review { id }", id=new["id"])
    before = agent.read("reviews(state: KEPT) { totalCount }")
    api.act("factDelete", old)

    after = agent.read("reviews(state: KEPT) { totalCount }")
    assert [each["reviews"]["totalCount"] for each in (before, after)] == [1, 0]


@pytest.mark.parametrize(
    ("mutation", "statuses"),
    [
        ("reviewKeep", {"Rides a tandem.": "ACTIVE", "Rides a unicycle.": "ACTIVE"}),
        ("reviewRelease", {"Rides a tandem.": "CONTRADICTED", "Rides a unicycle.": "ACTIVE"}),
        ("reviewDismiss", {"Rides a tandem.": "ACTIVE"}),
    ],
)
def test_both_facts_of_a_possible_conflict_are_sent_until_it_is_resolved(
    api, agent, user, mutation, statuses
):
    old, new = user.add_fact("Rides a tandem."), user.add_fact("Rides a unicycle.")

    assert [flagged(user, new, old), flagged(user, new, old), flagged(user, old, new)] == [True, False, False]
    assert agent.reviews("kind text conflictsWith { text }") == [
        {"kind": "POSSIBLE_CONFLICT", "text": new["text"], "conflictsWith": {"text": old["text"]}}
    ]
    assert set(injected(user.ask("Hello"))) == {old["text"], new["text"]}
    api.do(mutation, "review { id }", id=new["id"])
    assert not flagged(user, new, old)
    assert (user.statuses(), agent.reviews()) == (statuses, [])


def test_each_conflict_of_a_fact_is_listed_while_both_facts_stand(api, agent, user, cypher):
    first, second, new = map(user.add_fact, ("Rides a tandem.", "Rides a tricycle.", "Rides a unicycle."))
    flagged(user, new, first)
    flagged(user, new, second)
    assert len(agent.reviews()) == 2

    api.act("factDelete", first)
    assert agent.reviews("id conflictsWith { id }") == [
        {"id": second["id"], "conflictsWith": {"id": new["id"]}}
    ]
    api.do("userErase", "user { id }", id=user.id)
    assert holders_of(cypher, "may have replaced") == set()
