// Deletes a session's turns and items, but for those that are to stay, which get their new properties.
MATCH (session:Session {id: $id})
SET session += $expiry
WITH session, [(session)-[:HAS_TURN]->(turn) | turn] AS turns
CALL (turns) { UNWIND turns AS turn MATCH (usage:Usage {turn_id: turn.id}) DELETE usage }
CALL (session, turns) {
  UNWIND turns AS turn
  MATCH (job:Job {subject_id: turn.id})
  SET job.subject_id = session.id
  WITH job WHERE job.state = 'FAILED'
  DELETE job
}
CALL (turns) {
  UNWIND turns AS turn
  MATCH (turn)-[:HAS_CLAIM]->(claim)
  WHERE claim.outcome <> 'KEPT' OR NOT [claim.message_id, claim.start, claim.end] IN $quotes
  DETACH DELETE claim
}
CALL () { MATCH (item:Item) WHERE item.id IN $deleted_ids DETACH DELETE item }
CALL () { UNWIND $blanked AS each MATCH (item:Item {id: each.id}) SET item += each.new }
FOREACH (turn IN [each IN turns WHERE each.id IN $kept_turn_ids] |
  SET turn += {key: null, fingerprint: null, setup_fingerprint: null, rating: null, rating_comment: null, rated_at: null}
)
FOREACH (turn IN [each IN turns WHERE NOT each.id IN $kept_turn_ids] | DETACH DELETE turn)
