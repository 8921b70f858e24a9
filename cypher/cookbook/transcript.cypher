// What was said in this session?
WITH 'agent_0000demo' AS agent_id, 'nora' AS external_id, 5 AS number
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:HAS_SESSION]->(session {number: number})
MATCH (session)-[:HAS_TURN]->(turn)-[:HAS_MESSAGE]->(message)
WHERE turn.replaced_at IS NULL
RETURN turn.index AS turn, message.role AS role, message.text AS text
ORDER BY message.position
