// Each memory's changes, oldest first.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Memory {id: id})-[:HAS_CHANGE]->(change)
  RETURN properties(change) ORDER BY change.counter, change.id
} AS changes
