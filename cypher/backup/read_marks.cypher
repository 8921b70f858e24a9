// For each of an agent's users, and its sessions without one: how often text was taken from them, their unfinished
// erasures, and how often they taught the agent. A session's every change counts, since another may continue it.
WITH COLLECT {
  MATCH (:Agent {id: $id})-[:REMEMBERS]->()-[:EXTRACTED_AT]->(turn)
  WITH turn.owner_id AS teacher, count(*) AS lessons RETURN [teacher, lessons]
} AS teachers, COLLECT {
  MATCH (erasure:Erasure) WHERE erasure.due_at > datetime({year: 1})
  OPTIONAL MATCH (memory:Memory {id: erasure.subject_id})
  RETURN [coalesce(memory.owner_id, erasure.subject_id), erasure.id] ORDER BY erasure.id
} AS unfinished
CALL () {
  MATCH (user:User) WHERE user.agent_id = $id AND user.id > '' RETURN user.id AS id
  UNION ALL MATCH (:Agent {id: $id})-[:HAS_SESSION]->(session) RETURN session.id AS id
}
MATCH (counter:Counter {owner_id: id})
RETURN id, [
  counter.erasures, [each IN unfinished + teachers WHERE each[0] = id | each[1]],
  CASE WHEN id STARTS WITH 'session' THEN counter.changes + 1 END
] AS mark
