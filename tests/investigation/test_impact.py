import csv
import io
from datetime import timedelta

import pytest

from memory_graph.text.cells import as_cell

COUNTS = "revision turnCount sessionCount userCount"


def test_each_revision_is_counted_and_listed_with_test_turns_left_out(api, agent):
    policy = agent.add_fact("Refunds take 90 days.")
    ana, ben = (
        agent.user(name='=HYPERLINK("x")', email="ana@example.com"),
        agent.user("+34;=1+1", name="Begoña"),
    )
    session = ana.session()
    for _ in range(2):
        session.say("Hello")
    api.edit(policy, "Refunds take 30 days.")
    session.say("Hello")
    ben.ask("Hello")
    agent.user("probe").session("TEST").prepare("Hello")
    users = "users { totalCount nodes { user { id } turnCount revisions } }"
    impact = api.node(policy["id"], f"impact {{ {COUNTS} byRevision {{ {COUNTS} }} {users} }}")["impact"]

    assert [list(each.values())[:4] for each in (impact, *impact["byRevision"])] == [
        [None, 4, 2, 2],
        [1, 2, 1, 1],
        [2, 2, 2, 2],
    ]
    assert impact["users"]["nodes"] == [
        {"user": {"id": ana.id}, "turnCount": 3, "revisions": [1, 2]},
        {"user": {"id": ben.id}, "turnCount": 1, "revisions": [2]},
    ]
    page = "impact(revision: 2, mode: [LIVE, TEST]) { %s }"
    assert api.node(policy["id"], page % "turns(last: 2) { totalCount nodes { turn { session { mode } } } }")[
        "impact"
    ]["turns"] == {
        "totalCount": 3,
        "nodes": [{"turn": {"session": {"mode": mode}}} for mode in ("LIVE", "TEST")],
    }
    table = api.http.get(f"/memories/{policy['id']}/affected.csv").content.decode("utf-8-sig")
    assert [row[1:7] for row in csv.reader(io.StringIO(table))] == [
        ["external_id", "name", "email", "turns", "revisions", "directly"],
        ["ana", '\'=HYPERLINK("x")', "ana@example.com", "3", "1 2", "yes"],
        ["'+34;'=1+1", "Begoña", "", "1", "2", "yes"],
    ]
    assert api.http.get(f"/memories/{policy['id']}/affected.csv?revision=1").text.count("user_1") == 1


def test_a_turn_that_got_only_texts_built_on_it_is_affected(api, user):
    user.imported("I love wool.")
    api.do("harvestRun", "agent { id }", agentId=user.agent.id)
    user.agent.settle()
    user.ask("Good morning")
    [found] = user.facts(
        "injections { totalCount } impact { turnCount turns { nodes { revisions through { __typename } } } }"
    )

    assert (found["injections"]["totalCount"], found["impact"]["turnCount"]) == (0, 1)
    assert found["impact"]["turns"]["nodes"] == [
        {
            "revisions": [1],
            "through": [{"__typename": each} for each in ("Portrait", "SessionSummary")],
        }
    ]


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "\t=1", '"=1', "＝1", " " * 30 + "=1"])
def test_no_cell_starts_a_formula(text):
    assert as_cell(text).startswith("'")


def test_memory_health(serve, clock):
    clock.advance(hours=36 - clock().hour)  # To noon, since a midnight would add a day overdue.
    api = serve()
    agent = api.agent()
    user, policy = agent.user(), agent.add_fact("Refunds take 90 days.")
    turns = [
        user.say("My API key is sk-abcdefghijklmnopqrstuvwx1234.", "I'll send you the map tomorrow."),
        user.ask("Hi"),
    ]
    for text in ("Refunds take 60 days.", "Refunds take 30 days."):
        api.edit(policy, text)
    user.add_fact("Likes tea.")
    clock.advance(days=5)
    lists = ("mostInjected", "neverInjected", "mostCorrected", "overdueCommitments")
    selection = " ".join(f"{each} {{ nodes {{ times memory {{ __typename text }} }} }}" for each in lists)
    days = "tokensByDay { promptCount tokenShares { tokens } } none: tokensByDay(days: 2) { day }"
    health = agent.read(f"memoryHealth {{ {selection} {days} }}")["memoryHealth"]
    found = {
        name: [(each["memory"]["__typename"], each["times"]) for each in health[name]["nodes"]]
        for name in lists
    }

    assert found["mostInjected"] == [("Fact", 2), ("Commitment", 1)]
    assert [each["memory"]["text"] for each in health["neverInjected"]["nodes"]] == ["Likes tea."]
    assert (found["mostCorrected"], found["overdueCommitments"]) == ([("Fact", 2)], [("Commitment", 3)])
    assert sum(day["promptCount"] for day in health["tokensByDay"]) == 2
    assert sum(each["tokens"] for day in health["tokensByDay"] for each in day["tokenShares"]) == sum(
        turn["manifest"]["tokenCount"] for turn in turns
    )
    assert health["none"] == []


def test_what_has_expired_or_is_held_back_is_not_counted_as_in_force(api, agent, user, clock):
    user.say("Hello.", "I'll send you the map tomorrow.")
    [promise] = user.read("commitments { nodes { id } }")["commitments"]["nodes"]
    soon = (clock() + timedelta(days=1)).isoformat()
    api.do("commitmentUpdate", "commitment { id }", id=promise["id"], input={"expiresAt": soon})
    user.add_fact("Likes tea.")
    user.add_fact("Is in Lisbon this week.", expiresAt=soon)
    user.add_fact("Lives in Quito.")
    user.imported({"role": "USER", "text": "I live in Lima.", "at": clock().isoformat()})
    assert [each["kind"] for each in agent.reviews()] == ["CONFLICT"]
    clock.advance(days=5)

    lists = ("neverInjected", "neverSent", "overdueCommitments")
    selection = " ".join(f"{each} {{ nodes {{ memory {{ text }} }} }}" for each in lists)
    health = agent.read(f"memoryHealth {{ {selection} }}")["memoryHealth"]
    in_force = ["Likes tea.", "Lives in Quito."]
    assert [[each["memory"]["text"] for each in health[name]["nodes"]] for name in lists] == [
        in_force,
        in_force,
        [],
    ]
    assert user.read("memoryCounts { active inactive }")["memoryCounts"][:2] == [
        {"active": 2, "inactive": 2},
        {"active": 0, "inactive": 1},
    ]


def test_rejected_extractions_are_counted_by_reason(modelled_user, model):
    model.script("extractor", {"facts": [{"text": "Is 40.", "sentences": [9]}] * 2})
    modelled_user.say("I was thinking about a new bike.")

    assert modelled_user.agent.read("memoryHealth { rejectedExtractions { reason times } }")[
        "memoryHealth"
    ] == {"rejectedExtractions": [{"reason": "NO_EVIDENCE", "times": 2}]}
