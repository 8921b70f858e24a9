import re
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from memory_graph.data_folder import DataFolder, RunningServer
from memory_graph.model.errors import StartupError

SERVER = RunningServer(
    pid=4321, url="http://127.0.0.1:8123", neo4j_uri="bolt://127.0.0.1:1", neo4j_user="neo4j"
)

HOLD_THE_FOLDER = f"""
import sys
from memory_graph.data_folder import DataFolder, RunningServer

folder = DataFolder(sys.argv[1])
with folder.claim():
    folder.publish({SERVER!r})
    print("claimed", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "mis datos" / "año")


@pytest.fixture
def other_server(folder):
    command = [sys.executable, "-c", HOLD_THE_FOLDER, folder.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "claimed\n"
        yield process


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_claim_creates_a_private_folder(folder):
    with folder.claim():
        assert mode(folder.path) == 0o700


def test_second_server_is_told_about_the_first(folder, other_server):
    with pytest.raises(StartupError) as refusal, folder.claim():
        pass

    assert str(refusal.value) == (
        f"Another Rastro server (pid 4321, at http://127.0.0.1:8123) is using the data folder {folder.path}. "
        "Use that server, stop it, or choose another folder with --data-dir or RASTRO_DATA_DIR."
    )
    assert folder.running() == SERVER


def test_a_command_is_told_to_wait_for_a_server_that_is_starting(folder):
    with folder.claim(), pytest.raises(StartupError, match="is starting"), DataFolder(folder.path).claim():
        pass


def test_server_is_published_until_its_claim_ends(folder):
    with folder.claim():
        assert folder.running() is None
        folder.publish(SERVER)
        assert folder.running() == SERVER
    assert folder.running() is None


def test_killed_server_is_forgotten(folder, other_server):
    other_server.kill()
    other_server.wait()

    assert folder.running() is None
    with folder.claim():
        assert folder.running() is None


def test_looking_for_a_server_creates_nothing(folder):
    assert folder.running() is None
    assert not folder.path.exists()


@pytest.mark.parametrize(
    ("path", "reason"), [("notes", "it is a file, not a folder"), ("notes/data", "Not a directory")]
)
def test_unusable_folder_is_explained(tmp_path, path, reason):
    (tmp_path / "notes").write_text("keep me")
    folder = DataFolder(tmp_path / path)
    explanation = re.escape(f"Cannot use the data folder {folder.path}: {reason}. Choose a folder")

    with pytest.raises(StartupError, match=explanation), folder.claim():
        pass
    with pytest.raises(StartupError, match=explanation):
        folder.secret("admin_key")
    assert (tmp_path / "notes").read_text() == "keep me"


def test_error_inside_a_claim_is_not_blamed_on_the_folder(folder):
    with pytest.raises(ConnectionResetError), folder.claim():
        raise ConnectionResetError


def test_secret_is_generated_once_however_many_ask_at_once(folder):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(lambda _: DataFolder(folder.path).secret("admin_key"), range(8)))

    assert re.fullmatch(r"[\w-]{43}", key, re.ASCII)
    assert folder.secret("trace_key") != key
    assert mode(folder.path / "secrets" / "admin_key") == 0o600


def test_kept_secret_comes_back_exactly(folder):
    folder.secret("neo4j_password")
    folder.keep_secret("neo4j_password", " contraseña nueva ")

    assert folder.secret("neo4j_password") == " contraseña nueva "
    assert mode(folder.path / "secrets" / "neo4j_password") == 0o600


def test_emptied_secret_is_neither_used_nor_replaced(folder):
    folder.keep_secret("trace_key", "\n")

    with pytest.raises(StartupError, match=r"trace_key is empty\. Restore it from a backup"):
        folder.secret("trace_key")
