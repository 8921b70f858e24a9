// Each user's or agent's sessions, turns and last activity in each mode, deleted sessions aside.
UNWIND $ids AS id
CALL (id) {
  CALL (id) {
    MATCH (:User {id: id})-[:HAS_SESSION]->(session) RETURN session
    UNION ALL MATCH (:Agent {id: id})-[:HAS_USER*0..1]->()-[:HAS_SESSION]->(session) RETURN session
  }
  WITH session WHERE session.deleted_at IS NULL
  WITH session.mode AS mode, count(*) AS sessions, sum(session.turn_count) AS turns, max(session.last_active_at) AS at
  RETURN collect({mode: mode, session_count: sessions, turn_count: turns, last_active_at: at}) AS modes
}
RETURN modes
