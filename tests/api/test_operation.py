"""What an operator sees: logs, metrics and health."""

import json
import re
import socket
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import Api, eventually
from tests.support.command import on_database
from tests.support.server import Server


@pytest.mark.usefixtures("emptied")
def test_each_request_is_one_json_line_with_its_id_and_without_text_or_keys(rastro, login):
    server = rastro("serve", **on_database(login))
    api = Api(server.url)
    user = api.agent().user("zorblatt")
    builder = api.with_key("BUILDER", user.agent)
    user.say("I'm allergic to zorblatt.")
    builder.send('{ zorblatt(x: "zorblatt") }')
    builder.http.get(
        f"/zorblatt/{builder.key}?key={builder.key}", headers={"X-Request-ID": "zorblatt is mine"}
    )
    answer = builder.http.post(
        "/graphql", json={"query": "{ zorblatt: viewer { role } }"}, headers={"X-Request-ID": "r-1"}
    )
    server.printed("r-1.*\n")
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]

    assert answer.headers["X-Request-ID"] == "r-1"
    assert (
        lines[-1].items()
        >= {"request_id": "r-1", "operation": "viewer", "status": 200, "key_id": builder.key_id}.items()
    )
    assert len({line["request_id"] for line in lines}) == len(lines)
    assert [text for text in ("zorblatt", builder.key, api.key) if text in server.output] == []


def test_metrics_count_stages_tokens_and_jobs(api, user):
    turn = user.session().chat("I live in Quito.")
    user.agent.settle()

    def samples():
        families = text_string_to_metric_families(Api(api.url, "no key").http.get("/metrics").text)
        return {
            (each.name, *each.labels.values()): each.value for family in families for each in family.samples
        }

    found = eventually(lambda: (now := samples()).get(("rastro_job_seconds_count", "EXTRACTION")) and now)
    assert {key[1] for key in found if key[0] == "rastro_stage_seconds_count"} == {
        "read",
        "embed",
        "build",
        "commit",
        "model",
    }
    assert found["rastro_tokens_total", "prompt"] == turn["manifest"]["tokenCount"]
    assert found["rastro_tokens_total", "chat"] == 42
    assert found["rastro_request_seconds_count", "chat", "200"] == 1
    assert (found["rastro_job_lag_seconds", "live"], found["rastro_database_up",]) == (0, 1)


class Link:
    """A way to Neo4j on loopback that can go silent, as a frozen machine or a pulled cable does."""

    def __init__(self, port):
        self.open = threading.Event()
        self.open.set()
        self._target, self.listener = port, socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        try:
            while near := self.listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", self._target))
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()
        except OSError:
            return

    def _carry(self, source, sink):
        try:
            while (data := source.recv(65536)) and self.open.wait():
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
        except OSError:
            return


@pytest.mark.usefixtures("emptied")
def test_while_neo4j_is_silent_requests_fail_clearly_and_then_the_server_recovers(login, embedder, clock):
    link = Link(int(login.uri.rpartition(":")[2]))
    server = Server(replace(login, uri=f"bolt://127.0.0.1:{link.listener.getsockname()[1]}"), embedder, clock)
    try:
        api = Api(server.url)
        user = api.agent().user()
        link.open.clear()

        assert api.send("{ agents { totalCount } }")["errors"][0]["extensions"] == {
            "code": "DATABASE_UNAVAILABLE"
        }
        assert [api.http.get(f"/health/{which}").status_code for which in ("live", "ready")] == [200, 503]
        link.open.set()
        eventually(lambda: api.http.get("/health").status_code == 200)
        user.say("I live in Quito.")
        assert user.statuses() == {"Lives in Quito.": "ACTIVE"}
    finally:
        link.open.set()
        server.stop()
        link.listener.close()


def test_every_metric_that_an_alert_names_is_served(serve, tmp_path):
    rules = (Path(__file__).parents[2] / "examples" / "alerts.yml").read_text()
    served = text_string_to_metric_families(serve(neo4j_disk=tmp_path).http.get("/metrics").text)

    assert (
        {"rastro_disk_full"}
        < set(re.findall(r"rastro_\w+", rules))
        <= {each.name for each in served if each.samples}
    )
