// A user's nodes that hang on no turn, each with the relationships that lead to it.
MATCH (user:User {id: $id})
CALL (user) {
  RETURN user AS node
  UNION ALL MATCH (node:Item) WHERE node.owner_id = $id AND node.changed >= 0 AND NOT node:Message RETURN node
  UNION ALL MATCH (user)-[:REMEMBERS]->()-[:HAS_REVISION|HAS_CHANGE]->(node) RETURN node
  UNION ALL MATCH (node:Part) WHERE node.owner_id = $id AND node.changed >= 0 RETURN node
  UNION ALL MATCH (node:Usage) WHERE node.owner_id = $id AND node.at > datetime({year: 1}) RETURN node
  UNION ALL MATCH (node:Event {owner_id: $id}) RETURN node
  UNION ALL MATCH (node:ApiKey {user_id: $id}) RETURN node
  UNION ALL MATCH (node:Job)
  WHERE node.agent_id = user.agent_id AND node.state > '' AND node.id > '' AND node.owner_id = $id RETURN node
}
RETURN labels(node) AS labels, properties(node) AS properties,
  [(node)<-[edge]-(other) | [type(edge), other.id, properties(edge)]] AS edges
