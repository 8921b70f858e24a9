"""Neo4j charges each row of a sort for every list in scope, so a quick statement can still run out of memory."""

from datetime import UTC, datetime

COPY_MESSAGE = """MATCH (message:Message {role: 'USER'}) UNWIND range(1, 12000) AS n
CREATE (copy:Message:Item) SET copy = message {.*, id: message.id + n, turn_index: n + 1}"""
COPY_TURN = """MATCH (fact:Fact)-[sent:INJECTED_IN]->(turn)<-[:HAS_TURN]-(session) UNWIND range(1, 30000) AS n
CREATE (session)-[:HAS_TURN]->(copy:Turn {id: turn.id + n, session_id: session.id + n, at: turn.at})
CREATE (fact)-[edge:INJECTED_IN]->(copy) SET edge = sent {.*, turn_id: copy.id}"""


def test_a_user_with_twelve_thousand_messages_is_read_into_a_cold_cache(api, user, cypher):
    user.say("My bike is a green tandem.")
    cypher(COPY_MESSAGE)

    async def read_afresh(services):
        services.working_sets.forget(user.id)
        return len((await services.working_sets.current(user.id)).messages)

    assert api.server.call(read_afresh) == 12_002


def test_a_fact_that_thirty_thousand_turns_received_has_its_pages(api, user, cypher):
    fact = user.add_fact("Rides a tandem.")
    user.ask("Hello")
    cypher(COPY_TURN)

    impact = api.node(fact["id"], "impact { turns(last: 200) { totalCount edges { cursor } } }")["impact"]

    assert (impact["turns"]["totalCount"], len(impact["turns"]["edges"])) == (30_001, 200)


def test_a_working_set_is_the_same_however_its_pages_fall_and_whether_it_is_new_or_caught_up(
    serve, monkeypatch
):
    one, other = serve(), serve()
    user = one.agent().user()

    async def held(services, afresh):
        if afresh:
            services.working_sets.forget(user.id)
        found = await services.working_sets.current(user.id)
        texts = {id: (message.text, message.at, message.spans) for id, message in found.messages.items()}
        return found.counter, found.sessions, texts, found.memories, found.derived, set(found.parts)

    other.server.call(held, True)
    user.imported("I live in Quito.", "Lovely.", at="1969-07-20T20:17:40.000001Z")
    user.say("I moved to Lima.", "I'll send you a map tomorrow.")
    user.ask("Where do I live?")
    user.agent.settle()
    whole = one.server.call(held, True)
    monkeypatch.setattr("memory_graph.cache.working_sets._PAGE", 2)

    assert all(whole)
    assert min(at for _, at, _ in whole[2].values()) == datetime(1969, 7, 20, 20, 17, 40, 1, UTC)
    assert other.server.call(held, False) == whole
    assert other.server.call(held, True) == whole


def test_a_cached_session_learns_of_its_summary_and_snapshot(serve):
    api = serve(sweep_seconds=600)
    user, services = api.agent().user(), api.server.services
    session = user.session()
    session.say("I live in Quito.")
    wake, woken = services.wake, []
    services.wake = woken.append
    api.do("sessionEnd", "session { id }", id=session.id)

    async def cached(services):
        return (await services.working_sets.current(user.id)).sessions[session.id]

    async def resume(services):
        services.wake = wake
        wake(woken[0])

    assert api.server.call(cached).summary_id is None
    api.server.call(resume)
    user.agent.settle()

    after = api.server.call(cached)
    assert after.summary_id == session.read("summary { id }")["summary"]["id"]
    assert after.post_processed_at
