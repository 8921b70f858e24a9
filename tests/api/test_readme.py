import re
import shlex
from pathlib import Path

from tests.support.api import Agent
from tests.support.command import finished, on_database

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")


def follow_the_graphql(api):
    """Runs the README's operations in order, on the only agent, and returns the facts that the last one traces."""
    find, start, prepare, complete, trace = re.findall(r"```graphql\n(.*?)```", README, re.S)
    [agent] = api(find)["nodes"]
    assert agent["name"] == "Shop"
    turn = api(prepare, sessionId=api(start, agentId=agent["id"])["session"]["id"])["turn"]
    api(complete, turnId=turn["id"])
    Agent(api, agent["id"]).settle()
    return api(trace, agentId=agent["id"])["user"]["facts"]["nodes"]


def test_the_readmes_operations_need_no_model(serve):
    api = serve()
    api.agent(name="Shop")

    [fact] = follow_the_graphql(api)

    assert fact["extractedAt"]["quote"] == "I'm allergic to wool"


def test_the_readme_runs_in_order_on_one_agent(api, rastro, login, monkeypatch, capsys, model):
    commands = re.findall(r"rastro ((?:agents|keys) create [^)\n]+)", README)
    agent, key = (finished(rastro(*shlex.split(each), **on_database(login))) for each in commands)
    monkeypatch.setenv("RASTRO_KEY", re.search(r"rastro_\S+", key)[0])
    program, _ = re.findall(r"```python\n(.*?)```", README, re.S)

    exec(program.replace("http://127.0.0.1:8000", api.url), {})

    assert capsys.readouterr().out == "Noted.\n"
    assert "You work for a bike shop." in str(model.requests["chat"])

    Agent(api, re.search(r"agent_\w+", agent)[0]).settle()
    [fact] = follow_the_graphql(api)

    assert [each["text"] for each in fact["injections"]["nodes"]] == ["Is allergic to wool."]
    assert len(api("{ agents { nodes { id } } }")["nodes"]) == 1


def test_the_readmes_lines_of_the_python_client(api, agent, monkeypatch, capsys):
    monkeypatch.setenv("RASTRO_KEY", api.with_key("RUNTIME", agent).key)
    monkeypatch.setenv("RASTRO_URL", api.url)

    exec(re.findall(r"```python\n(.*?)```", README, re.S)[1], {})

    assert capsys.readouterr().out == "Lives in Quito.\n"


def test_no_page_or_example_offers_an_import_path():
    packages = "(?:graph_api|memory_graph|jobs|cypher)"
    importing = re.compile(rf"^\s*(?:from {packages}\S* import|import {packages}\b)", re.M)
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")]

    assert [file.name for file in files if importing.search(file.read_text("utf-8"))] == []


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
            text.replace("https://example.com", api.url)  # A webhook's host is looked up.
            for page in ROOT.glob("docs/*.md")
            if page.name != "investigating.md"  # Its walk-through has a test of its own.
            for text in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        ]

    nora = user.agent.user("nora")
    nora.say("I'm allergic to wool.")
    nora.say("Any jumpers?")
    turn = user.ask("I live in Porto, near the river.")

    ids = {"userId": user.id, "agentId": user.agent.id, "turnId": turn["id"], "factId": nora.facts()[0]["id"]}
    answers = [api.send(query, **ids) for query in examples("graphql")]
    assert {tuple(answer) for answer in answers} == {("data",)}
    assert user.statuses() == {"Lives in Porto.": "ACTIVE"}, answers
    assert [cypher(query) for query in examples("cypher")] == [
        [{"quote": "I'm allergic to wool", "session": 2, "turn": 1, "received": "Is allergic to wool."}]
    ]
