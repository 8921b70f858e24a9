"""The real Neo4j. A start takes seconds, so one store lives through a crash and the tests share its story."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import StartupError
from memory_graph.progress import silent
from memory_graph.store.embedded import embedded_neo4j, ports
from memory_graph.store.embedded.password import adopt_password
from memory_graph.store.embedded.process import stop_leftover
from tests.support.ports import spare_port

FIRST_PASSWORD = '@-una "contraseña" \\n #1'
SECOND_PASSWORD = "--otra contraseña"

# Stands for a server that goes on using its database after Ctrl-C.
RASTRO = """
import os, signal, sys
from memory_graph.data_folder import DataFolder
from memory_graph.progress import silent
from memory_graph.store.embedded import embedded_neo4j

signal.signal(signal.SIGINT, signal.default_int_handler)
folder, port, password = DataFolder(sys.argv[1]), int(sys.argv[2]), os.environ["RASTRO_NEO4J_PASSWORD"]
with folder.claim(), embedded_neo4j(folder, password=password, bolt_port=port, progress=silent):
    signal.signal(signal.SIGINT, lambda *_: print("draining", flush=True))
    print("ready", flush=True)
    sys.stdin.read()
"""

FIRST_THREAD_ENDS_FIRST = """
import ctypes, os, signal, threading

signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
print(flush=True)
signal.sigwait([signal.SIGTERM])
threading.Timer(0.5, os._exit, [0]).start()
ctypes.CDLL(None).pthread_exit(None)
"""


@contextmanager
def rastro_in_a_terminal(folder, port):
    with subprocess.Popen(
        [sys.executable, "-c", RASTRO, folder.path, str(port)],
        env=os.environ | {"RASTRO_NEO4J_PASSWORD": FIRST_PASSWORD, "LC_ALL": "C"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as rastro:
        yield rastro


def press_ctrl_c(rastro):
    os.killpg(rastro.pid, signal.SIGINT)


def jvm_of(folder):
    return psutil.Process(json.loads((folder.neo4j_home / "process.json").read_text())["pid"])


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def ask(port, password, query):
    driver = GraphDatabase.driver(
        f"bolt://127.0.0.1:{port}", auth=("neo4j", password), telemetry_disabled=True
    )
    with driver, driver.session(database="neo4j") as session:
        return session.run(query).values()


def opens(port, password):
    try:
        return ask(port, password, "RETURN true") == [[True]]
    except AuthError:
        return False


@pytest.fixture(scope="module")
def folder(own_neo4j, tmp_path_factory):
    return DataFolder(tmp_path_factory.mktemp("embedded") / "mis datos del año")


@pytest.fixture(scope="module")
def port():
    return spare_port()


@pytest.fixture(scope="module")
def interrupted_start(folder, port):
    """The very first start gets Ctrl-C while Neo4j is creating the store."""
    with rastro_in_a_terminal(folder, port) as rastro:
        while not (folder.neo4j_home / "data" / "databases" / "system").exists():
            assert rastro.poll() is None
            time.sleep(0.01)
        jvm = jvm_of(folder)
        press_ctrl_c(rastro)
        return SimpleNamespace(output=rastro.stdout.read(), exit_code=rastro.wait(), jvm=jvm)


@pytest.fixture(scope="module")
def killed_run(interrupted_start, folder, port):
    """The next start serves, gets Ctrl-C, writes while it drains, and is killed."""
    with rastro_in_a_terminal(folder, port) as rastro:
        assert rastro.stdout.readline() == "ready\n"
        jvm = jvm_of(folder)
        press_ctrl_c(rastro)
        assert rastro.stdout.readline() == "draining\n"
        run = SimpleNamespace(
            jvm=jvm,
            written=ask(port, FIRST_PASSWORD, "CREATE (n:Note {text: 'camión'}) RETURN n.text"),
            settings=dict(ask(port, FIRST_PASSWORD, "SHOW SETTINGS YIELD name, value")),
            default_password_opens=opens(port, "neo4j"),
            sockets=jvm.net_connections("inet"),
            visible=" ".join([*jvm.cmdline(), *jvm.environ().values()]),
            session=os.getsid(jvm.pid),
        )
        rastro.kill()
    yield run
    with suppress(psutil.NoSuchProcess):
        jvm.kill()


@pytest.fixture(scope="module")
def next_run(killed_run, folder, port):
    """The start after that has another password, and ends in good order."""
    run = SimpleNamespace(found_leftover=is_alive(killed_run.jvm))
    with (
        folder.claim(),
        embedded_neo4j(folder, password=SECOND_PASSWORD, bolt_port=port, progress=silent) as bolt,
    ):
        run.bolt, run.jvm = bolt, jvm_of(folder)
        run.leftover_lives = is_alive(killed_run.jvm)
        run.notes = ask(port, bolt.password, "MATCH (n:Note) RETURN n.text")
        run.first_password_opens = opens(port, FIRST_PASSWORD)
        with pytest.raises(StartupError) as run.without_secrets:
            adopt_password(bolt.uri, DataFolder(folder.path.with_name("no secrets")), "a wrong guess")
    run.log = (folder.neo4j_home / "logs" / "console.log").read_text()
    return run


def test_ctrl_c_during_start_up_leaves_no_jvm(interrupted_start):
    assert (interrupted_start.output, interrupted_start.exit_code) == ("", -signal.SIGINT)
    assert not is_alive(interrupted_start.jvm)


def test_store_left_half_made_is_made_again(killed_run, folder):
    assert (folder.neo4j_home / "data" / "databases" / "neo4j").is_dir()
    assert not (folder.neo4j_home / "data" / "unfinished").exists()


def test_database_outlives_ctrl_c_while_rastro_drains(killed_run):
    assert killed_run.session == killed_run.jvm.pid
    assert killed_run.written == [["camión"]]


def test_only_bolt_listens_and_only_on_loopback(killed_run, port):
    addresses = {(each.laddr.ip.removeprefix("::ffff:"), each.laddr.port) for each in killed_run.sockets}

    assert addresses == {("127.0.0.1", port)}


@pytest.mark.parametrize(
    "setting",
    [
        "dbms.usage_report.enabled",
        "client.allow_telemetry",
        "dbms.fleet_manager.enabled",
        "server.fleet_discovery.enabled",
    ],
)
def test_neo4j_reports_to_nobody(killed_run, setting):
    assert killed_run.settings[setting] == "false"


def test_password_is_neither_the_default_nor_in_the_process_list(killed_run):
    assert not killed_run.default_password_opens
    assert "contrase" not in killed_run.visible


def test_jvm_of_a_killed_rastro_is_stopped_and_nothing_is_lost(next_run):
    assert (next_run.found_leftover, next_run.leftover_lives) == (True, False)
    assert next_run.notes == [["camión"]]


def test_new_password_replaces_the_old_in_store_and_folder(next_run, folder, port):
    bolt = next_run.bolt

    assert (bolt.uri, bolt.user, bolt.password) == (f"bolt://127.0.0.1:{port}", "neo4j", SECOND_PASSWORD)
    assert not next_run.first_password_opens
    assert folder.secret("neo4j_password") == SECOND_PASSWORD


def test_unknown_store_password_is_asked_for(next_run):
    assert next_run.without_secrets.match("Set RASTRO_NEO4J_PASSWORD to the current one")


def test_leaving_the_block_stops_neo4j_cleanly(next_run):
    assert not is_alive(next_run.jvm)
    assert next_run.log.endswith(" Stopped.\n")


def refusal(folder, password=None, bolt_port=None):
    port = spare_port() if bolt_port is None else bolt_port
    with (
        pytest.raises(StartupError) as raised,
        folder.claim(),
        embedded_neo4j(folder, password=password, bolt_port=port, progress=silent),
    ):
        pass
    return str(raised.value)


def test_jvm_that_dies_shows_its_log(next_run, folder, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption")

    message = refusal(folder)

    log = folder.neo4j_home / "logs" / "console.log"
    assert message.startswith(f"Neo4j stopped while starting (exit code 1). Its log, {log}, ends:\n")
    assert "\n  Unrecognized VM option 'NoSuchOption'\n" in message


@pytest.mark.parametrize("password", ["", "seven77", "two\nlines long", "half an emoji \ud83d"])
def test_unusable_password_is_refused_before_anything_changes(tmp_path, password):
    folder = DataFolder(tmp_path)
    kept = folder.secret("neo4j_password")

    assert refusal(folder, password).startswith("RASTRO_NEO4J_PASSWORD must have at least 8 characters")
    assert folder.secret("neo4j_password") == kept


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_given_port_in_use_is_refused(tmp_path, taken_port):
    assert refusal(DataFolder(tmp_path), bolt_port=taken_port) == (
        f"The embedded Neo4j cannot listen on port {taken_port}: it is in use. "
        "Set RASTRO_BOLT_PORT to another port, or unset it to let Rastro choose."
    )


def test_impossible_port_is_refused(tmp_path):
    assert "port 70000: ports go from 1 to 65535" in refusal(DataFolder(tmp_path), bolt_port=70000)


def test_usual_port_is_preferred_and_otherwise_a_free_one(monkeypatch, taken_port):
    monkeypatch.setattr(ports, "USUAL_PORT", spare_port())
    assert ports.choose_port(None) == ports.USUAL_PORT

    monkeypatch.setattr(ports, "USUAL_PORT", taken_port)
    assert ports.choose_port(None) not in (0, taken_port)


@pytest.mark.parametrize(
    ("home", "age", "stopped"), [("here", 0, True), ("elsewhere", 0, False), ("here", 3600, False)]
)
def test_recorded_pid_is_stopped_only_if_command_line_and_start_time_match(tmp_path, home, age, stopped):
    command = [sys.executable, "-c", "import sys; print(flush=True); sys.stdin.read()"]
    with subprocess.Popen(
        [*command, f"--home-dir={tmp_path / home}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        record = {"pid": process.pid, "created": psutil.Process(process.pid).create_time() - age}
        (tmp_path / "here").mkdir()
        (tmp_path / "here" / "process.json").write_text(json.dumps(record))

        stop_leftover(tmp_path / "here", silent)

        assert process.poll() == (-signal.SIGTERM if stopped else None)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shows such a process as a zombie.")
def test_a_leftover_is_waited_for_until_its_last_thread_has_ended(tmp_path):
    command = [sys.executable, "-c", FIRST_THREAD_ENDS_FIRST, f"--home-dir={tmp_path}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        record = {"pid": process.pid, "created": psutil.Process(process.pid).create_time()}
        (tmp_path / "process.json").write_text(json.dumps(record))

        stop_leftover(tmp_path, silent)

        assert process.poll() is not None


def test_usual_port_taken_during_start_up_gives_way_to_a_free_one(next_run, folder, monkeypatch):
    monkeypatch.setattr(ports, "USUAL_PORT", spare_port())
    with socket.socket() as rival:

        def take_the_port(description, total):
            if description == "Starting Neo4j":
                rival.bind(("127.0.0.1", ports.USUAL_PORT))
                rival.listen()
            return silent(description, total)

        with (
            folder.claim(),
            embedded_neo4j(folder, password=None, bolt_port=None, progress=take_the_port) as bolt,
        ):
            port = int(bolt.uri.rpartition(":")[2])
            assert port != rival.getsockname()[1]
            assert ask(port, bolt.password, "MATCH (n:Note) RETURN n.text") == [["camión"]]
