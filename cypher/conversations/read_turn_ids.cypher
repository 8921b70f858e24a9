// The ids of a session's turns, in order.
RETURN COLLECT { MATCH (:Session {id: $id})-[:HAS_TURN]->(turn) RETURN turn.id ORDER BY turn.index } AS ids
