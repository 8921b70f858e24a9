// The session that was imported under this key, with its messages in order. The session is read last, so that it says
// so if an expiry has just taken them.
MATCH (session:Session {key: $key})
WITH session, COLLECT {
  MATCH (session)-[:HAS_TURN]->()-[:HAS_MESSAGE]->(message)
  RETURN message {.*, vectors: null} ORDER BY message.position
} AS messages
RETURN properties(session) AS session, messages
