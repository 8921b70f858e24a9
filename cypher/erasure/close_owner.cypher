// Makes a tombstone of an owner whose texts have been erased. Nothing can be added to them afterwards.
MATCH (counter:Counter {owner_id: $id})
SET counter.erased = true
WITH counter
CALL () {
  MATCH (user:User {id: $id})
  SET user = user {.id, .agent_id, .created_at, external_id: $erased, erasure_id: $erasure_id}
  WITH user
  MATCH (:Agent)-[listed:HAS_USER]->(user)
  DELETE listed
}
CALL () {
  MATCH (session:Item:Session)-[:HAS_TURN]->(turn) WHERE session.owner_id = $id AND session.changed >= 0
  REMOVE turn.key, turn.fingerprint, turn.setup_fingerprint
}
CALL () {
  MATCH (memory:Item:Memory) WHERE memory.owner_id = $id AND memory.changed >= 0
  REMOVE memory.import_key, memory.type_label
}
CALL () { MATCH (key:ApiKey {user_id: $id}) DELETE key }
CALL (counter) {
  MATCH (job:Job)
  WHERE job.agent_id = counter.agent_id AND job.state IN ['QUEUED', 'RUNNING', 'RETRYING', 'FAILED'] AND job.id > ''
    AND job.owner_id = $id
  DELETE job
}
