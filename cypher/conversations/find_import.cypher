// The session that was imported under this key, with its messages in order.
MATCH (session:Session {key: $key})
RETURN properties(session) AS session, COLLECT {
  MATCH (session)-[:HAS_TURN]->()-[:HAS_MESSAGE]->(message)
  RETURN message {.*, vectors: null} ORDER BY message.position
} AS messages
