// Which facts is this user's portrait made of?
WITH 'agent_0000demo' AS agent_id, 'theo' AS external_id
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:REMEMBERS]->(portrait:Portrait)
WHERE portrait.current
MATCH (portrait)-[:HARVESTED_FROM]->(fact:Fact)
RETURN portrait.version AS version, fact.text AS fact, date(fact.last_seen_at) AS last_said
ORDER BY fact
