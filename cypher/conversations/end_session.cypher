// Ends a session, and lists its turns that have no reply, but for those whose early extraction covers all that was
// said in them. No row: it had ended, or is not idle.
MATCH (session:Session {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH session, counter WHERE session.ended_at IS NULL AND coalesce(session.last_active_at <= $idle_before, true)
SET counter.changes = counter.changes + 1
SET session.ended_at = $now, session.running = null, session.changed = counter.changes
RETURN
  properties(session) AS session,
  COLLECT {
    MATCH (session)-[:HAS_TURN]->(turn) WHERE turn.state <> 'COMPLETED' AND NOT EXISTS {
      MATCH (job:Job {key: 'early:' + turn.id})
      WHERE NOT EXISTS {
        (turn)-[:HAS_MESSAGE]->(said) WHERE said.role <> 'TOOL' AND said.text <> '' AND said.at > job.done_at
      }
    }
    RETURN properties(turn)
  } AS unanswered
