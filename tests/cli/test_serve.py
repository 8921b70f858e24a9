import socket

import httpx
import pytest

from tests.support.command import on_database
from tests.support.ports import spare_port


def assert_refused(command, *advice):
    assert command.wait() == 1
    assert "Traceback" not in command.output
    assert [each for each in advice if each not in command.output] == [], command.output


def test_a_port_in_use_is_told(rastro):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(rastro("serve", "--port", port), f"Port {port}", "--port")


def test_an_unreachable_database_is_told(rastro, login):
    settings = on_database(login) | {"neo4j_uri": f"bolt://127.0.0.1:{spare_port()}"}

    assert_refused(rastro("serve", **settings), "not answering", "RASTRO_NEO4J_URI")


def test_a_bad_setting_is_named(rastro, tmp_path):
    (tmp_path / "here").mkdir()
    (tmp_path / "here" / ".env").write_text("RASTRO_RECALL_TOKENS=lots\r\n", encoding="utf-8-sig")

    assert_refused(rastro("serve"), "RASTRO_RECALL_TOKENS")


@pytest.mark.usefixtures("emptied")
def test_a_second_server_on_one_folder_is_refused_and_the_first_goes_on(rastro, login):
    first = rastro("serve", **on_database(login))
    url = first.url

    assert_refused(rastro("serve", **on_database(login)), "Another Rastro server", url)
    assert httpx.get(f"{url}/health", timeout=120).status_code == 200
    assert "the-admin-key" not in first.output
    assert first.stop() == 0


def test_a_worker_says_what_it_lacks(rastro, login):
    redis_url = f"redis://:hunter22@127.0.0.1:{spare_port()}/0"
    no_redis, no_server = rastro("worker"), rastro("worker", redis_url=redis_url)
    unreachable = rastro("worker", redis_url=redis_url, **on_database(login))

    assert_refused(no_redis, "RASTRO_REDIS_URL")
    assert_refused(no_server, "No server is running", "RASTRO_NEO4J_URI")
    assert_refused(unreachable, "Redis cannot be used")
    assert "hunter22" not in unreachable.output
