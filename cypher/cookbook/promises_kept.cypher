// How many promises are kept, dropped or open, by who made them?
WITH 'agent_0000demo' AS agent_id
MATCH (:Agent {id: agent_id})-[:HAS_USER]->(user)-[:REMEMBERS]->(promise:Commitment)
WHERE promise.deleted_at IS NULL
RETURN promise.promised_by AS promised_by, promise.state AS state, count(*) AS promises
ORDER BY promised_by, state
