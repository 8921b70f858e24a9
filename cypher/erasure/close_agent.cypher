// Begins an agent's erasure, or returns the one that was begun. It takes no new user, session or key from now on.
MATCH (agent:Agent {id: $erasure.subject_id}), (counter:Counter {owner_id: $erasure.subject_id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1, counter.harvested_at = null
MERGE (erasure:Erasure {id: coalesce(agent.erasure_id, $erasure.id)})
ON CREATE SET erasure = $erasure
SET agent = agent {.id, .agent_id, .created_at, name: $erased, erasure_id: erasure.id}
WITH agent, erasure
CALL (agent) {
  MATCH (key:ApiKey) WHERE key.role IN ['BUILDER', 'RUNTIME', 'END_USER'] AND key.agent_id = agent.id
  DELETE key
}
CALL (agent) { MATCH (hook:Webhook) WHERE hook.id > '' AND hook.agent_id = agent.id DELETE hook }
RETURN properties(erasure) AS erasure
