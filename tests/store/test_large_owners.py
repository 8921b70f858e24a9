"""Neo4j charges each row of a sort for every list in scope, so a quick statement can still run out of memory."""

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
