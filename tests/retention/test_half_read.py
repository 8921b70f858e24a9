"""A node that retention deletes while a statement reads it comes without its properties."""

from datetime import UTC, datetime

import pytest

from memory_graph.conversations.importing import find_import
from memory_graph.conversations.past_replies import ReplyAddress, read_replies
from memory_graph.investigation.as_of import read_memories_as_of, read_portraits_as_of
from memory_graph.memories.listing import read_history, read_revisions
from memory_graph.model.base import surviving
from memory_graph.model.derived import parse_derived
from memory_graph.traces.corrections import read_corrections
from memory_graph.traces.reception import read_relatives
from memory_graph.traces.sources import read_closings, read_extracted, read_first_sources, read_learnings

LATER = datetime(3000, 1, 1, tzinfo=UTC)


def emptied_of(kind, value):
    """Leaves only one property of each node of this kind."""
    if isinstance(value, list):
        return [emptied_of(kind, each) for each in value]
    if not isinstance(value, dict):
        return value
    if "agent_id" in value and value["id"].startswith(kind):
        return {"agent_id": value["agent_id"]}
    return {name: emptied_of(kind, each) for name, each in value.items()}


@pytest.fixture
def vanish(api, monkeypatch):
    """Has each later read meet the nodes of a kind as they are being deleted."""
    database = type(api.server.services.database)
    read = database.read

    def arrange(kind):
        async def in_part(self, name, /, **parameters):
            return emptied_of(kind, [dict(row) for row in await read(self, name, **parameters)])

        monkeypatch.setattr(database, "read", in_part)

    return arrange


def test_a_trace_leaves_it_out(api, agent, user, cypher, vanish):
    user.imported("I love wool.")
    api.do("harvestRun", "agent { id }", agentId=agent.id)
    policy, session = agent.add_fact("Returns are free within 14 days."), user.session()
    used = session.say("Hello!", policy["text"])
    session.say("That's wrong.", "I'll send you the invoice tomorrow.")
    session.say("Any news?", "I have sent you the invoice.")
    [fact], [commitment] = user.facts(), cypher("MATCH (each:Commitment) RETURN each.id AS id")
    [source] = cypher("MATCH (:Fact)-[:EXTRACTED_AT]->(turn) RETURN turn.id AS id")

    def read(reader, asked):
        return api.server.call(lambda services: reader(services.database, [asked]))[0]

    for kind, reader, asked in (
        ("message", read_first_sources, fact["id"]),
        ("message", read_closings, commitment["id"]),
        ("fact", read_extracted, source["id"]),
        ("fact", read_learnings, source["id"]),
        ("fact", read_memories_as_of, (agent.id, LATER)),
        ("portrait", read_portraits_as_of, (user.id, LATER)),
        ("revision", read_revisions, fact["id"]),
        ("revision", read_relatives, fact["id"]),
        ("change", read_history, fact["id"]),
        ("turn", read_corrections, (used["id"], policy["id"])),
    ):
        vanish("nothing")
        assert read(reader, asked), reader
        vanish(kind)
        assert not read(reader, asked), reader


def test_a_list_of_derived_texts_leaves_it_out():
    assert list(surviving(parse_derived, [{}])) == []


def test_a_search_leaves_it_out(agent, user, vanish):
    def found():
        return agent.read('search(query: "zorblatt") { nodes { item { id } } }')["search"]["nodes"]

    user.say("Any zorblatt?")
    assert found()
    vanish("message")
    assert not found()


def test_an_earlier_import_is_read_without_it(api, user, cypher, vanish):
    user.imported("I love wool.", externalId="chat-1")
    [row] = cypher("MATCH (session:Session) RETURN session.key AS key")

    assert api.server.call(find_import, row["key"])[1]
    vanish("message")
    assert not api.server.call(find_import, row["key"])[1]


def test_a_reply_that_a_client_names_is_not_found(api, agent, cypher, vanish):
    request = {"model": agent.id, "user": "ana", "messages": [{"role": "user", "content": "Hello"}]}
    api.http.post("/v1/chat/completions", json=request).raise_for_status()
    [turn] = cypher("MATCH (turn:Turn) RETURN turn.id AS id")
    asked = agent.id, "ana", [ReplyAddress(turn["id"], 1)]

    assert api.server.call(read_replies, *asked)
    vanish("message")
    assert not api.server.call(read_replies, *asked)
