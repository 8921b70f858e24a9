// Deletes a session's manifests, injections, uses and the corrections of those. Each memory and derived text counts the
// injections that it lost, and a memory that those prompts had only inside other texts is marked.
MATCH (session:Session {id: $id})
SET session += $expiry
WITH [(session)-[:HAS_TURN]->(turn) WHERE turn.call_count > 0 | turn] AS turns
FOREACH (turn IN turns | SET turn += {call_count: 0, key: null, uses_method: null, prompt_expired_at: $now})
WITH turns
CALL (turns) { UNWIND turns AS turn MATCH (turn)-[:HAS_MANIFEST]->(manifest) DETACH DELETE manifest }
CALL (turns) { UNWIND turns AS turn MATCH (turn)<-[edge:USED_IN|CORRECTS]-() DELETE edge }
CALL (turns) {
  UNWIND turns AS turn
  MATCH (turn)<-[edge:INJECTED_IN]-(item)
  DELETE edge
  WITH item, count(*) AS lost ORDER BY item.id
  WHERE item:Memory OR item:Derived
  SET item.expired_injection_count = coalesce(item.expired_injection_count, 0) + lost
}
CALL () {
  MATCH (memory:Memory) WHERE memory.id IN $inside_ids AND memory.expired_inside IS NULL
  WITH memory ORDER BY memory.id
  SET memory.expired_inside = true
}
