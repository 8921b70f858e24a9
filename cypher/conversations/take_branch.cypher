// Marks which of some sessions' turns are replaced, with their references, and retires the summaries that covered
// them. Returns the turns whose mark changed, oldest first, and the restored ones that extraction had passed over.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1
WITH counter
CALL (counter) {
  MATCH (summary:Item) WHERE summary.id IN $summary_ids
  MATCH (session:Session {id: summary.session_id})
  SET summary.current = false, summary.replaced_at = $now, summary.changed = counter.changes, session.summary_id = null
}
CALL (counter) {
  UNWIND $sessions AS new
  MATCH (session:Session {id: new.id})
  SET session += new, session.changed = counter.changes
  WITH session
  MATCH (session)-[:HAS_TURN]->(turn)
  WITH session, turn, turn.index IN coalesce(session.replaced_indexes, []) AS replaced
  WHERE replaced <> (turn.replaced_at IS NOT NULL)
  WITH session, turn, replaced, NOT replaced AND turn.passed_over IS NOT NULL AS unextracted
  SET turn.replaced_at = CASE WHEN replaced THEN $now END,
      turn.passed_over = null,
      session.branched_counter = counter.changes
  WITH turn, unextracted ORDER BY turn.id
  RETURN collect(turn) AS turns, collect(CASE WHEN unextracted THEN turn.id END) AS unextracted_ids
}
CALL (counter, turns) {
  UNWIND turns AS turn
  MATCH (turn)-[:REPORTED]->(reference)
  SET reference.changed = counter.changes, reference.replaced = CASE
    WHEN NOT EXISTS { (other)-[:REPORTED]->(reference) WHERE other.replaced_at IS NULL } THEN true
  END
}
RETURN [turn IN turns | properties(turn)] AS turns, unextracted_ids
