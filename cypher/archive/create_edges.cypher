// Relationships from an export or a backup, but for those that are there already or come from a node that is not.
UNWIND $edges AS each
CALL (each) {
  MATCH (node:Item {id: each.to}) RETURN node
  UNION ALL MATCH (node:Turn {id: each.to}) RETURN node
  UNION ALL MATCH (node:Claim {id: each.to}) RETURN node
  UNION ALL MATCH (node:User {id: each.to}) RETURN node
}
WITH each, node, [(node)<-[edge]-(other) | [type(edge), other.id, properties(edge)]] AS known
UNWIND [edge IN each.edges WHERE NOT edge IN known] AS wanted
CALL (wanted) {
  MATCH (other:Item {id: wanted[1]}) RETURN other
  UNION ALL MATCH (other:Turn {id: wanted[1]}) RETURN other
  UNION ALL MATCH (other:User {id: wanted[1]}) RETURN other
  UNION ALL MATCH (other:Agent {id: wanted[1]}) RETURN other
  UNION ALL MATCH (other:Note {id: wanted[1]}) RETURN other
}
CREATE (other)-[edge:$(wanted[0])]->(node)
SET edge = wanted[2]
