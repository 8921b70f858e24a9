import re
import shlex
from pathlib import Path

from tests.support.api import Agent
from tests.support.command import finished, on_database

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


def test_the_readmes_commands_and_python_run(api, rastro, login, monkeypatch, capsys, model):
    readme = (ROOT / "README.md").read_text("utf-8")
    commands = re.findall(r"rastro ((?:agents|keys) create [^)\n]+)", readme)
    _, key = (finished(rastro(*shlex.split(each), **on_database(login))) for each in commands)
    monkeypatch.setenv("RASTRO_KEY", re.search(r"rastro_\S+", key)[0])
    [program] = re.findall(r"```python\n(.*?)```", readme, re.S)

    exec(program.replace("http://127.0.0.1:8000", api.url), {})

    assert capsys.readouterr().out == "Noted.\n"
    assert "You work for a bike shop." in str(model.requests["chat"])


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]

    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_queries_in_the_docs_run(api, user, cypher):
    def examples(language):
        return [
            text
            for page in ROOT.glob("docs/*.md")
            if page.name != "investigating.md"  # Its walk-through has a test of its own.
            for text in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        ]

    nora = user.agent.user("nora")
    nora.say("I'm allergic to wool.")
    nora.say("Any jumpers?")

    answers = [api.send(query, userId=user.id, agentId=user.agent.id) for query in examples("graphql")]
    assert [list(answer) for answer in answers] == [["data"]] * 2
    assert [cypher(query) for query in examples("cypher")] == [
        [{"quote": "I'm allergic to wool", "session": 2, "turn": 1, "received": "Is allergic to wool."}]
    ]
