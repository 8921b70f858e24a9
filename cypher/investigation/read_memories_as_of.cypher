// For each owner and moment, their memories, each with the last change recorded by then and the revision it left.
UNWIND $wanted AS each
RETURN COLLECT {
  MATCH (change:Change) WHERE change.owner_id = each[0] AND change.counter >= 0 AND change.recorded_at <= each[1]
  WITH change ORDER BY change.counter, change.id
  WITH change.memory_id AS id, last(collect(change)) AS stood
  MATCH (memory:Memory {id: id})-[:HAS_REVISION]->(revision {number: stood.revision})
  RETURN [memory {.*, vector: null}, properties(stood), properties(revision)] ORDER BY id
} AS memories
