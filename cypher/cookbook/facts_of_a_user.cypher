// What does the agent know about this user now?
WITH 'agent_0000demo' AS agent_id, 'nora' AS external_id
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:REMEMBERS]->(fact:Fact)
WHERE fact.deleted_at IS NULL AND fact.status <> 'CONTRADICTED' AND coalesce(fact.review_state, 'RELEASED') = 'RELEASED'
  AND coalesce(fact.expires_at > datetime(), true)
RETURN fact.text AS fact, fact.status AS status, fact.provenance AS provenance, date(fact.learned_at) AS learned
ORDER BY learned, fact
