// For each turn that a client resends, the latest stored ones that open with its message and may have its reply.
UNWIND $wanted AS wanted
RETURN COLLECT {
  MATCH (turn:Turn) WHERE turn.fingerprint = wanted.fingerprint AND turn.id > ''
  WITH turn ORDER BY turn.fingerprint DESC, turn.id DESC LIMIT 2000
  MATCH (session:Session)-[:HAS_TURN]->(turn)
  WHERE session.mode <> 'TRAINING' AND EXISTS {
    (turn)-[:HAS_MESSAGE]->(message)
    WHERE (message.text CONTAINS wanted.reply OR message.erasure_id IS NOT NULL)
      AND ($calling IS NULL OR message.tool_calls_json CONTAINS $calling)
  }
  WITH session, turn ORDER BY session.running IS NOT NULL AND turn.index = session.turn_count DESC,
    turn.replaced_at IS NULL DESC, turn.id DESC
  LIMIT $limit
  RETURN {
    session: properties(session),
    turn: properties(turn),
    messages: COLLECT { MATCH (turn)-[:HAS_MESSAGE]->(message) RETURN message {.*, vectors: null} ORDER BY message.position }
  }
} AS found
