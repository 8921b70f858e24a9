// The nodes of one owner's that a backup has and an export leaves out.
MATCH (counter:Counter {owner_id: $id})
CALL (counter) {
  RETURN counter AS node
  UNION ALL MATCH (node:Job) WHERE node.subject_id IN $subject_ids AND node.owner_id = $id RETURN node
  UNION ALL MATCH (node:Event {owner_id: $id}) RETURN node
  UNION ALL MATCH (node:ApiKey {user_id: $id}) RETURN node
  UNION ALL WITH * WHERE counter.agent_id = $id
  MATCH (node:ApiKey) WHERE node.role IN ['BUILDER', 'RUNTIME'] AND node.agent_id = $id RETURN node
  UNION ALL WITH * WHERE counter.agent_id = $id
  MATCH (node:Webhook) WHERE node.id > '' AND node.agent_id = $id RETURN node
}
RETURN labels(node) AS labels, properties(node) AS properties
