"""The database is emptied between an export and its import, and the second server has another trace key."""

import hashlib
from contextlib import closing
from unittest.mock import AsyncMock

import pytest

from memory_graph.archive.loading import Loading
from memory_graph.archive.staging import StagedExport
from memory_graph.archive.writing import Export
from memory_graph.model.errors import FileError
from memory_graph.progress import silent
from memory_graph.runtime.schedule import keep_schedule
from tests.support.api import Agent, User, injected
from tests.support.claims import held_claim
from tests.support.command import finished, on_database
from tests.support.retention import keep, leave_queued

OTHER_KEY = "another-installation"
TRACE = """text revisions { text } extractedAt { quote turn { id } }
  injections { nodes { text rank turn { id reply { text } manifest { messages } } } }"""
SEALS = ("seal", "head_seal", "erasure_seal", "imported", "resealed_at", "fingerprint")


def graph(cypher):
    nodes = cypher(
        "MATCH (n) WHERE NOT n:Job|Event|Installation|Counter|SearchUpdate RETURN labels(n) AS l, properties(n) AS p"
    )
    edges = cypher("MATCH (a)-[r]->(b) RETURN a.id AS a, type(r) AS type, b.id AS b, properties(r) AS p")
    return (
        {n["p"]["id"]: (set(n["l"]), {k: v for k, v in n["p"].items() if k not in SEALS}) for n in nodes},
        sorted((e["a"], e["type"], e["b"], repr(sorted(e["p"].items()))) for e in edges),
    )


def verdicts(api, cypher):
    ids = [row["id"] for row in cypher("MATCH (session:Session) RETURN session.id AS id ORDER BY id")]
    return [api.node(id, "verify { intact }")["verify"]["intact"] for id in ids]


def exported(agent, user=None):
    lines = []
    agent.api.server.call(
        lambda services: Export(services, agent.id, user and user.id, lines.append).run(silent)
    )
    return lines


def with_a_new_checksum(lines):
    checksum = hashlib.sha256("".join(lines[:-1]).encode()).hexdigest()
    return [*lines[:-1], f'{{"sha256":"{checksum}"}}\n']


@pytest.fixture
def elsewhere(api, serve, cypher, monkeypatch):
    def move(**settings):
        # A server indexes once as it starts. If that came late, it would add entries for what is being loaded.
        monkeypatch.setattr("jobs.sweeper.index_everything", AsyncMock())
        api.server.stop()
        cypher("MATCH (node) WHERE NOT node:Installation DETACH DELETE node")
        cypher("MATCH (node:Installation) REMOVE node.trace_key_check, node.embedding_model")
        moved.append(serve(trace_key=OTHER_KEY, **settings))
        return moved[-1]

    moved = []
    yield move
    cypher("MATCH (node:Installation) REMOVE node.trace_key_check, node.embedding_model")


@pytest.fixture
def load(tmp_path):
    def run(api, lines):
        async def store(services):
            with closing(StagedExport.of(file, silent)) as shelf:
                loading = Loading(services, shelf, silent)
                await loading.run(False)
                return loading

        (file := tmp_path / "export.jsonl").write_text("".join(lines))
        return api.server.call(store)

    return run


def test_a_held_claim_can_be_accepted_where_it_was_moved_to(agent, user, elsewhere, load):
    turn, claim = held_claim(user)
    lines = exported(agent)
    load(other := elsewhere(), lines)

    assert Agent(other, agent.id).reviews("id") == [{"id": claim["id"]}]
    accepted = other.do("claimAccept", "claim { fact { text extractedAt { turn { id } } } }", id=claim["id"])
    assert accepted["fact"] == {"text": claim["text"], "extractedAt": {"turn": {"id": turn["id"]}}}


def test_an_agent_moves_with_its_ids_and_traces(
    history, api, agent, user, rastro, login, cypher, elsewhere, tmp_path
):
    file, trace, before = tmp_path / "shop.jsonl", api.node(history, TRACE), graph(cypher)
    finished(rastro("export", "--agent", agent.id, "-o", file, **on_database(login)))
    assert "--force" in finished(rastro("export", "--agent", agent.id, "-o", file, **on_database(login)), 1)
    other, there = elsewhere(), on_database(login) | {"trace_key": OTHER_KEY}

    assert "Would import 2 users, 7 sessions" in finished(rastro("import", file, "--dry-run", **there))
    assert graph(cypher) == ({}, [])
    assert "Imported 2 users, 7 sessions" in finished(rastro("import", file, **there))
    assert "Imported nothing" in finished(rastro("import", file, **there))

    assert graph(cypher) == before
    assert other.node(history, TRACE) == trace
    assert verdicts(other, cypher) == [True] * 7
    assert cypher("MATCH (s:Session) RETURN DISTINCT s.imported AND s.resealed_at IS NOT NULL AS marked") == [
        {"marked": True}
    ]
    assert file.stat().st_mode & 0o077 == 0
    assert "peanuts" not in file.read_text()
    session = User(Agent(other, agent.id), user.id, "ana").session()
    assert {"Lives in Cuenca.", "Returns are free."} <= set(injected(session.say("Where do I live?")))
    assert session.read("number")["number"] == 5


def test_users_move_one_at_a_time(history, api, agent, user, cypher, elsewhere, load):
    first = exported(agent, user)
    agent.add_fact("Delivery takes two days.")
    carla = agent.user("carla")
    carla.say("Hello")
    second, other = exported(agent, carla), elsewhere()

    load(other, first)
    load(other, second)

    assert "baker" not in "".join(first + second)
    assert verdicts(other, cypher) == [True] * 5
    moved = Agent(other, agent.id)
    assert [
        each["externalId"] for each in moved.read("users { nodes { externalId } }")["users"]["nodes"]
    ] == ["ana", "carla"]
    assert "Delivery takes two days." in injected(moved.session("TEST").prepare("Hello"))


def test_an_import_that_was_stopped_goes_on(history, agent, cypher, elsewhere, load, monkeypatch):
    lines, before, other, finish = exported(agent), graph(cypher), elsewhere(), Loading._finish

    async def stop_at_a_user(loading, owner_id):
        if owner_id.startswith("user"):
            raise InterruptedError
        await finish(loading, owner_id)

    monkeypatch.setattr(Loading, "_finish", stop_at_a_user)
    with pytest.raises(InterruptedError):
        load(other, lines)
    monkeypatch.undo()
    assert Agent(other, agent.id).read("users { nodes { id } }")["users"]["nodes"] == []
    load(other, lines)

    assert graph(cypher) == before


def test_an_altered_export_is_refused_whole(history, agent, cypher, elsewhere, load):
    lines, other = exported(agent), elsewhere()

    def changed(old, new):
        assert any(old in line for line in lines)
        return [line.replace(old, new) for line in lines]

    for altered, message in [
        (lines[:-1], "cut short"),
        (changed("baker", "miner"), "checksum"),
        (with_a_new_checksum(changed("as a baker", "as a miner")), "altered after its export"),
        (with_a_new_checksum(changed('"rank":1,', '"rank":9,')), "altered after its export"),
        (with_a_new_checksum(changed('"id":"note_', '"id":"key_')), "not a line that"),
        (changed('"rastro-export","version":2', '"rastro-export","version":3'), "newer Rastro"),
    ]:
        with pytest.raises(FileError, match=message):
            load(other, altered)
    assert graph(cypher) == ({}, [])


def test_moving_does_not_hide_tampering(agent, user, cypher, elsewhere, load):
    user.say("Hello")
    user.say("Goodbye")
    cypher("MATCH (session:Session {number: 2}) SET session.head_seal = session.head")
    lines, other = exported(agent), elsewhere()

    assert "failed verification where it came from" in load(other, lines).remarks[0]
    assert verdicts(other, cypher) == [True, False]


def test_an_older_export_undoes_no_erasure(api, agent, user, cypher, load):
    user.say("I live in Quito.")
    lines = exported(agent)
    api.do("userErase", "user { id }", id=user.id)

    load(api, lines)

    assert "Quito" not in str(cypher("MATCH (n) RETURN properties(n) AS n"))


def test_vectors_are_made_again_for_another_model(agent, user, cypher, elsewhere, load):
    user.say("My dog sleeps all day, and I live in Quito.")
    header, *rest = exported(agent)
    before, other = graph(cypher), elsewhere()
    foreign = [
        line.replace('"embedding_model":"english"', '"embedding_model":"other"') for line in (header, *rest)
    ]

    assert "made again" in load(other, with_a_new_checksum(foreign)).remarks[0]

    assert cypher("MATCH (n:Item) WHERE n.embedding_model = 'other' RETURN n") == []
    assert graph(cypher)[1] == before[1]
    assert "My dog" in " ".join(User(Agent(other, agent.id), user.id, "ana").recall("Do I have a pet puppy?"))


def test_replaced_turns_move_and_can_be_restored(agent, user, cypher, elsewhere, load):
    session = user.session()
    first = session.say("I'm allergic to cotton.")
    session.complete(session.prepare("I'm allergic to wool.", replaces=first["id"]))
    agent.settle()
    lines, before, other = exported(agent), graph(cypher), elsewhere()

    load(other, lines)

    moved = User(Agent(other, agent.id), user.id, "ana")
    assert (graph(cypher), verdicts(other, cypher)) == (before, [True])
    assert "cotton" not in str(moved.ask("What am I allergic to?"))
    other.do("turnRestore", "turn { id }", id=first["id"])
    assert moved.statuses() == {"Is allergic to cotton.": "ACTIVE"}


def test_a_moved_agent_starts_with_an_empty_feed(agent, user, clock, elsewhere, load):
    user.say("Where is my map?", "I'll send you the map tomorrow.")
    assert agent.read("events { totalCount }")["events"]["totalCount"] > 0
    lines, other = exported(agent), elsewhere()
    clock.advance(days=3)

    load(other, lines)
    other.server.call(keep_schedule)

    feed = Agent(other, agent.id).read("events { totalCount nodes { kind } }")["events"]
    assert feed == {"totalCount": 0, "nodes": []}


def users_after_the_schedule(agent):
    agent.api.server.call(keep_schedule)
    agent.settle()
    return agent.read("users { totalCount }")["users"]["totalCount"]


def test_a_moved_agents_retention_waits_a_day(agent, user, clock, cypher, elsewhere, load):
    keep(agent, inactiveUserDays=30)
    leave_queued(agent, user, cypher)
    lines, other = exported(agent), elsewhere()
    clock.advance(days=40)

    remarks, moved = load(other, lines).remarks, Agent(other, agent.id)

    assert cypher("MATCH (job:Job) WHERE job.kind IN ['RETENTION', 'EXPIRY'] RETURN job.kind") == []
    clock.advance(hours=23)
    assert users_after_the_schedule(moved) == 1
    assert ["Retention" in each for each in remarks] == [True]
    assert not any("Retention" in each for each in load(other, lines).remarks)
    clock.advance(hours=2)
    assert users_after_the_schedule(moved) == 0


def test_retention_waits_a_day_after_a_user_is_moved_in(agent, user, clock, elsewhere, load):
    first, second = exported(agent, user), exported(agent, agent.user("carla"))
    load(other := elsewhere(), first)
    keep(moved := Agent(other, agent.id), inactiveUserDays=1)
    clock.advance(hours=23)

    remarks = load(other, second).remarks

    clock.advance(hours=23)
    assert users_after_the_schedule(moved) == 2
    assert ["Retention" in each for each in remarks] == [True]
