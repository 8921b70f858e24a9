// How many turns each user or agent has had, and when the last was, deleted sessions aside.
UNWIND $ids AS id
CALL (id) {
  CALL (id) {
    MATCH (:User {id: id})-[:HAS_SESSION]->(session) RETURN session
    UNION ALL MATCH (:Agent {id: id})-[:HAS_USER*0..1]->()-[:HAS_SESSION]->(session) RETURN session
  }
  WITH session WHERE session.deleted_at IS NULL
  RETURN sum(session.turn_count) AS turn_count, max(session.last_active_at) AS last_active_at
}
RETURN turn_count, last_active_at
