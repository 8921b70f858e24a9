// The messages of a run of a session's turns, but for those that were replaced.
MATCH (turn:Turn) WHERE turn.session_id = $id AND $first <= turn.index <= $last AND turn.replaced_at IS NULL
RETURN COLLECT {
  MATCH (turn)-[:HAS_MESSAGE]->(message)
  RETURN message {.*, vectors: null} ORDER BY message.position
} AS messages
ORDER BY turn.index
