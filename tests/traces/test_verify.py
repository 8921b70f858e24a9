import pytest

TURN_2 = "MATCH (s:Session {id: $id})-[:HAS_TURN]->(t:Turn {index: 2})"
LAST = "MATCH (s:Session {id: $id})-[:HAS_TURN]->(t:Turn {index: 3})"


@pytest.fixture
def session(user):
    session = user.session()
    for message in ("I live in Quito.", "Any trails?", "Thanks"):
        session.say(message)
    assert session.read("verify { intact firstBrokenTurnIndex }")["verify"] == {
        "intact": True,
        "firstBrokenTurnIndex": None,
    }
    return session


@pytest.mark.parametrize(
    ("tampering", "turn"),
    [
        (f"{TURN_2}-[:HAS_MESSAGE]->(m {{role: 'ASSISTANT'}}) SET m.text = 'Other.'", 2),
        (f"{TURN_2}-[:HAS_MESSAGE]->(m {{role: 'ASSISTANT'}}) SET m.role = 'USER'", 2),
        (f"{TURN_2}-[:HAS_MESSAGE]->(m {{role: 'ASSISTANT'}}) DETACH DELETE m", 2),
        (f"{TURN_2}-[:HAS_MESSAGE]->(m {{role: 'USER'}}) DETACH DELETE m", 2),
        (f"{TURN_2}<-[e:INJECTED_IN]-() MATCH (p:Part {{id: e.part_id}}) SET p.text = 'Lives in Lima.'", 2),
        (f"{TURN_2}<-[e:INJECTED_IN]-() SET e.rank = 7", 2),
        (f"{TURN_2}<-[e:INJECTED_IN]-() DELETE e", 2),
        (f"{TURN_2}-[:HAS_MANIFEST]->(m) SET m.packed = m.seal", 2),
        (f"{TURN_2}-[:HAS_MANIFEST]->(m) SET m.caller = 'RASTRO'", 2),
        (f"{TURN_2} SET t.at = datetime('2020-01-01T00:00:00Z')", 2),
        (f"{TURN_2} DETACH DELETE t", 2),
        (f"{LAST} DETACH DELETE t", 3),
        (f"{LAST} DETACH DELETE t SET s.turn_count = 2, s.event_count = 6", 3),
    ],
)
def test_tampering_is_reported_with_its_turn(session, cypher, tampering, turn):
    cypher(tampering, id=session.id)

    assert session.read("verify { intact firstBrokenTurnIndex }")["verify"] == {
        "intact": False,
        "firstBrokenTurnIndex": turn,
    }
