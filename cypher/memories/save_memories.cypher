// Writes the new state of some of an owner's memories, with their revisions, history and links.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + $withdrawal
FOREACH (properties IN $events | CREATE (event:Event) SET event = properties, event.written_at = datetime.realtime())
WITH counter
OPTIONAL MATCH (user:User {id: $owner_id})
OPTIONAL MATCH (agent:Agent {id: $owner_id})
WITH counter, coalesce(user, agent) AS owner
UNWIND $memories AS each
MERGE (memory:Memory {id: each.properties.id})
SET memory += each.properties, memory.changed = counter.changes
CREATE (:SearchUpdate {id: 'update_' + memory.id, agent_id: memory.agent_id, item_id: memory.id})
FOREACH (kind IN CASE WHEN each.is_new THEN [memory.kind] ELSE [] END |
  CREATE (owner)-[:REMEMBERS]->(memory)
  SET memory:Item
  FOREACH (once IN CASE kind WHEN 'FACT' THEN [1] ELSE [] END | SET memory:Fact)
  FOREACH (once IN CASE kind WHEN 'COMMITMENT' THEN [1] ELSE [] END | SET memory:Commitment)
  FOREACH (once IN CASE kind WHEN 'TRAJECTORY' THEN [1] ELSE [] END | SET memory:Trajectory)
)
FOREACH (properties IN each.revisions |
  CREATE (memory)-[:HAS_REVISION]->(revision:Revision) SET revision = properties
)
FOREACH (properties IN each.changes |
  CREATE (memory)-[:HAS_CHANGE]->(change:Change) SET change = properties, change.counter = counter.changes
)
WITH memory, each
CALL (memory, each) {
  UNWIND each.sources.removed AS place
  MATCH (memory)-[edge:EXTRACTED_AT]->() WHERE [edge.message_id, edge.start] = place
  DELETE edge
}
CALL (memory, each) {
  UNWIND each.closings.removed AS place
  MATCH (memory)-[edge:CLOSED_AT]->() WHERE [edge.message_id, edge.start] = place
  DELETE edge
}
CALL (memory, each) {
  UNWIND each.sources.added AS source
  MATCH (turn:Turn {id: source.turn_id})
  CREATE (memory)-[edge:EXTRACTED_AT]->(turn) SET edge = source
}
CALL (memory, each) {
  UNWIND each.closings.added AS source
  MATCH (turn:Turn {id: source.turn_id})
  CREATE (memory)-[edge:CLOSED_AT]->(turn) SET edge = source
}
CALL (memory, each) {
  UNWIND each.revisions AS revision
  MATCH (source:Memory) WHERE source.id IN each.properties.source_ids
  CREATE (memory)-[:DERIVED_FROM {revision: revision.number}]->(source)
}
// Every new memory exists by now, so one can be linked to another of the same change.
WITH collect(memory) AS saved
UNWIND saved AS memory
CALL (memory) {
  MATCH (newer)-[edge:SUPERSEDES]->(memory) WHERE newer.id <> coalesce(memory.superseded_by_id, '')
  DELETE edge
}
CALL (memory) {
  MATCH (newer:Memory {id: memory.superseded_by_id})
  MERGE (newer)-[:SUPERSEDES]->(memory)
}
