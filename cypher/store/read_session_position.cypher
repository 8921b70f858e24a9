// Where a session stands, with the turn that a request may repeat: the one with its key, or a last one that may have failed.
// The lock waits out a commit in progress, of which a plain read could see a part.
CALL () {
  MATCH (session:Session {id: $id})
  MATCH (counter:Counter {owner_id: session.owner_id})
  SET counter.lock = true
  REMOVE counter.lock
  RETURN counter
}
MATCH (session:Session {id: $id})
MATCH (agent:Agent {id: session.agent_id})
MATCH (agent_counter:Counter {owner_id: session.agent_id})
OPTIONAL MATCH (user:User {id: session.user_id})
OPTIONAL MATCH (keyed:Turn {key: $key})
OPTIONAL MATCH (last:Turn {session_id: $id, index: session.turn_count})
  WHERE last.state = 'FAILED' OR last.calling_until IS NOT NULL
WITH *, coalesce(keyed, last) AS turn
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
  COLLECT { MATCH (turn)<-[edge:INJECTED_IN]-() RETURN [edge.item_id, edge.revision] } AS received
