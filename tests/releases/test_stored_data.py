"""What a release stored opens whole with today's code, and gives the answers that the release gave."""

import tarfile
from collections import Counter
from contextlib import ExitStack
from datetime import datetime

import neo4j
import pytest

from memory_graph.data_folder import DataFolder
from memory_graph.progress import silent
from memory_graph.store.embedded import embedded_neo4j
from scripts.releases.client import Client
from scripts.releases.history import SETTINGS, write_history
from scripts.releases.record import CENSUS
from tests.releases.recorded import FIXTURES, RELEASES, each_release, recording_of, unpacked
from tests.support.api import Agent, Api, prompt_text
from tests.support.command import finished, on_database
from tests.support.ports import spare_port
from tests.support.searching import Searcher
from tests.support.server import Server

LEFT_OUT_OF_EXPORTS = ("ApiKey.", "Job.")


@pytest.fixture
def recording(release, clock):
    """A release's recording, with the clock put back to when it was made, so that nothing in it has aged."""
    recording = recording_of(release)
    clock.advance(seconds=(datetime.fromisoformat(recording["at"]) - clock()).total_seconds())
    return recording


@pytest.fixture(params=["store", "backup"])
def folder(request, release, rastro, tmp_path, own_neo4j):
    """A data folder as the release left it, or as today's `rastro restore` makes it from the release's backup."""
    path = tmp_path / "data"
    if request.param == "backup":
        finished(rastro("restore", release / "backup.zip", data_dir=path))
    else:
        with tarfile.open(release / "store.tar.xz") as archive:
            archive.extractall(path, filter="data")
    return DataFolder(path)


@each_release
def test_a_data_folder_opens_whole_and_its_keys_work(recording, folder, embedder, clock, rastro):
    trace_key = folder.secret("trace_key")
    with ExitStack() as stack:
        stack.enter_context(folder.claim())
        login = stack.enter_context(
            embedded_neo4j(folder, password=None, bolt_port=spare_port(), progress=silent)
        )
        server = Server(login, embedder, clock, trace_key)
        stack.callback(server.stop)
        admin = Api(server.url)

        assert missing_from(login, recording) == {}
        assert_same_answers(admin, recording)
        assert_it_can_be_searched(admin, recording)
        assert_the_open_session_goes_on(Api(server.url, recording["runtime_key"]), admin, recording)
        assert Api(server.url, recording["revoked_key"]).http.get("/v1/models").status_code == 401
        assert folder.secret("admin_key") == recording["admin_key"]
        assert recording["verified"] in finished(
            rastro("verify", **on_database(login) | {"trace_key": trace_key})
        )


@each_release
def test_an_export_imports_whole(release, recording, serve, login, rastro, tmp_path):
    (file := tmp_path / "shop.jsonl").write_bytes(unpacked(release / "export.jsonl.xz"))

    finished(rastro("import", file, **on_database(login)))

    admin = serve()
    assert [name for name in missing_from(login, recording) if not name.startswith(LEFT_OUT_OF_EXPORTS)] == []
    assert_same_answers(admin, recording)
    assert_it_can_be_searched(admin, recording)
    assert_the_open_session_goes_on(admin, admin, recording)
    assert recording["verified"] in finished(rastro("verify", **on_database(login)))


def test_the_same_requests_still_write_every_label_relationship_and_property(serve, login):
    api = serve(**SETTINGS)

    write_history(Client(api.url, api.key))
    # A trajectory that the rules wrote only repeats the facts, so it takes another's to reach a prompt.
    user = api.agent().user()
    api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text="A new cyclist.")
    user.ask("Hello")

    written_by_releases = {name for each in RELEASES for name in recording_of(FIXTURES / each)["census"]}
    assert written_by_releases - census(login).keys() == set()


def census(login):
    options = {"notifications_min_severity": "OFF", "telemetry_disabled": True}
    with neo4j.GraphDatabase.driver(login.uri, auth=(login.user, login.password), **options) as driver:
        return Counter(dict(map(tuple, driver.execute_query(CENSUS.read_text("utf-8")).records)))


def missing_from(login, recording):
    """How many of each property and relationship the database lacks. A migration may add more."""
    return Counter(recording["census"]) - census(login)


def assert_same_answers(api, recording):
    for answer in recording["answers"]:
        body = api.http.request(**answer["request"]).content
        # Split only so that a failure shows the field that differs.
        assert body.split(b",") == answer["body"].encode().split(b",")


def assert_it_can_be_searched(admin, recording):
    search = Searcher(Agent(admin, recording["agent_id"]))
    assert "Lives in Cuenca." in search("cuenca", kind="MEMORY")
    assert any("sailing" in text for text in search("sailing", role="USER"))


def assert_the_open_session_goes_on(runtime, admin, recording):
    """A new turn extends the old chain, receives the old memories, and is extracted from."""
    message = "I work as a nurse. Where do I live, and what am I allergic to?"
    said = {"sessionId": recording["open_session_id"], "message": message}

    turn = runtime.do("turnPrepare", "turn { id index manifest { messages } }", input=said)
    runtime.do("turnComplete", "turn { id }", input={"turnId": turn["id"], "reply": "In Cuenca."})
    Agent(admin, recording["agent_id"]).settle()

    assert turn["index"] == 2
    assert "Lives in Cuenca." in prompt_text(turn)
    assert "Has a dog. Loves sailing." in prompt_text(turn)
    assert "peanuts" not in prompt_text(turn)
    assert "nurse" in str(admin.node(turn["id"], "extracted { text }"))
