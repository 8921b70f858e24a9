import re
from pathlib import Path

from tests.support.api import Agent

ROOT = Path(__file__).parents[2]


def test_the_readmes_operations_run_in_order(api):
    create, start, prepare, complete, trace = re.findall(
        r"```graphql\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S
    )
    agent_id = api(create)["agent"]["id"]
    turn = api(prepare, sessionId=api(start, agentId=agent_id)["session"]["id"])["turn"]
    api(complete, turnId=turn["id"])
    Agent(api, agent_id).settle()

    [fact] = api(trace, agentId=agent_id)["user"]["facts"]["nodes"]
    assert fact["extractedAt"]["quote"] == "I'm allergic to wool"


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]

    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
