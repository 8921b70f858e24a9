// Ends a session, and lists its turns that have no reply. No row: it had ended, or is not idle.
MATCH (session:Session {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH session, counter WHERE session.ended_at IS NULL AND coalesce(session.last_active_at <= $idle_before, true)
SET counter.changes = counter.changes + 1
SET session.ended_at = $now, session.running = null, session.changed = counter.changes
RETURN
  properties(session) AS session,
  [(session)-[:HAS_TURN]->(turn) WHERE turn.state <> 'COMPLETED' | properties(turn)] AS unanswered
