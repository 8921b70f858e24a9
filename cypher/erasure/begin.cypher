// Records the erasure of a memory or a user as unfinished, or returns the one that the same request began.
OPTIONAL MATCH (memory:Memory {id: $erasure.subject_id})
MATCH (counter:Counter {owner_id: coalesce(memory.owner_id, $erasure.subject_id)})
SET counter.lock = true
REMOVE counter.lock
WITH COLLECT {
  MATCH (begun:Erasure)
  WHERE begun.due_at > datetime({year: 1}) AND begun.subject_id = $erasure.subject_id
    AND coalesce(begun.also_redact, []) = coalesce($erasure.also_redact, [])
  RETURN begun.id
} AS begun
MERGE (erasure:Erasure {id: coalesce(begun[0], $erasure.id)})
ON CREATE SET erasure = $erasure
RETURN properties(erasure) AS erasure
