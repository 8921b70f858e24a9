// Puts a newly written text in the place of an older one, which stays for the traces that lead to it.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1
WITH counter
CALL (counter) {
  MATCH (old:Item) WHERE old.id IN $replaced_ids
  SET old.current = false, old.replaced_at = $now, old.changed = counter.changes,
      old.status = CASE WHEN old:Portrait THEN 'SUPERSEDED' END
}
UNWIND $written AS properties
CREATE (derived:Item:Derived)
SET derived = properties, derived.changed = counter.changes
WITH derived, COLLECT { MATCH (row:Memory) WHERE row.id IN properties.source_ids RETURN row } AS rows
CALL (derived, rows) {
  WITH * WHERE derived.id STARTS WITH 'digest'
  SET derived:Digest
  FOREACH (row IN rows | CREATE (derived)-[:DERIVED_FROM]->(row))
}
CALL (derived, rows) {
  MATCH (session:Session {id: derived.session_id})
  SET derived:SessionSummary, session.summary_id = derived.id, session.changed = derived.changed
  FOREACH (source IN rows + session | CREATE (derived)-[:DERIVED_FROM]->(source))
}
CALL (derived, rows) {
  MATCH (user:User {id: derived.owner_id}) WHERE derived.id STARTS WITH 'portrait'
  SET derived:Portrait
  CREATE (user)-[:REMEMBERS]->(derived)
  FOREACH (row IN rows | CREATE (derived)-[:HARVESTED_FROM]->(row))
  WITH derived
  MATCH (last:Portrait {id: derived.supersedes_id})
  CREATE (derived)-[:SUPERSEDES]->(last)
}
