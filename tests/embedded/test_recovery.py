"""One real store hangs, has its log torn under a running server, and is repaired."""

import shutil
from types import SimpleNamespace

import pytest

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import DiskFull
from memory_graph.progress import silent
from memory_graph.store.database import blocking_driver
from memory_graph.store.embedded import Supervisor, embedded_neo4j
from memory_graph.store.embedded.process import running_process
from memory_graph.store.embedded.supervisor import Patience
from tests.support.api import Api, eventually
from tests.support.command import Command, finished
from tests.support.ports import spare_port
from tests.support.server import ADMIN_KEY


@pytest.fixture(scope="module")
def place(own_neo4j, tmp_path_factory):
    return tmp_path_factory.mktemp("recovery")


@pytest.fixture(scope="module")
def folder(place):
    return DataFolder(place / "data")


def ask(login, query):
    with blocking_driver(login) as driver:
        return [record.value() for record in driver.execute_query(query).records]


def log_of(folder):
    return max((folder.neo4j_data / "transactions" / "neo4j").glob("neostore.transaction.db.*"))


@pytest.fixture(scope="module")
def torn(place, folder):
    """Between two agents' commits, the log is overwritten. Then Neo4j is killed."""
    server = Command(place, "serve", bolt_port=spare_port(), admin_key=ADMIN_KEY, embedding_model="english")
    try:
        api = Api(server.url)
        api.agent(name="Before")
        damage_at = log_of(folder).stat().st_size
        api.agent(name="After")
        [jvm] = server.children()
        jvm.suspend()
        with log_of(folder).open("r+b") as log:
            log.seek(damage_at)
            log.write(b"\xff" * 64)
        content = log_of(folder).read_bytes()
        jvm.kill()
        return SimpleNamespace(output=finished(server, 1), content=content, damage_at=damage_at)
    finally:
        server.stop()


def test_a_server_whose_neo4j_cannot_come_back_exits_with_the_cause_and_discards_nothing(torn, folder):
    cause = torn.output[torn.output.index("Error: ") :]

    assert cause.startswith("Error: Neo4j stopped (exit code -9). It could not be brought back.")
    assert [each for each in ("is torn", "`rastro repair`", "`rastro restore`") if each not in cause] == []
    assert log_of(folder).read_bytes() == torn.content
    assert running_process(folder.neo4j_home) is None


@pytest.fixture(scope="module")
def repaired(torn, place):
    return finished(Command(place, "repair"))


def test_repair_says_what_it_cut_and_keeps_a_copy(torn, repaired, folder):
    [copy] = folder.path.glob("torn-log-*")

    assert f"{len(torn.content) - torn.damage_at:,} bytes were cut" in repaired
    assert str(copy) in repaired
    assert (copy / "transactions" / "neo4j" / log_of(folder).name).read_bytes() == torn.content


def test_a_neo4j_that_hangs_is_replaced_on_its_port_with_all_that_came_before_the_damage(repaired, folder):
    supervisor = Supervisor(lambda: None, Patience(waits=[0], probe_seconds=1, failed_probes=2))
    options = {"password": None, "bolt_port": spare_port(), "progress": silent, "supervisor": supervisor}
    with folder.claim(), embedded_neo4j(folder, **options) as login:
        frozen = running_process(folder.neo4j_home)
        frozen.suspend()
        assert eventually(lambda: supervisor.trouble) == "Neo4j stopped answering."
        supervisor.patience = Patience()  # So that a busy machine is not taken for a second hang.
        eventually(lambda: not supervisor.trouble, seconds=600)
        replacement = running_process(folder.neo4j_home)

        assert ask(login, "MATCH (agent:Agent) RETURN agent.name") == ["Before"]
    assert (frozen.is_running(), replacement.is_running()) == (False, False)
    assert "fail_on_corrupted" not in (folder.neo4j_home / "conf" / "neo4j.conf").read_text()


def test_neo4j_is_not_started_on_a_disk_with_no_room(place, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    starting = embedded_neo4j(
        DataFolder(place / "full"), password=None, bolt_port=spare_port(), progress=silent
    )

    with pytest.raises(DiskFull, match="has only 3 MB free"), starting:
        pass
