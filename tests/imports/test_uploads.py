"""The route that the console imports through."""

import json
import tempfile
import threading

import pytest

from memory_graph.imports import uploads
from tests.imports.conftest import as_bytes, zipped
from tests.support.api import Api, eventually

TICKETS = """\
ticket,customer,role,text,date
1,ana,customer,I live in Quito.,2026-03-14 10:00
1,ana,agent,Noted.,2026-03-14 10:01
1,ana,note,Call her back.,2026-03-14 10:02
2,ben,customer,I love sailing.,2026-03-15 09:00
"""
CHAT = "13/03/2026, 10:00 - Ana: Hello\n13/03/2026, 10:01 - Marta: Hi\n"
ANA = "user,role,text,time\nana,user,Hello,"


@pytest.fixture(autouse=True)
def leftovers(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return lambda: list(tmp_path.glob("rastro-upload-*"))


def post(agent, content, api=None, **parameters):
    return (api or agent.api).http.post(f"/agents/{agent.id}/imports", content=content, params=parameters)


def sent(agent, content, api=None, **parameters):
    """The last line of each kind."""
    lines = post(agent, as_bytes(content), api, **parameters).iter_lines()
    return {kind: report for line in lines for kind, report in json.loads(line).items()}


def sessions(cypher):
    return cypher("MATCH (session:Session) RETURN count(session) AS n")[0]["n"]


def test_a_dry_run_stores_nothing_and_an_import_stores_once(api, agent, cypher, leftovers):
    builder = api.with_key("BUILDER", agent)

    dry = sent(agent, TICKETS, builder, dry_run=True, name="../../tickets.csv")
    found = dry["understood"]
    assert [found[each] for each in ("users", "conversations", "messages", "facts")] == [2, 2, 3, 0]
    assert found["sample"] == [
        {"user": "ana", "role": "USER", "at": "2026-03-14T10:00:00", "text": "I live in Quito."},
        {"user": "ana", "role": "ASSISTANT", "at": "2026-03-14T10:01:00", "text": "Noted."},
    ]
    assert dry["result"]["remarks"] == ["Left out, as system messages or internal notes: 1 (line 4)"]
    assert (dry["result"]["sessions"], dry["result"]["modelCalls"], sessions(cypher)) == (2, 0, 0)

    real = sent(agent, TICKETS, builder)
    assert real["progress"] == {"step": "Importing", "done": 3, "total": 3}
    assert (real["result"], sessions(cypher)) == (dry["result"] | {"dryRun": False}, 2)

    again = sent(agent, TICKETS, builder)["result"]
    assert (again["messages"], again["knownMessages"], sessions(cypher), leftovers()) == (0, 3, 2, [])


def test_each_ambiguity_is_a_question_that_a_parameter_settles(agent, leftovers):
    columns = {"column": ["role=Side", "text=Words"]}
    cases = [
        ("role,text\nuser,Hello", ("user", "", []), {"user": "ana"}),
        (zipped({"a/_chat.txt": CHAT}), ("agent", "", ["Ana", "Marta"]), {"role": "Marta=assistant"}),
        ("user,role,text\nana,Marta,Hello", ("role", "Marta", []), {"role": "Marta=user"}),
        ("user,role,text\nana,,Hello", ("role", "", []), {"role": "=user"}),
        (ANA + "03/04/2026", ("dateOrder", "03/04/2026", []), {"date_order": "mdy"}),
        (ANA + "2026-03-04 10:00 CST", ("timeZone", "CST", []), {"time_zone": "America/Chicago"}),
        (ANA + "soon", ("time", "soon", []), {"column": "time="}),
        ("user;Side;Words\nana;user;Hello", ("columns", "", ["user", "Side", "Words"]), columns),
        ([{"user": "a", "Side": "user", "Words": "Hi"}], ("columns", "", ["user", "Side", "Words"]), columns),
        (
            "user,role,text\nana,user,más\n".encode() + b"ana,user,\xe9",
            ("encoding", "", []),
            {"encoding": "cp1252"},
        ),
    ]
    for content, question, answer in cases:
        assert tuple(sent(agent, content, dry_run=True)["error"]["question"].values()) == question
        assert sent(agent, content, dry_run=True, **answer)["result"]["sessions"] == 1

    assert sent(agent, TICKETS, user="eva")["error"]["question"]["about"] == "severalUsers"
    assert sent(agent, TICKETS, user="eva", column="user=", dry_run=True)["understood"]["users"] == 1
    assert leftovers() == []


def test_what_cannot_be_imported_is_refused_with_the_reason(serve, cypher, leftovers):
    agent = serve(max_upload_bytes=1000, max_body_bytes=900).agent()

    broken = sent(agent, TICKETS + '3,eva,customer,"Hello')["error"]
    assert (broken["line"], broken["question"], "do not pair up" in broken["message"]) == (6, None, True)
    assert "`rastro import`" in sent(agent, {"format": "rastro-export"})["error"]["message"]
    assert post(agent, TICKETS, time_zone="Mars/Olympus").status_code == 400
    for body in (b"a" * 1001, iter([b"a" * 600] * 2)):
        response = post(agent, body)
        assert (response.status_code, "RASTRO_MAX_UPLOAD_BYTES" in response.text) == (413, True)
    assert sent(agent, TICKETS.ljust(1000), dry_run=True)["result"]["messages"] == 3
    assert (sessions(cypher), leftovers()) == (0, [])


def test_only_the_agents_builders_may_import(api, agent, cypher):
    callers = [Api(api.url, "wrong"), api.with_key("RUNTIME", agent), api.with_key("BUILDER", api.agent())]
    assert [post(agent, TICKETS, caller).status_code for caller in callers] == [401, 403, 404]
    assert sessions(cypher) == 0


def test_the_server_answers_while_it_reads_and_stops_when_the_caller_leaves(
    api, agent, cypher, leftovers, monkeypatch
):
    go_on, started = threading.Event(), []
    read = uploads.Upload._read

    def slowly(upload, *arguments):
        started.append(upload)
        assert go_on.wait(120)
        return read(upload, *arguments)

    monkeypatch.setattr(uploads.Upload, "_read", slowly)
    with api.http.stream("POST", f"/agents/{agent.id}/imports", content=TICKETS) as response:
        lines = response.iter_lines()
        assert json.loads(next(lines))["progress"]["step"] == "Reading"
        assert (api.node(agent.id, "id"), len(leftovers())) == ({"id": agent.id}, 1)
    eventually(lambda: started[0]._abandoned)
    go_on.set()

    eventually(lambda: not leftovers())
    assert sessions(cypher) == 0
