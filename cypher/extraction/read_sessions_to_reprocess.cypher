// An agent's sessions that anything is learned from, in the order they began.
RETURN COLLECT {
  MATCH (:Agent {id: $id})-[:HAS_USER*0..1]->()-[:HAS_SESSION]->(session)
  WHERE session.mode <> 'TEST' AND session.deleted_at IS NULL AND session.transcript_expired_at IS NULL
  RETURN session.id ORDER BY session.started_at
} AS ids
