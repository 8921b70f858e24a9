// Marks as unfinished the erasures that were interrupted under store format 2, which kept no such mark: an agent
// that still has texts of its own, and agent knowledge that was deleted for an erasure but still has its text.
MATCH (agent:Agent) WHERE agent.id > ''
MATCH (counter:Counter {owner_id: agent.id}) WHERE counter.erased IS NULL
CALL (agent) {
  MATCH (erasure:Erasure {id: agent.erasure_id})
  RETURN erasure
  UNION
  MATCH (agent)-[:REMEMBERS]->(fact:Fact) WHERE fact.deleted_at IS NOT NULL AND fact.erasure_id IS NULL
  WITH agent, collect(fact.id) AS deleted
  MATCH (erasure:Erasure) WHERE erasure.agent_id = agent.id AND erasure.id > '' AND erasure.subject_id IN deleted
  RETURN erasure
}
WITH erasure WHERE erasure.due_at IS NULL
SET erasure.due_at = erasure.at
