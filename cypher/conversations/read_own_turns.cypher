// Those of these turns that Rastro answered through /v1 for this agent and user, or for no user, in a session that still stands.
MATCH (session:Session)-[:HAS_TURN]->(turn:Turn)
WHERE turn.id IN $ids AND turn.channel = 'OPENAI' AND turn.call_count > 0
  AND session.agent_id = $agent_id AND session.deleted_at IS NULL AND session.erasure_id IS NULL
  AND (
    (session.user_id IS NULL AND $user_external_id IS NULL)
    OR EXISTS { (user:User {id: session.user_id}) WHERE user.external_id = $user_external_id }
  )
MATCH (counter:Counter {owner_id: session.owner_id})
RETURN
  properties(session) AS session,
  counter.changes AS counter,
  COLLECT { MATCH (turn)-[:HAS_MESSAGE]->(message) RETURN message {.*, vectors: null} ORDER BY message.position } AS messages
