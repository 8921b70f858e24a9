"""A backup is read over Bolt from the shared Neo4j, which is then emptied and restored into."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import neo4j
import pytest

from cypher import statement
from memory_graph.archive import live_backup, restoring
from memory_graph.archive.loading import Loading
from memory_graph.archive.staging import StagedExport
from memory_graph.archive.writing import Export
from memory_graph.model.errors import StartupError
from memory_graph.progress import silent
from memory_graph.runtime.schedule import keep_schedule
from memory_graph.store.backup_file import reading_backup, writing_backup
from memory_graph.store.database import connect
from tests.support.api import Agent, Api, eventually
from tests.support.auditing import broken
from tests.support.command import finished, on_database
from tests.support.everything import use_everything
from tests.support.retention import age, keep, leave_queued
from tests.support.searching import Searcher
from tests.support.store import everything, holders_of

KEYS = {"admin_key": "a", "trace_key": "t"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "rastro.zip"


def back_up(login, file):
    async def copy():
        async with connect(login) as database:
            with writing_backup(file, KEYS) as (archive, scratch):
                await live_backup.add_graph(database, archive, scratch, silent)

    asyncio.run(copy())


def restore(login, file):
    async def load():
        async with connect(login) as database:
            with reading_backup(file) as backup:
                await restoring.restore_graph(database, backup, silent)

    asyncio.run(load())


def empty(api, cypher):
    api.server.stop()
    cypher("MATCH (node) WHERE NOT node:Installation DETACH DELETE node")


def graph(cypher):
    rows = (row for row in everything(cypher) if not row["kinds"][0].startswith("Search"))
    ends = cypher("MATCH (a)-[r]->(b) RETURN [a.id, type(r), b.id] AS ends ORDER BY ends")
    return sorted(str((sorted(row["kinds"]), sorted(map(plain, row["own"].items())))) for row in rows) + ends


def plain(property):
    name, value = property
    return name, value.to_native().timestamp() if hasattr(value, "to_native") else value


def test_every_node_and_relationship_comes_back_and_search_is_made_again(serve, model, login, cypher, file):
    ana = use_everything(serve, model, file.parent)
    ana.api.with_key("ADMIN")
    ana.agent.read("events { totalCount }")
    ana.add_fact("Has an event that is not numbered yet.")
    ana.agent.settle()
    ana.api.server.stop()
    before = graph(cypher)
    back_up(login, file)
    empty(ana.api, cypher)
    restore(login, file)

    assert graph(cypher) == before
    assert broken(api := serve()) == []
    assert Searcher(Agent(api, ana.agent.id))("bells")


@pytest.mark.parametrize(
    "meanwhile", ["erase_knowledge", "erase_fact", "erase_user", "teach", "erase_newcomer"]
)
def test_what_joins_a_user_to_their_agent_is_whole_when_it_changes_after_the_user_was_copied(
    serve, api, agent, user, login, cypher, file, monkeypatch, meanwhile
):
    knowledge, training = agent.add_fact("The door opens to zorblatt."), user.session("TRAINING")
    user.say("I live in Zorblatt.")

    def erase_newcomer():
        (newcomer := agent.user("late")).say("I live in Quito.")
        api.do("userErase", "user { id }", id=newcomer.id)

    change = {
        "erase_knowledge": lambda: api.act("factErase", knowledge),
        "erase_fact": lambda: api.act("factErase", user.facts()[0]),
        "erase_user": lambda: api.do("userErase", "user { id }", id=user.id),
        "teach": lambda: (
            training.say("We close on Sundays."),
            agent.session("TRAINING").say("Returns are free."),
        ),
        "erase_newcomer": erase_newcomer,
    }[meanwhile]
    copy_agent = live_backup._Copy.agent

    async def change_first(*arguments):
        await asyncio.to_thread(lambda: (change(), agent.settle()))
        await copy_agent(*arguments)

    def state():
        texts = cypher("MATCH (n:Item|Part) WHERE n.text IS NOT NULL RETURN n.id, n.text ORDER BY n.id")
        return texts, cypher("MATCH (a)-[:EXTRACTED_AT]->(b) RETURN a.id, b.id ORDER BY a.id, b.id")

    monkeypatch.setattr(live_backup._Copy, "agent", change_first)
    back_up(login, file)
    after = state()
    empty(api, cypher)
    restore(login, file)

    assert state() == after
    assert broken(serve()) == []


def test_the_command_copies_a_loaded_server_with_an_erasure_in_the_middle(
    serve, api, agent, rastro, login, cypher, file
):
    doomed = agent.user("doomed")
    doomed.say("I live in Zorblatt.")
    builder, stop, acknowledged = api.with_key("BUILDER", agent), threading.Event(), []

    def talk(name):
        for n in count():
            session = Agent(builder, agent.id).session("LIVE", f"{name}-{n % 3}")
            acknowledged.append(session.complete(session.prepare(f"I love tune {n}."))["id"])
            if stop.is_set():
                return

    with ThreadPoolExecutor(3) as pool:
        talking = [pool.submit(talk, name) for name in "abc"]
        try:
            eventually(lambda: len(acknowledged) > 12)
            before = list(acknowledged)
            backup = rastro("backup", file, **on_database(login))
            backup.printed("Copying the database")
            api.do("userErase", "user { id }", id=doomed.id)
            finished(backup)
        finally:
            stop.set()
    assert [each.exception() for each in talking] == [None] * 3
    assert "rastro_last_backup_timestamp_seconds 0.0" not in api.http.get("/metrics").text
    assert "not empty" in finished(rastro("restore", file, folder="new", **on_database(login)), 1)
    empty(api, cypher)
    finished(rastro("restore", file, folder="new", **on_database(login)))

    restored = Api(serve().url, builder.key)
    assert {restored("query ($id: ID!) { turn(id: $id) { state } }", id=id)["state"] for id in before} == {
        "COMPLETED"
    }
    admin = serve()
    # The backlog is as long as the backup was slow, and a job that was copied while it ran must outwait its lease.
    eventually(lambda: admin.node(agent.id, "pendingJobCount") == {"pendingJobCount": 0}, seconds=600)
    eventually(lambda: not admin.node(doomed.id, "unfinishedErasure { id }")["unfinishedErasure"])
    assert bool(admin.node(doomed.id, "erasure { id }")["erasure"]) == (not holders_of(cypher, "zorblatt"))
    assert broken(admin) == []
    assert (file.parent / "new/data/secrets/trace_key").read_text() == on_database(login)["trace_key"]


def test_restored_retention_waits_a_day_and_the_command_says_what_will_run(
    serve, rastro, login, cypher, clock, file
):
    def users_after_the_schedule():
        restored.api.server.call(keep_schedule)
        restored.settle()
        return restored.read("users { totalCount }")["users"]["totalCount"]

    api = serve(webhook_private_addresses=True)
    user = (agent := api.agent(name="Shop")).user()
    age(agent, cypher, 40)
    keep(agent, inactiveUserDays=30)
    hook = {"agentId": agent.id, "url": "http://127.0.0.1:1/never-called", "kinds": ["JOB_FAILED"]}
    api.do("webhookCreate", "webhook { id }", input=hook)
    api.server.stop()
    cypher("MATCH (agent:Agent) SET agent.retention_due_at = datetime() - duration({days: 39})")
    leave_queued(agent, user, cypher)
    back_up(login, file)
    empty(api, cypher)

    said = finished(rastro("restore", file, folder="new", **on_database(login)))

    assert cypher("MATCH (job:Job) WHERE job.kind IN ['RETENTION', 'EXPIRY'] RETURN job.kind") == []
    clock.advance(hours=23)
    restored = Agent(serve(), agent.id)
    assert users_after_the_schedule() == 1
    assert ("Retention is on for 'Shop'" in said, "Webhooks that are live: 1." in said) == (True, True)
    clock.advance(hours=2)
    assert users_after_the_schedule() == 0


def test_a_backup_that_is_cut_short_never_looks_whole(api, user, login, file, monkeypatch):
    user.say("I live in Quito.")
    back_up(login, file)
    whole = file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(live_backup._Copy, "write_to", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            back_up(login, file)
    assert ([each.name for each in file.parent.iterdir()], file.read_bytes()) == ([file.name], whole)

    middle = len(whole) // 2
    for damaged in (
        b"",
        whole[:middle],
        whole[:-1],
        whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :],
    ):
        file.write_bytes(damaged)
        with pytest.raises(StartupError, match="not a whole backup"), reading_backup(file):
            pass


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_backup_that_is_told_to_end_leaves_no_draft(user, rastro, login, tmp_path, ending):
    (backups := tmp_path / "backups").mkdir()
    with (
        neo4j.GraphDatabase.driver(login.uri, auth=(login.user, login.password)) as driver,
        driver.session() as session,
        session.begin_transaction() as holding_it_up,
    ):
        holding_it_up.run("MATCH (c:Counter {owner_id: $id}) SET c.lock = true", id=user.id).consume()
        backup = rastro("backup", backups / "rastro.zip", **on_database(login))
        backup.printed("Copying the database")
        assert len(list(backups.iterdir())) == 1
        backup.stop(ending)

    finished(backup, 130)
    assert list(backups.iterdir()) == []


def test_a_pipe_is_not_written_over(rastro, login, file):
    os.mkfifo(file)

    assert "ordinary file" in finished(rastro("backup", file, "--overwrite", **on_database(login)), 1)
    assert file.is_fifo()


def test_an_export_that_is_half_loaded_is_left_out(serve, api, user, login, cypher, file, monkeypatch):
    user.say("I live in Quito.")
    with (export := file.with_name("export.jsonl")).open("w") as out:
        api.server.call(lambda services: Export(services, user.agent.id, None, out.write).run(silent))
    empty(api, cypher)
    other = (api := serve()).agent()
    monkeypatch.setattr(Loading, "_finish", lambda *_: 1 / 0)

    async def load(services):
        await Loading(services, StagedExport.of(export, silent), silent).run(dry_run=False)

    with pytest.raises(ZeroDivisionError):
        api.server.call(load)
    back_up(login, file)
    empty(api, cypher)
    restore(login, file)

    assert cypher("MATCH (agent:Agent) RETURN agent.id AS id") == [{"id": other.id}]


def test_nothing_starts_on_a_restore_that_was_cut_short_and_it_can_be_run_again(
    serve, api, user, login, cypher, file, monkeypatch
):
    user.say("I live in Quito.")
    api.server.stop()
    before = graph(cypher)
    back_up(login, file)
    empty(api, cypher)
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "statement", lambda name: statement(name) if "delete" in name else 1 / 0)
        with pytest.raises(ZeroDivisionError):
            restore(login, file)

    with pytest.raises(StartupError, match="restore"):
        serve()
    restore(login, file)
    assert graph(cypher) == before
