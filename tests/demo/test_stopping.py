"""Runs last in this folder, since it stops the demo's server."""

import psutil

from tests.support.api import eventually


def test_a_lost_database_is_told_and_ctrl_c_still_stops_cleanly(demo):
    [jvm] = demo.second.children()
    listening = [c.laddr.ip for p in (jvm, jvm.parent()) for c in p.net_connections() if c.status == "LISTEN"]
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}

    jvm.kill()
    eventually(lambda: demo.api.http.get("/health").status_code == 503)
    [error] = demo.api.send("{ agents { totalCount } }")["errors"]

    assert error["extensions"]["code"] == "DATABASE_UNAVAILABLE"
    assert demo.second.stop() == 0
    assert "Traceback" not in demo.second.output
    assert not psutil.pid_exists(jvm.pid)
