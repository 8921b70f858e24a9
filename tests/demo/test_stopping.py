"""Runs last in this folder, since it stops the demo's server."""

import psutil

from tests.support.api import eventually

AGENTS = "{ agents { totalCount } }"


def test_a_killed_database_is_told_and_started_again_and_ctrl_c_stops_it_cleanly(demo):
    [jvm], agents = demo.second.children(), demo.api(AGENTS)
    listening = [c.laddr.ip for p in (jvm, jvm.parent()) for c in p.net_connections() if c.status == "LISTEN"]
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}

    def live():
        return demo.api.http.get("/health/live").json()

    jvm.kill()
    eventually(lambda: live() == {"status": "recovering", "detail": "Neo4j stopped (exit code -9)."})
    [error] = demo.api.send(AGENTS)["errors"]
    assert error["extensions"]["code"] == "DATABASE_UNAVAILABLE"
    assert demo.api.http.get("/health").status_code == 503

    eventually(lambda: live() == {"status": "ok"}, seconds=600)
    [second_jvm] = demo.second.children()
    assert demo.api(AGENTS) == agents
    assert demo.second.stop() == 0
    assert "Traceback" not in demo.second.output
    assert [each for each in (jvm, second_jvm) if psutil.pid_exists(each.pid)] == []
