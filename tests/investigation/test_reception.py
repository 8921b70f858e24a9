"""Every view tells the same of whether a memory was sent itself, inside another text, or not at all."""

from collections import Counter

from tests.support.api import injected
from tests.support.model import fact
from tests.support.seeding import seed_facts

WAYS = ("ITSELF", "INSIDE", "STOOD_FOR")


def harvest(user):
    user.api.do("harvestRun", "agent { id }", agentId=user.agent.id)
    user.agent.settle()


def views(agent, turn, memory_id):
    """What why-not, the manifest, impact and memory health say of a memory that only this turn could have had."""
    api = agent.api
    read = api.node(
        turn["id"],
        f'whyNot(memoryId: "{memory_id}") {{ reception }} manifest {{ sentInside {{ id }} }}',
    )
    counts = " ".join(
        f"{way}: impact(reception: [{way}]) {{ turnCount turns {{ totalCount }} }}" for way in WAYS
    )
    impact = api.node(memory_id, counts)
    lists = " ".join(
        f"{each}(first: 200) {{ nodes {{ memory {{ id }} }} }}" for each in ("onlyInside", "neverSent")
    )
    health = agent.read(f"memoryHealth {{ {lists} }}")["memoryHealth"]
    assert all(each["turnCount"] == each["turns"]["totalCount"] for each in impact.values())
    return (
        read["whyNot"]["reception"],
        {"id": memory_id} in read["manifest"]["sentInside"],
        [way for way in WAYS if impact[way]["turnCount"]],
        [name for name, listed in health.items() if {"memory": {"id": memory_id}} in listed["nodes"]],
    )


ITSELF = ("ITSELF", False, ["ITSELF"], [])
INSIDE = ("INSIDE", True, ["INSIDE"], ["onlyInside"])
STOOD_FOR = ("STOOD_FOR", False, ["STOOD_FOR"], ["neverSent"])
NOT_SENT = ("NOT_SENT", False, [], ["neverSent"])


def test_a_harvested_fact_is_sent_inside_the_portrait(api, agent, user):
    user.imported("I love wool.")
    harvest(user)
    [wool], tea, jazz = user.facts(), user.add_fact("Likes tea."), agent.user("ben").add_fact("Likes jazz.")
    turn = user.ask("Good morning")
    why = api.node(
        turn["id"], f'whyNot(memoryId: "{wool["id"]}") {{ verdict detail inside {{ __typename }} }}'
    )

    assert [views(agent, turn, each["id"]) for each in (tea, wool, jazz)] == [ITSELF, INSIDE, NOT_SENT]
    assert (why["whyNot"]["verdict"], why["whyNot"]["inside"][0]) == (
        "RANKED_LOW",
        {"__typename": "Portrait"},
    )
    assert why["whyNot"]["detail"].startswith("It was sent inside the portrait")
    tables = [api.http.get(f"/memories/{wool['id']}/affected.csv?reception={way}") for way in WAYS]
    assert [user.id in each.text for each in tables] == [False, True, False]


def test_a_models_portrait_says_one_fact_in_other_words_and_leaves_one_out(modelled_user, model):
    user = modelled_user
    model.script("extractor", fact("Loves wool jumpers."), fact("Owns 2 kayaks."))
    portrait = "A paddler whose great love is a wool jumper."
    model.usual["writer"] = {"prose": "A chat.", "trajectory": "Paddles.", "portrait": portrait}
    user.imported("I love wool jumpers.", "Noted.", "I own 2 kayaks.")
    harvest(user)
    turn = user.ask("Good morning")

    assert injected(turn, kind="Portrait") == [portrait]
    assert [views(user.agent, turn, each["id"]) for each in user.facts()] == [INSIDE, STOOD_FOR]


def test_an_excerpt_of_its_source_carries_it_and_plain_impact_keeps_its_meaning(serve, model):
    said = "I live in Quito, above the old tram depot."
    too_long = "The user lives in the city of Quito, in a home that is right above the old tram depot."
    model.usual["extractor"] = fact(too_long)
    user = serve(extractor=True, core_fact_tokens=0, recall_tokens=24).agent().user()
    user.say(said)
    turn = user.ask("What was that about the old tram depot?")
    [found] = user.facts("id impact { turnCount }")

    assert injected(turn) == [said]
    assert views(user.agent, turn, found["id"]) == INSIDE
    assert found["impact"] == {"turnCount": 0}


def test_of_150_notes_only_those_that_the_digest_holds_are_inside_it(api, agent):
    texts = [f"Part number {n} is kept on shelf {n % 7} of the warehouse." for n in range(149)]
    seed_facts(agent, texts)
    agent.add_fact("Spokes are kept in the back room.")
    agent.settle()
    turn = agent.user().ask("Hello")
    [digest], account = injected(turn, kind="Digest"), "{ delivery reception fact { id text } }"
    sent = api.node(turn["id"], f"manifest {{ knowledge {account} }}")["manifest"]["knowledge"]
    left_to_it = [each for each in sent if each["delivery"] == "DIGEST"]
    held = Counter((each["reception"], each["fact"]["text"] in digest) for each in left_to_it)
    one_of = {each["reception"]: each["fact"]["id"] for each in sent}

    assert set(held) == {("INSIDE", True), ("STOOD_FOR", False)}
    assert agent.read(f"deliveries {account}")["deliveries"] == sent
    assert [views(agent, turn, one_of[way]) for way in WAYS] == [ITSELF, INSIDE, STOOD_FOR]


def test_impact_cannot_list_the_turns_that_it_never_reached(api, agent):
    query = "query ($id: ID!) { fact(id: $id) { impact(reception: [NOT_SENT]) { turnCount } } }"
    [error] = api.send(query, id=agent.add_fact("We sell tents.")["id"])["errors"]

    assert error["message"] == "`reception` takes ITSELF, INSIDE and STOOD_FOR."
