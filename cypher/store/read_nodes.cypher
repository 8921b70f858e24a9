// The nodes with these ids, of whatever kind.
CALL () {
  MATCH (node:Item) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Turn) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Part) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:User) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Agent) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Job) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Note) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Claim) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:ApiKey) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Usage) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Erasure) WHERE node.id IN $ids RETURN node
}
RETURN collect(properties(node)) AS nodes
