// What did builders reword, and with which key?
WITH 'agent_0000demo' AS agent_id
MATCH (:Agent {id: agent_id})-[:HAS_USER*0..1]->(owner)-[:REMEMBERS]->(memory:Memory)
MATCH (before)<-[:HAS_REVISION]-(memory)-[:HAS_REVISION]->(after)
WHERE after.author IS NOT NULL AND before.number = after.number - 1
RETURN owner.external_id AS user, before.text AS was, after.text AS became, after.author AS author, after.at AS at
ORDER BY at
