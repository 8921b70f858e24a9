"""A disk that is nearly full. Only the system's count of free bytes is made up."""

import asyncio
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest

from memory_graph.model.errors import StartupError
from tests.support.api import eventually
from tests.support.command import finished, on_database
from tests.support.model import Reply, fact

PLENTY, LITTLE, NONE = 600, 100, 3
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(megabytes=PLENTY)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=disk.megabytes * 10**6))
    return disk


@pytest.fixture
def serve(serve, tmp_path):
    return partial(serve, neo4j_disk=tmp_path)


@pytest.fixture
def api(serve, disk):
    return serve(chat=True)


def code_of(api, mutation):
    [error] = api.send(f"mutation {{ {mutation} {{ userErrors {{ code }} }} }}")["errors"]
    return error["extensions"]["code"]


def test_every_route_refuses_writes_and_stores_nothing_until_there_is_room(api, agent, user, disk, cypher):
    session, key = user.session(), api.with_key("RUNTIME", agent)
    known = user.add_fact("Rides a tandem.")
    agent.settle()
    everything = "MATCH (n) RETURN properties(n) AS n ORDER BY n.id"
    before, ids = cypher(everything), f'agentId: "{agent.id}", userExternalId: "ana"'
    disk.megabytes = LITTLE

    mutations = [
        'agentCreate(input: {name: "Other"})',
        f"sessionStart(input: {{{ids}}})",
        f'chat(input: {{sessionId: "{session.id}", message: "Hello"}})',
        f'factAdd(input: {{{ids}, text: "Likes jazz."}})',
        f'factEdit(id: "{known["id"]}", text: "Likes jazz.")',
        f'transcriptImport(input: {{{ids}, messages: [{{role: USER, text: "Hi", at: "2024-03-10T12:00:00Z"}}]}})',
    ]
    assert {code_of(api, each) for each in mutations} == {"DISK_FULL"}
    completion = key.http.post(
        "/v1/chat/completions", json={"model": "shop", "user": "ana", "messages": HELLO}
    )
    error = completion.json()["error"]
    assert (completion.status_code, error["code"]) == (503, "disk_full")
    assert "100 MB free, and RASTRO_MIN_FREE_DISK_MEGABYTES is 512" in error["message"]
    call = {"name": "remember", "arguments": {"user": "ana", "text": "Likes jazz."}}
    tool = key.http.post(
        "/mcp",
        json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
        headers={"Accept": "application/json, text/event-stream"},
    ).json()["result"]
    assert (tool["isError"], tool["content"][0]["text"]) == (True, error["message"])
    assert cypher(everything) == before

    disk.megabytes = PLENTY
    assert session.chat("Hello")["index"] == 1


def test_reading_deleting_erasing_and_revoking_go_on(serve, api, agent, user, disk):
    session, key, other = user.session(), api.with_key("RUNTIME", agent), agent.user("ben")
    turn = session.say("I live in Quito.")
    note = api.do("noteAdd", "note { id }", turnId=turn["id"], text="Too curt.")
    deleted, erased, policy = (
        user.add_fact("Likes jazz."),
        user.add_fact("Has a cat."),
        agent.add_fact("No refunds."),
    )
    disk.megabytes = LITTLE
    api = serve(chat=True)  # A server also starts, with nothing cached.
    agent.api = user.api = session.api = api

    assert "Lives in Quito." in user.recall("Where do I live?")
    assert session.read("verify { intact }") == {"verify": {"intact": True}}
    assert "Quito" in api.http.get(f"/users/{user.id}/data.jsonl").text
    assert api.act("factDelete", deleted)["deletedAt"]
    assert [api.act("factErase", each)["text"] for each in (erased, policy)] == ["[erased]"] * 2
    api.do("noteDelete", "note { id }", id=note["id"])
    assert api.do("sessionDelete", "session { deletedAt }", id=session.id)["deletedAt"]
    api.do("apiKeyRevoke", "apiKey { id }", id=key.key_id)
    assert key.send("{ viewer { role } }")["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
    assert api.do("userErase", "user { erasure { id } }", id=other.id)["erasure"]
    assert api.do("agentErase", "agent { erasure { id } }", id=agent.id)["erasure"]
    assert user.read("erasure { id }")["erasure"]


def test_with_no_room_at_all_even_an_erasure_is_refused(api, user, disk):
    user.add_fact("Likes jazz.")
    disk.megabytes = NONE

    assert code_of(api, f'userErase(id: "{user.id}")') == "DISK_FULL"
    assert user.statuses() == {"Likes jazz.": "ACTIVE"}


def test_work_under_way_ends_and_other_jobs_wait_with_no_attempt_used(serve, disk, model, caplog):
    user, gate = serve(chat=True, extractor=True).agent().user(), threading.Event()
    model.script("extractor", lambda _: (gate.wait(60), fact("Lives in Quito."))[1], fact("Loves jazz."))
    model.script("chat", "Noted.", Reply("Good.", gate=gate))
    session = user.session()
    session.chat("I live in Quito.")
    with ThreadPoolExecutor() as pool:
        chatting = pool.submit(session.chat, "I love jazz.")
        eventually(lambda: (len(model.requests["chat"]), len(model.requests["extractor"])) == (2, 1))
        disk.megabytes = LITTLE
        gate.set()
        assert chatting.result()["reply"] == {"text": "Good."}

    def jobs():
        return [tuple(turn["extraction"].values()) for turn in session.turns("extraction { state attempts }")]

    eventually(lambda: jobs()[0] == ("DONE", 1))
    user.api.server.call(lambda services: asyncio.sleep(services.settings.sweep_seconds * 3))
    assert jobs() == [("DONE", 1), ("QUEUED", 0)]
    [logged] = [record.getMessage() for record in caplog.records if record.levelname != "INFO"]
    assert "nearly full" in logged

    disk.megabytes = PLENTY
    user.agent.settle()
    assert jobs() == [("DONE", 1), ("DONE", 1)]


@pytest.mark.parametrize(("megabytes", "status", "full"), [(PLENTY, "ok", False), (LITTLE, "degraded", True)])
def test_health_and_metrics_report_it(api, disk, megabytes, status, full):
    disk.megabytes = megabytes
    health, metrics = api.http.get("/health"), api.http.get("/metrics").text
    samples = dict(line.split() for line in metrics.splitlines() if line.startswith("rastro_disk"))

    assert (health.status_code, health.json()["status"]) == (200, status)
    assert health.json()["disk"] == {"free_megabytes": megabytes, "full": full}
    assert {name: float(value) for name, value in samples.items()} == {
        "rastro_disk_free_bytes": megabytes * 10**6,
        "rastro_disk_full": full,
    }


def test_a_floor_of_zero_never_refuses(serve, disk):
    disk.megabytes = 0

    assert serve(min_free_disk_megabytes=0).agent().add_fact("No refunds.")["text"] == "No refunds."


def test_an_import_says_why_it_stopped(rastro, login, agent, tmp_path):
    (file := tmp_path / "chat.csv").write_text(
        "user,role,text,time\nana,user,I live in Quito.,2024-03-10T12:00:00Z\n"
    )
    settings = on_database(login) | {"neo4j_disk": tmp_path, "min_free_disk_megabytes": 10**12}

    assert "disk is nearly full" in finished(rastro("import", file, "--agent", agent.id, **settings), 1)
    assert agent.read("turnCount") == {"turnCount": 0}


def test_a_disk_that_is_not_there_is_told(serve, tmp_path):
    with pytest.raises(StartupError, match="RASTRO_NEO4J_DISK must name a folder"):
        serve(neo4j_disk=tmp_path / "typo")
