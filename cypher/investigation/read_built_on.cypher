// The texts that were written from each memory: id, revision if it is a trajectory's, and when.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Memory {id: id})<-[edge:DERIVED_FROM|HARVESTED_FROM]-(text)
  OPTIONAL MATCH (text)-[:HAS_REVISION]->(revision {number: edge.revision})
  RETURN [text.id, edge.revision, coalesce(revision.at, text.created_at)] ORDER BY text.id
} AS texts
