// Where a turn and its session stand. The lock waits out a commit in progress, of which a plain read could see a part.
CALL () {
  MATCH (turn:Turn {id: $id})
  MATCH (counter:Counter {owner_id: turn.owner_id})
  SET counter.lock = true
  REMOVE counter.lock
  RETURN counter
}
MATCH (session:Session)-[:HAS_TURN]->(turn:Turn {id: $id})
MATCH (agent:Agent {id: session.agent_id})
MATCH (agent_counter:Counter {owner_id: session.agent_id})
OPTIONAL MATCH (user:User {id: session.user_id})
RETURN
  // The driver decodes a datetime slowly, and a turn needs none of these to the microsecond.
  agent {.*, created_at: agent.created_at.epochMillis * 1000} AS agent,
  user {.*, created_at: user.created_at.epochMillis * 1000} AS user,
  session {
    .*, started_at: session.started_at.epochMillis * 1000, last_active_at: session.last_active_at.epochMillis * 1000
  } AS session,
  properties(turn) AS turn,
  counter.changes AS counter, agent_counter.changes AS agent_counter,
  COLLECT { MATCH (turn)-[:HAS_MESSAGE]->(message) RETURN properties(message) } AS messages,
  COLLECT { MATCH (turn)<-[edge:INJECTED_IN]-() RETURN [edge.item_id, edge.revision] } AS received,
  [(turn)-[:HAS_MANIFEST]->(manifest {number: turn.call_count}) | manifest.token_count][0] AS prompt_tokens,
  COLLECT {
    MATCH (reference:Reference {session_id: session.id}) WHERE turn.state = 'COMPLETED' RETURN reference.locator
  } AS locators
