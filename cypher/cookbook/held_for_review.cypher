// What is held back until a builder reviews it?
WITH 'agent_0000demo' AS agent_id
CALL (agent_id) {
  MATCH (item:Item {agent_id: agent_id, review_state: 'OPEN'}) RETURN item
  UNION ALL
  MATCH (item:Claim {agent_id: agent_id, review_state: 'OPEN'})<-[:HAS_CLAIM]-(turn)<-[:HAS_TURN]-(session)
  WHERE turn.replaced_at IS NULL AND session.deleted_at IS NULL
  RETURN item
}
OPTIONAL MATCH (user:User {id: item.owner_id})
RETURN user.external_id AS user, item.text AS text, item.quarantine_reason AS reason, item.id AS id
ORDER BY user, id
