"""One real Neo4j for the whole run, and a server for each test.

The server is imported only in fixtures, since xdist starts no worker until it has imported this file itself.
"""

import os

import neo4j
import pytest

from memory_graph.data_folder import DataFolder, cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.progress import silent
from memory_graph.store.database import Login, RoundTrips
from memory_graph.store.embedded import embedded_neo4j

pytest.register_assert_rewrite("tests.support")

from tests.support.model import ScriptedModel  # noqa: E402
from tests.support.ports import spare_port  # noqa: E402
from tests.support.provider_rules import any_provider  # noqa: E402

# `make test-clients` runs these, since they install every client's newest release.
collect_ignore = ["clients"]

# A developer's own settings must not point tests at their data or their paid model.
for name in [name for name in os.environ if name.startswith("RASTRO_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def login(tmp_path_factory):
    """TEST_NEO4J_URI and TEST_NEO4J_PASSWORD name a throwaway Neo4j to use in place of an embedded one."""
    if uri := os.environ.get("TEST_NEO4J_URI"):
        yield Login(uri, "neo4j", os.environ["TEST_NEO4J_PASSWORD"])
        return
    folder = DataFolder(tmp_path_factory.mktemp("neo4j"))
    # Emptying it after each test keeps changing its statistics, which would have every statement planned again.
    plans_last = {"dbms.cypher.min_replan_interval": "6h"}
    with (
        folder.claim(),
        embedded_neo4j(
            folder, password=None, bolt_port=spare_port(), progress=silent, overrides=plans_last
        ) as login,
    ):
        yield login


@pytest.fixture(scope="session")
def own_neo4j():
    """For whatever starts a Neo4j of its own. It keeps those tests out of `--quick`, and a folder's on one worker."""


@pytest.fixture(scope="session")
def cypher(login):
    """Plain Cypher over Bolt, as an analyst runs it."""
    options = {"notifications_min_severity": "OFF", "telemetry_disabled": True}
    with neo4j.GraphDatabase.driver(login.uri, auth=(login.user, login.password), **options) as driver:
        yield lambda text, /, **parameters: [
            row.data() for row in driver.execute_query(text, parameters).records
        ]


@pytest.fixture(scope="session")
def embedder():
    return load_local_embedder("english", cache_dir(), silent)


@pytest.fixture
def clock():
    from tests.support.server import Clock

    return Clock()


@pytest.fixture
def model():
    scripted = ScriptedModel()
    yield scripted
    scripted.close()
    assert scripted.rules is not any_provider or not scripted.refusals


@pytest.fixture
def emptied(cypher):
    """Any server sweeps up any job or idle session, so one test's leftovers would reach the next test's model."""
    yield
    cypher("MATCH (node) WHERE NOT node:Installation DETACH DELETE node")


@pytest.fixture
def serve(login, embedder, clock, model, emptied, monkeypatch):
    """Starts a server. `chat` and `extractor` put the scripted model in those roles."""
    from tests.support.api import Api
    from tests.support.server import Server

    servers = []
    monkeypatch.setattr("jobs.worker._POLL_MS", 20)  # A server waits twice this long to stop.
    # A starved Neo4j is not a frozen one.
    monkeypatch.setattr("memory_graph.store.watchdog._PROBE_SECONDS", 60)

    def start(chat=False, extractor=False, **settings):
        models = {
            "model": "openai/chat" if chat else None,
            "extraction_model": "openai/extractor" if extractor else "rules",
            "model_api_base": model.url,
        }
        servers.append(Server(login, settings.pop("embedder", embedder), clock, **{**models, **settings}))
        api = Api(servers[-1].url)
        api.server = servers[-1]
        return api

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def api(serve):
    return serve(chat=True)


@pytest.fixture
def agent(api):
    return api.agent(instructions="You work for a bike shop.")


@pytest.fixture
def user(agent):
    return agent.user()


@pytest.fixture
def modelled_user(serve):
    """A user whose turns the scripted model extracts from."""
    return serve(chat=True, extractor=True).agent().user()


@pytest.fixture
def rastro(tmp_path):
    """Runs the command line, in a folder of the test's own."""
    from tests.support.command import Command

    commands = []

    def start(*arguments, folder="here", **settings):
        commands.append(Command(tmp_path / folder, *arguments, **settings))
        return commands[-1]

    yield start
    for command in commands:
        command.stop()


@pytest.fixture
def round_trips_of(monkeypatch):
    """Counts the statements that some requests run. Those of background jobs, which run when they like, are not
    the requests'."""
    tallies = []
    monkeypatch.setattr("graph_api.observing.RoundTrips", lambda: tallies.append(RoundTrips()) or tallies[-1])

    def count(requests, *arguments, **options):
        tallies.clear()
        result = requests(*arguments, **options)
        return sum(each.count for each in tallies), result

    return count
