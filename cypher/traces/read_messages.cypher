// Each turn's messages, in order.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Turn {id: id})-[:HAS_MESSAGE]->(message)
  RETURN message {.*, vectors: null} ORDER BY message.position
} AS messages
