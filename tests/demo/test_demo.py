import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from graph_api.demo.sample import read_sample
from tests.support.browser import chromium, watched_page
from tests.support.command import finished

EXAMPLES = sorted((Path(__file__).parents[2] / "console/src/graphiql/examples").glob("*.graphql"))
USERS = """{ agents(first: 1) { nodes { id failedJobCount users { nodes {
  externalId sessions { nodes { imported turns { totalCount } verify { intact } } }
  facts { nodes { text status provenance sources { totalCount } } } commitments { nodes { state } }
} } } } }"""


def trace_in(command):
    """Leaves out what follows the trace: that the server is ready or, on a machine's first run, that Neo4j stops."""
    return re.split("Rastro is ready|Stopping Neo4j", command.output.partition("One fact")[2])[0].strip()


def test_the_demo_prints_a_trace_and_a_second_run_adds_nothing(demo):
    shop = demo.api(USERS)["nodes"][0]
    users, sample = shop["users"]["nodes"], read_sample()

    assert "Is allergic to wool." in trace_in(demo.first)
    assert "“I'm allergic to wool”" in trace_in(demo.first)
    assert trace_in(demo.second) == trace_in(demo.first)
    assert '"level": "warning"' not in demo.first.output + demo.second.output
    assert [
        [(s["imported"], s["turns"]["totalCount"]) for s in user["sessions"]["nodes"]] for user in users
    ] == [
        [(True, len(s.turns)) for s in user.past_sessions]
        + [(False, len(s.turns)) for s in user.recent_sessions]
        + [(False, 1)] * bool(user.recalled_over_mcp)
        for user in sample.users
    ]
    assert all(session["verify"]["intact"] for user in users for session in user["sessions"]["nodes"])
    assert shop["failedJobCount"] == 0


def test_the_printed_link_opens_on_a_wrong_answer_two_clicks_from_its_cause(demo):
    with chromium() as browser, watched_page(browser, demo.api.url) as page:
        page.goto(demo.second.printed(r"Console +(http\S+)\s")[1])
        answer = page.locator(".turn.targeted")
        words = answer.get_by_role("link", name="61 cm frame")
        words.wait_for()
        expect(words).to_be_in_viewport()
        expect(answer).to_contain_text("Rated down")

        words.click()
        cause = (
            answer.locator(".cause").filter(has=page.get_by_text("Rides a 61 cm frame.", exact=True)).first
        )
        cause.get_by_role("link", name="Session 1 · T1").click()

        expect(page.get_by_role("article", name="Session 1 · T1").locator("mark")).to_have_text(
            "I ride a 61 cm frame"
        )
        expect(answer).to_contain_text("borrowing my wife's account")


def test_the_demo_shows_repeats_changes_and_commitments(demo):
    users = demo.api(USERS)["nodes"][0]["users"]["nodes"]
    facts = [fact for user in users for fact in user["facts"]["nodes"]]

    assert all(user["facts"]["nodes"] for user in users)
    assert {"ACTIVE", "CONTRADICTED"} <= {fact["status"] for fact in facts}
    assert any(fact["sources"]["totalCount"] > 1 for fact in facts)
    assert {c["state"] for user in users for c in user["commitments"]["nodes"]} == {
        "OPEN",
        "DONE",
        "ABANDONED",
    }


def test_the_demo_shows_one_held_claim(demo):
    [shop] = demo.api("{ agents { nodes { reviews { nodes { kind text source { quote } } } } } }")["nodes"]
    [held] = [each for each in shop["reviews"]["nodes"] if each["kind"] == "CLAIM"]

    assert held["text"] in demo.first.output
    assert held["source"]["quote"] in demo.first.output


def test_the_demo_has_a_retention_that_leaves_its_sample_alone(demo):
    [shop] = demo.api("""{ agents(first: 1) { nodes {
      retention { testSessionDays promptDays transcriptDays inactiveUserDays }
      retentionPreview(retention: {testSessionDays: 1}) { testSessionCount }
    } } }""")["nodes"]

    assert {name: days for name, days in shop["retention"].items() if days} == {"testSessionDays": 30}
    assert shop["retentionPreview"] == {"testSessionCount": 0}


def test_the_demo_shows_an_erasure(demo):
    erased = demo.api(
        "{ agents { nodes { erasures { nodes { messageCount subject { ... on Fact { text } } } } } } }"
    )

    assert erased["nodes"][0]["erasures"]["nodes"] == [{"messageCount": 1, "subject": {"text": "[erased]"}}]


def test_the_demo_shows_a_recall_over_mcp(demo):
    [size] = demo.cypher(
        "MATCH (fact:Fact)-[:INJECTED_IN]->({channel: 'MCP'}) WHERE fact.text CONTAINS '43' RETURN fact.id AS id"
    )

    assert "over MCP" in finished(demo.rastro("trace", size["id"]))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_each_graphiql_example_runs_as_it_stands(demo, example):
    answer = demo.api.send(example.read_text(encoding="utf-8"))

    assert list(answer) == ["data"]
