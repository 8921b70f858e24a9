import json
import signal
import subprocess
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

import psutil
import pytest

from memory_graph.data_folder import DataFolder
from memory_graph.progress import silent
from memory_graph.store.backup_file import Backup
from memory_graph.store.embedded.backups import staging
from tests.support.api import Api
from tests.support.command import finished, on_database
from tests.support.ports import spare_port
from tests.support.retention import keep

TRACE = "text extractedAt { quote } injections { nodes { text turn { manifest { messages } } } }"


def serving(rastro, folder):
    server = rastro("serve", folder=folder, embedding_model="english", bolt_port=spare_port())
    link = server.printed(r"(http://[\d.:]+)\S*#key=(\S+)\s")
    return server, Api(link[1], unquote(link[2]))


@pytest.mark.usefixtures("own_neo4j")
def test_a_restored_store_gives_the_same_traces_verifies_and_takes_the_same_keys(rastro, tmp_path):
    file = tmp_path / "rastro.zip"
    server, api = serving(rastro, "first")
    user = api.agent().user()
    user.say("I live in Quito.")
    user.ask("Where do I live?")
    [fact], builder = user.facts("id"), api.with_key("BUILDER", user.agent)
    trace = api.node(fact["id"], TRACE)
    keep(user.agent, inactiveUserDays=30)
    finished(rastro("backup", live := tmp_path / "live.zip", folder="first"))
    for process in server.children():
        process.kill()
    server.stop(signal.SIGKILL)

    finished(rastro("backup", file, folder="first", bolt_port=spare_port()))
    assert file.stat().st_mode & 0o077 == 0
    assert "--overwrite" in finished(rastro("backup", file, folder="first"), 1)
    precious = tmp_path / "second" / "data" / "neo4j" / "precious"
    precious.parent.mkdir(parents=True)
    precious.touch()
    assert "--replace" in finished(rastro("restore", file, folder="second"), 1)
    in_a_day = datetime.now(UTC) + timedelta(days=1)
    assert "Retention is on" in finished(rastro("restore", file, "--replace", folder="second"))
    _, restored = serving(rastro, "second")

    assert len(list(tmp_path.glob("second/data/replaced-*/neo4j/precious"))) == 1
    assert restored.key == api.key
    due = "MATCH (agent:Agent) RETURN agent.retention_due_at.epochMillis AS at"
    [row] = json.loads(finished(rastro("cypher", due, "--format", "json", folder="second")))
    assert row["at"] / 1000 > in_a_day.timestamp()
    assert Api(restored.url, builder.key).node(fact["id"], TRACE) == trace
    assert "Sessions checked: 2. All are intact." in finished(rastro("verify", folder="second"))

    finished(rastro("restore", live, folder="third"))
    assert Api(serving(rastro, "third")[1].url, builder.key).node(fact["id"], TRACE) == trace
    assert "Sessions checked: 2. All are intact." in finished(rastro("verify", folder="third"))


@pytest.mark.parametrize(
    ("contents", "advice"), [({"format": 999}, "Upgrade Rastro"), ({"format": 1}, "not a whole")]
)
def test_a_newer_or_damaged_backup_is_refused_and_changes_nothing(rastro, tmp_path, contents, advice):
    with zipfile.ZipFile(tmp_path / "rastro.zip", "w") as archive:
        archive.writestr("rastro-backup.json", json.dumps(contents))

    assert advice in finished(rastro("restore", tmp_path / "rastro.zip"), 1)
    assert [each.name for each in (tmp_path / "here" / "data").iterdir() if each.is_dir()] == []


def test_a_restore_stops_and_deletes_what_a_killed_one_left(tmp_path):
    folder = DataFolder(tmp_path)
    (home := folder.path / ".restoring-killed" / "neo4j").mkdir(parents=True)
    command = [sys.executable, "-c", "import sys; print(flush=True); sys.stdin.read()", f"--home-dir={home}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as its_neo4j:
        its_neo4j.stdout.readline()
        record = {"pid": its_neo4j.pid, "created": psutil.Process(its_neo4j.pid).create_time()}
        (home / "process.json").write_text(json.dumps(record))

        with staging(folder, Backup(None, 1, {}), silent, replace=False) as staged:
            assert (its_neo4j.poll(), list(folder.path.iterdir())) == (-signal.SIGTERM, [staged.path])


def test_verify_names_what_was_altered_and_what_is_gone(rastro, login, user, cypher):
    sessions = [user.session() for _ in range(3)]
    for session in sessions:
        session.say("Hello")
    cypher("MATCH (m:Message {session_id: $id}) SET m.text = 'Other'", id=sessions[0].id)
    cypher("MATCH (s:Session {id: $id}) DETACH DELETE s", id=sessions[2].id)

    assert finished(rastro("verify", **on_database(login)), 1).splitlines()[-3:] == [
        f"{sessions[0].id}: The text was changed in a message of turn 1.",
        f"{user.id}: Session 3 is missing.",
        "Sessions checked: 3. Broken: 2.",
    ]
