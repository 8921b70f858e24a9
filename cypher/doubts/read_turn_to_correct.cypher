// The turn at a place, with its uses, and whether its own search for them is still to come.
// Without the lock, a search that is being committed could seem to have ended with no uses.
CALL () {
  MATCH (session:Session {id: $session_id})
  MATCH (counter:Counter {owner_id: session.owner_id})
  SET counter.lock = true
  REMOVE counter.lock
}
MATCH (turn:Turn {session_id: $session_id, index: $index})
RETURN turn.id AS id,
  EXISTS { MATCH (job:Job {subject_id: turn.id, kind: 'USES'}) WHERE job.place IS NOT NULL } AS pending,
  COLLECT { MATCH (turn)<-[use:USED_IN]-() RETURN properties(use) } AS uses
