import json
import signal
import socket

import httpx
import psutil
import pytest

from graph_api.rehearsal import rehearse
from memory_graph.store import database
from tests.support.api import Agent, Api, eventually, prompt_text
from tests.support.command import on_database
from tests.support.store import everything


def process_of(api, processes):
    """Which of them has this client's connection."""
    port = api.http.get("/health/live").extensions["network_stream"].get_extra_info("client_addr")[1]
    return next(
        each for each in processes if any(c.raddr and c.raddr.port == port for c in each.net_connections())
    )


def a_client_on(wanted, processes, url):
    """It keeps its connection however long that is idle, since a new one may go to any process."""
    api = Api(url)

    def reconnect():
        api.http.close()
        limits = httpx.Limits(keepalive_expiry=None)
        api.http = httpx.Client(
            base_url=url, headers=api.http.headers, timeout=120, verify=False, limits=limits
        )
        return process_of(api, processes)

    eventually(lambda: reconnect() == wanted, seconds=600)
    return api


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.usefixtures("emptied")
def test_workers_share_a_port_all_obey_a_correction_and_none_outlives_the_first(rastro, login):
    server = rastro("serve", "--workers", "2", warm_up=True, **on_database(login))
    url, processes = server.url, [psutil.Process(server.pid), *server.children()]
    user = Api(url).agent().user()
    fact = user.add_fact("Lives in Quito.")

    def prompt_from(process):
        turn = (
            Agent(a_client_on(process, processes, url), user.agent.id)
            .session("TEST", "ana")
            .prepare("Where am I?")
        )
        return prompt_text(turn)

    assert len(processes) == 2
    for editor, city in zip(processes, ("Loja", "Cuenca"), strict=True):
        assert all(fact["text"] in prompt_from(each) for each in processes)
        old, fact = fact, a_client_on(editor, processes, url).edit(fact, f"Lives in {city}.")
        assert [(city in text, old["text"] in text) for text in map(prompt_from, processes)] == [
            (True, False)
        ] * 2
    counted = [f'rastro_stage_seconds_count{{stage="build",worker="{n}"}} 4.0' for n in (1, 2)]
    eventually(lambda: all(each in user.api.http.get("/metrics").text for each in counted))

    processes[1].kill()
    [processes[1]] = eventually(
        lambda: [each for each in server.children() if each != processes[1]], seconds=600
    )
    assert "Cuenca" in prompt_from(processes[1])
    server.stop(signal.SIGKILL)
    eventually(lambda: has_ended(processes[1]))
    socket.create_server(("127.0.0.1", int(url.rpartition(":")[2]))).close()
    logged = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [each["message"] for each in logged if each["level"] != "info"] == [
        "Worker 2 ended with status -9, and is started again."
    ]


def test_a_rehearsal_has_every_statement_of_a_turn_planned_and_leaves_nothing(
    api, agent, cypher, monkeypatch, caplog
):
    runtime, run, planned, needed = (
        Agent(api.with_key("RUNTIME", agent), agent.id),
        database._run,
        set(),
        set(),
    )

    def noting(on, text, parameters, consume):
        types = frozenset((name, type(value)) for name, value in parameters.items())
        if text.startswith("EXPLAIN"):
            planned.add((text.removeprefix("EXPLAIN "), types))
        elif database.round_trips.get():
            needed.add((text, types))
        return run(on, text, parameters, consume)

    monkeypatch.setattr(database, "_run", noting)
    before = everything(cypher)
    api.server.call(rehearse)
    assert (everything(cypher), caplog.messages) == (before, [])

    session = runtime.session("LIVE", "ana")
    turn = session.api.do("turnPrepare", "turn { id manifest { messages } }", input=session.input("Hello"))
    session.api.do("turnComplete", "turn { id }", input={"turnId": turn["id"], "reply": "Hi"})
    assert len(needed) > 5
    assert [text.partition("\n")[0] for text, _ in needed - planned] == []
