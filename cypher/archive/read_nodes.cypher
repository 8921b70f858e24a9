// These nodes, each with those that belong to it alone and with the relationships that lead to it.
CALL () {
  MATCH (node:Item) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Turn) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Part) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:User) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Agent) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Note) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Claim) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Job) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Usage) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Erasure) WHERE node.id IN $ids RETURN node
}
RETURN properties(node) AS properties,
  [(node)-[:HAS_REVISION|HAS_CHANGE|HAS_MANIFEST]->(child) | properties(child)] AS children,
  [(node)<-[edge]-(other) | [type(edge), other.id, properties(edge)]] AS edges
