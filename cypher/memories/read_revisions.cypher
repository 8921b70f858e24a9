// Each memory's revisions, oldest first.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Memory {id: id})-[:HAS_REVISION]->(revision)
  RETURN properties(revision) ORDER BY revision.number
} AS revisions
