// A session's turns and all that hangs on them, each with the relationships that lead to it.
MATCH (:Session {id: $id})-[:HAS_TURN]->(turn)
WITH turn ORDER BY turn.index
UNWIND [turn] + [(turn)-[:HAS_MESSAGE|HAS_MANIFEST|HAS_CLAIM|ANNOTATES]-(own) | own] AS node
RETURN labels(node) AS labels, properties(node) AS properties,
  [(node)<-[edge]-(other) | [type(edge), other.id, properties(edge)]] AS edges
