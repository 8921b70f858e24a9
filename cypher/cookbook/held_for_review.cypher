// What is waiting for a builder to review it?
WITH 'agent_0000demo' AS agent_id
MATCH (item:Item {agent_id: agent_id, review_state: 'OPEN'})
OPTIONAL MATCH (user:User {id: item.owner_id})
RETURN user.external_id AS user, item.text AS text, item.quarantine_reason AS reason, item.id AS id
ORDER BY user, id
